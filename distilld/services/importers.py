"""Importing the stores of other DSH memory plugins. Their files are only read."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from distilld.core import clock, files
from distilld.core.entry import CATEGORIES, MAX_FILE_BYTES, MAX_TITLE_CHARS, Entry, content_hash
from distilld.core.errors import Refused
from distilld.core.scope import SHARED_FOLDER, Scope, subdirectory
from distilld.core.text import digest, one_line
from distilld.store import history, markdown
from distilld.store.sameness import identity
from distilld.store.store import Store
from distilld.store.writer import Cause

_BULLET = re.compile(r" ?(?:[-*+•]|\d+\.)\s+(?:\[[a-z]-[0-9a-f]+\]\s*)?(.*)", re.IGNORECASE)
_MARK = re.compile(
    r"\s?<!--(\s*(?:\d[^<>]{0,60}?|[^<>]{0,60}?(?:auto|manual)|[a-z]{3,9} \d[^<>]{0,20}))\s*-->", re.IGNORECASE
)


@dataclass
class Found:
    """One store of another plugin, and what importing it does."""

    plugin: str
    folder: Path
    scope: Scope | None
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    new: int = 0
    beyond_cap: int = 0


def find_stores(store: Store, directories: Iterable[Path]) -> list[Found]:
    """`directories` are where sessions ran: these plugins name projects by directory, or by a hash of it."""
    projects, shared_home = store.projects, store.home.dsh / "memory"
    user_folders = {shared_home, Path(os.environ.get("DSH_MEMORY_USER_DIR") or shared_home).expanduser()}
    known = {*directories, *(root for folder in user_folders for root in _workspaces(folder))}
    known |= {root for directory in known if (root := projects.place(directory, own_session=False).root)}
    stores = [_fooxe(folder, projects.user) for folder in sorted(user_folders)]
    for directory in sorted(known):
        if (directory / SHARED_FOLDER).resolve() not in user_folders:
            stores.append(_fooxe(directory / SHARED_FOLDER, projects.place(directory, own_session=False).private))
    by_hash = {digest(str(directory), 8): directory for directory in known}
    for folder in sorted(filter(Path.is_dir, shared_home.glob("projects/*"))):
        cwd = by_hash.get(folder.name.rpartition("-")[2].lower())
        stores.append(_justhalfbit(folder, projects.place(cwd, own_session=False).private if cwd else None))
    ignores = store.config.settings.ignores
    return [s for s in stores if (s.entries or s.problems) and not (s.scope and ignores(s.scope.root))]


def take_in(store: Store, stores: Iterable[Found], *, dry_run: bool) -> None:
    """An entry names its origin in `sources`, so one that was since edited, fused or forgotten does not come back."""
    # A purged entry leaves only its event's id.
    logged = {event["data"].get("id", "") for event in store.events.read()}
    for found in stores:
        _take_one(store, found, logged, dry_run)


def _take_one(store: Store, found: Found, logged: set[str], dry_run: bool) -> None:
    if found.scope is None:
        return
    scopes = store.projects.siblings(found.scope)
    present = store.entries([*scopes, *map(history.scope_of, scopes)])
    known = {mark for entry in present for mark in (*entry.sources, identity(entry))}
    folders = [found.scope.folder, *store.projects.former_folders(found.scope.root)]
    fresh = []
    first_with: dict[str, str] = {}
    for entry in map(store.masked, found.entries):
        text, own = content_hash(entry.body), identity(entry)
        # A mark is made from the text alone, so that it outlasts a new title, unless two entries share a bare value.
        seed = text if first_with.setdefault(text, own) == own else own
        marks = [f"import:{digest(folder.name + seed)}" for folder in folders]
        if logged.isdisjoint(marks) and known.isdisjoint([*marks, own]):
            known.add(marks[0])
            fresh.append(replace(entry, sources=(marks[0],), created=entry.said, updated=entry.said))
    found.new = len(fresh)
    if fresh:
        found.beyond_cap = max(0, store.catalog.count(found.scope) + found.new - store.config.settings.max_entries)
    if fresh and not dry_run:
        with store.writing(found.scope) as writer:
            for entry in fresh:
                writer.put(replace(entry, slug=writer.free_slug(entry, scopes)), "imported", Cause(entry.sources[0]))


def _workspaces(folder: Path) -> list[Path]:
    path = folder / "workspaces.json"
    try:
        return [Path(root) for root in json.loads(files.read_text(path))["workspaces"]] if path.exists() else []
    except (ValueError, KeyError, TypeError):
        raise Refused(f'{path} is not JSON of the form {{"workspaces": [directories]}}') from None


def _collect(found: Found, paths: Iterable[Path], read: Callable[[Path, Scope], Iterable[Entry]]) -> Found:
    for path in sorted(paths):
        try:
            if found.scope and path.suffix.lower() == ".md":
                found.entries += [entry for entry in list(read(path, found.scope)) if entry.body]
        except (Refused, OSError) as error:
            found.problems.append(str(error) if str(path) in str(error) else f"{path}: {error}")
    return found


def _modified(path: Path) -> int:
    return int(path.stat().st_mtime * 1000)


def _fooxe(folder: Path, scope: Scope) -> Found:
    linked = (
        scope.kind == "project"
        and (folder / "memories").resolve() != folder.parents[1].resolve() / SHARED_FOLDER / "memories"
    )
    return _collect(
        Found("@fooxe/dsh-memory", folder, scope), [] if linked else folder.glob("memories/*"), _fooxe_entry
    )


def _fooxe_entry(path: Path, scope: Scope) -> Iterator[Entry]:
    fields = markdown.Fields(files.read_text(path, MAX_FILE_BYTES - 4096, follow=False), path)
    title, body = markdown.split_heading(fields.body)
    yield Entry(
        scope,
        "",
        one_line(title or path.stem, MAX_TITLE_CHARS),
        body or title,
        manual=True,
        said=clock.parse(fields.text("saved_at")) if fields.text("saved_at") else _modified(path),
        keywords=fields.items("tags"),
        path=subdirectory(fields.text("path"), scope.root),
    )


def _justhalfbit(folder: Path, scope: Scope | None) -> Found:
    found = Found("dsh-plugin-memory", folder, scope)
    if scope is None:
        found.problems.append(f"{folder}: no session log names its directory; run `distilld import` in that directory")
    _collect(found, (path for path in folder.iterdir() if path.name.lower() == "memories.md"), _bullets)
    return _collect(found, folder.glob("topics/*"), _topic)


def _topic(path: Path, scope: Scope) -> Iterator[Entry]:
    body = files.read_text(path, MAX_FILE_BYTES - 4096, follow=False).strip()
    yield Entry(scope, "", one_line(path.stem, MAX_TITLE_CHARS), body, "topic", manual=True, said=_modified(path))


def _bullets(path: Path, scope: Scope) -> Iterator[Entry]:
    category = "fact"
    items: list[tuple[str, list[str]]] = []
    continues = False
    for line in files.read_text(path, follow=False).split("\n"):
        if line.lstrip().startswith("#"):
            name = line.strip("#:： \t\xa0").lower().removesuffix("s")
            category, continues = name if name in CATEGORIES else "fact", False
        elif bullet := _BULLET.match(line if continues and not re.match(r"\s+\S+\s+\[\w-", line) else line.lstrip()):
            items.append((category, [bullet[1]]))
            continues = True
        elif continues and line.strip():
            items[-1][1].append(line.strip())
    for category, lines in items:
        marks = " ".join(mark[1] for line in lines if (mark := _MARK.search(line))).strip()
        body = "\n".join(_MARK.sub("", line).strip() for line in lines).strip()
        date, origin = re.split(r"(?i)\s*(auto|manual|$)", marks, maxsplit=1)[:2]
        if len(body.encode()) > MAX_FILE_BYTES - 4096:
            raise Refused(f"a list item has more than {MAX_FILE_BYTES - 4096:,} bytes")
        said = clock.parse(date) if re.search(r"\d", date) else _modified(path)
        yield Entry(scope, "", one_line(body, 60), body, category, manual=origin.lower() != "auto", said=said)
