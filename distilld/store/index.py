"""A scope's derived files: `_index.json` for programs and `MEMORY.md` for people."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from distilld.core import clock, files
from distilld.core.errors import NewerFormat, Refused
from distilld.core.scope import Scope
from distilld.core.text import digest, one_line
from distilld.store.catalog import Catalog

FORMAT = 1
INDEX = "_index.json"
OVERVIEW = "MEMORY.md"
MAX_OVERVIEW_LINES = 200
MAX_OVERVIEW_BYTES = 25_000
_OVERVIEW_MARK = "<!-- Written by distilld from the entries in this folder. Edit those, not this file. -->"

_RECORDS = """
    SELECT CAST(json_group_object(slug, json_object(
        'file', filename, 'title', title, 'category', category, 'origin', iif(manual, 'manual', 'distilled'),
        'updated', updated, 'hash', hash
    )) AS BLOB) FROM entries WHERE folder = ?
"""


def _state(revision: int, scope: Scope) -> str:
    return f"{revision} {files.stamp(scope.folder / INDEX)} {files.stamp(scope.folder / OVERVIEW)}"


def is_stale(catalog: Catalog, scope: Scope) -> bool:
    folder = catalog.folder(scope)
    return bool(folder["published"] != _state(folder["revision"], scope))


def _head(path: Path) -> str:
    with suppress(OSError), open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NOFOLLOW)) as file:
        return file.read(256).decode("utf-8-sig", errors="replace")
    return ""


def _own_format(scope: Scope) -> int | None:
    """None if the index is missing or another program's."""
    found = re.match(r'\s*\{\s*"distilld":\s*(\d+)', _head(scope.folder / INDEX))
    return int(found[1]) if found else None


def check_format(scope: Scope) -> None:
    if (version := _own_format(scope) or FORMAT) > FORMAT:
        raise NewerFormat(scope.folder / INDEX, version)


def publish(catalog: Catalog, scope: Scope) -> None:
    """The caller holds the scope's lock."""
    folder, index = catalog.folder(scope), scope.folder / INDEX
    if index.exists() and _own_format(scope) is None:
        with suppress(Refused):
            foreign = files.read_bytes(index, 1 << 30, follow=False)
            files.write_atomic(index.with_name(f"_index.foreign-{digest(foreign.decode('latin-1'), 8)}.json"), foreign)
    records = catalog.db.value(_RECORDS, [folder["id"]])
    files.write_atomic(index, b'{"distilld":%d,"entries":%s}\n' % (FORMAT, records))
    if owns_overview(scope):
        files.write_atomic(scope.folder / OVERVIEW, _overview(catalog, scope))
    state = _state(folder["revision"], scope)
    catalog.db.run(
        "UPDATE folders SET published = ?, stamp = ? WHERE id = ?", [state, files.stamp(scope.folder), folder["id"]]
    )


def owns_overview(scope: Scope) -> bool:
    path = scope.folder / OVERVIEW
    return not os.path.lexists(path) or _head(path).startswith(_OVERVIEW_MARK)


def _overview(catalog: Catalog, scope: Scope) -> str:
    lines = [_OVERVIEW_MARK, "# Memory", ""]
    room, shown = MAX_OVERVIEW_BYTES - 300, 0
    for said, title, filename, start in catalog.db.run(
        "SELECT said, title, filename, substr(body, 1, 90) FROM entries WHERE folder = ? "
        "ORDER BY said DESC, slug LIMIT ?",
        [catalog.folder(scope)["id"], MAX_OVERVIEW_LINES - 5],
    ):
        label = title.replace("[", "\\[").replace("]", "\\]")
        line = f"- {clock.day(said)} [{label}]({quote(filename)}): {one_line(start, 80)}"
        room -= len(line.encode()) + 1
        if room < 0:
            break
        lines.append(line)
        shown += 1
    if rest := catalog.count(scope) - shown:
        lines += ["", f"{rest} more: `distilld list` shows them all."]
    return "\n".join(lines) + "\n"
