"""A scope's derived files: `_index.json` for programs and `MEMORY.md` for people."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from distilld.core import clock, files
from distilld.core.errors import NewerFormat, Refused
from distilld.core.scope import Scope
from distilld.core.text import one_line, short_hash
from distilld.store.catalog import Catalog
from distilld.store.commit import write_unflushed
from distilld.store.leftovers import OVERVIEW_MARK

FORMAT = 2
INDEX = "_index.json"
OVERVIEW = "MEMORY.md"
MAX_OVERVIEW_LINES = 200
MAX_OVERVIEW_BYTES = 25_000

_RECORDS = """SELECT CAST(group_concat('"' || slug || '":' || record) AS BLOB) FROM entries WHERE folder = ?"""


def is_stale(catalog: Catalog, scope: Scope) -> bool:
    """A folder in which no entry was ever seen is left alone."""
    folder = catalog.folder(scope)
    if not folder["revision"] or folder["published"] == _state(folder["revision"], scope):
        return False
    return scope.folder.is_dir() and (folder["files"] > 0 or os.path.lexists(scope.folder / INDEX))


def _state(revision: int, scope: Scope) -> str:
    return f"{revision} {files.stamp(scope.folder / INDEX)} {files.stamp(scope.folder / OVERVIEW)}"


def check_format(scope: Scope) -> None:
    version = own_format(scope.folder / INDEX)
    if version and version > FORMAT:
        raise NewerFormat(scope.folder / INDEX, version)


def own_format(index: Path) -> int | None:
    """None if the index is missing or another program's."""
    found = re.match(r'\s*\{\s*"distilld":\s*(\d+)', _head(index))
    return int(found[1]) if found else None


def owns_overview(scope: Scope) -> bool:
    path = scope.folder / OVERVIEW
    return _is_blank(path) or _head(path).startswith(OVERVIEW_MARK)


def _head(path: Path) -> str:
    if not path.is_symlink():
        with suppress(OSError), open(path, "rb") as file:
            return file.read(256).decode("utf-8-sig", errors="replace")
    return ""


def _is_blank(path: Path) -> bool:
    """Missing, or as a power cut leaves a file that was not flushed."""
    try:
        return path.lstat().st_size == 0 or _head(path).startswith("\0")
    except FileNotFoundError:
        return True


def publish(catalog: Catalog, scope: Scope) -> None:
    """The caller holds the scope's lock. A file that cannot be written stays stale, and is tried again later."""
    if not is_stale(catalog, scope):
        return
    check_format(scope)
    folder = catalog.folder(scope)
    was_in_step = folder["stamp"] == files.stamp(scope.folder)
    try:
        _keep_foreign_index(scope.folder / INDEX)
        records = catalog.db.value(_RECORDS, [folder["id"]])
        write_unflushed(scope.folder / INDEX, b'{"distilld":%d,"entries":{%s}}\n' % (FORMAT, records or b""))
        if owns_overview(scope):
            write_unflushed(scope.folder / OVERVIEW, _overview(catalog, scope).encode())
    except OSError:
        return
    stamp = files.stamp(scope.folder) if was_in_step else 0
    catalog.db.run(
        "UPDATE folders SET published = ?, stamp = ? WHERE id = ?",
        [_state(folder["revision"], scope), stamp, folder["id"]],
    )


def _keep_foreign_index(index: Path) -> None:
    if own_format(index) is None and not _is_blank(index):
        with suppress(Refused):
            foreign = files.read_bytes(index, 1 << 30, follow=False)
            files.write_atomic(
                index.with_name(f"_index.foreign-{short_hash(foreign.decode('latin-1'), 8)}.json"), foreign
            )


def _overview(catalog: Catalog, scope: Scope) -> str:
    lines = [OVERVIEW_MARK, "# Memory", ""]
    room = MAX_OVERVIEW_BYTES - 300
    shown = 0
    for said, title, filename, start in catalog.db.run(
        "SELECT said, title, filename, substr(body, 1, 90) FROM entries WHERE folder = ? "
        "ORDER BY said DESC, slug LIMIT ?",
        [catalog.folder(scope)["id"], MAX_OVERVIEW_LINES - 5],
    ):
        line = _overview_line(said, title, filename, start)
        room -= len(line.encode()) + 1
        if room < 0:
            break
        lines.append(line)
        shown += 1
    rest = catalog.count(scope) - shown
    if rest:
        lines += ["", f"{rest} more: `distilld list` shows them all."]
    return "\n".join(lines) + "\n"


@lru_cache(MAX_OVERVIEW_LINES * 2)
def _overview_line(said: int, title: str, filename: str, start: str) -> str:
    label = title.replace("[", "\\[").replace("]", "\\]")
    return f"- {clock.day(said)} [{label}]({quote(filename)}): {one_line(start, 80)}"
