"""A SQLite copy of every entry, with secrets masked, kept in step with the files. It can be deleted at any time."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from distilld.core import files, terms
from distilld.core.database import Database
from distilld.core.entry import Entry, content_hash
from distilld.core.errors import Refused
from distilld.core.scope import HISTORY, Scope
from distilld.core.text import digest, printable
from distilld.store import markdown
from distilld.store.slug import RESERVED, is_slug, slugify, suffixed

# Up to this many files, checking each one costs a few milliseconds.
_ALWAYS_SWEPT = 1000
_ENTRY_NAME = re.compile(rf"(?i)(?!\.|(?:{'|'.join(RESERVED)})\.md$)[^\x00-\x1f\x7f-\x9f\ud800-\udfff]+\.md")

_MIGRATIONS = [
    """
    CREATE TABLE folders (
        id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp INTEGER DEFAULT 0, files INTEGER DEFAULT 0,
        revision INTEGER DEFAULT 0, published TEXT DEFAULT ''
    );
    CREATE TABLE files (
        id INTEGER PRIMARY KEY, folder INTEGER, name TEXT, stamp INTEGER, problem TEXT, UNIQUE (folder, name)
    );
    CREATE INDEX files_stamp ON files (folder, name, stamp);
    CREATE INDEX files_problem ON files (folder) WHERE problem != '';
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, folder INTEGER, used INTEGER DEFAULT 0, confirmed INTEGER DEFAULT 0,
        hash TEXT, topic TEXT, chars INTEGER,
        slug TEXT, title TEXT, category TEXT, manual INTEGER, created INTEGER, updated INTEGER, said INTEGER,
        keywords TEXT, sources TEXT, turns TEXT, path TEXT, corrects TEXT, filename TEXT, version TEXT, body TEXT
    );
    CREATE INDEX entries_slug ON entries (folder, slug);
    CREATE INDEX entries_hash ON entries (folder, hash);
    CREATE INDEX entries_topic ON entries (folder, topic);
    CREATE INDEX entries_said ON entries (folder, said DESC, slug, category, manual, path, chars);
    CREATE INDEX entries_manual ON entries (folder, said DESC, slug) WHERE manual;
    CREATE INDEX entries_category ON entries (folder, category, said DESC, slug);
    CREATE INDEX entries_path ON entries (folder, path) WHERE path != '';
    CREATE INDEX entries_corrects ON entries (folder, corrects) WHERE corrects != '';
    CREATE VIRTUAL TABLE words USING fts5 (folder, title, keywords, body, tokenize = 'porter unicode61')
    """,
    # Whenever masking learns more, every file is read again.
    "UPDATE files SET stamp = 0; UPDATE folders SET stamp = 0",
]
COLUMNS = (
    "slug, title, body, category, manual, created, updated, said, "
    "keywords, sources, turns, path, corrects, filename, version, confirmed"
)


def topic_of(title: str) -> str:
    return digest(terms.indexed(title) or title)


def entry_of(scope: Scope, row: Sequence[Any]) -> Entry:
    entry = Entry(scope, *row)
    entry.manual = bool(entry.manual)
    entry.keywords, entry.sources, entry.turns = [tuple(text.splitlines()) for text in row[8:11]]
    return entry


class Catalog:
    def __init__(self, path: Path | None, mask: Callable[[str], str]) -> None:
        self.db = Database(path, _MIGRATIONS, durable=False)
        self.mask = mask

    def folder(self, scope: Scope) -> sqlite3.Row:
        key = os.fsencode(scope.folder)
        while not (rows := self.db.run("SELECT * FROM folders WHERE path = ?", [key])):
            self.db.run("INSERT OR IGNORE INTO folders (path) VALUES (?)", [key])
        return rows[0]

    def refresh(self, scope: Scope, *, quick: bool = False) -> None:
        """Take in what changed on disk. `quick` may miss an edit made in place in a very large scope."""
        folder, stamp = self.folder(scope), files.stamp(scope.folder)
        if quick and folder["files"] > _ALWAYS_SWEPT and folder["stamp"] == stamp:
            return
        found = _listing(scope.folder)
        known = dict(map(tuple, self.db.run("SELECT name, stamp FROM files WHERE folder = ?", [folder["id"]])))
        if found != known:
            changed = sorted(name for name in found.keys() | known.keys() if found.get(name) != known.get(name))
            # Slugs of freely named files depend on their neighbours, so they are worked out again too.
            odd = [] if scope.is_history else sorted(n for n in found if not _is_canonical(n))
            self.update(scope, list(dict.fromkeys([*changed, *odd])), stamp)
        elif folder["stamp"] != stamp:
            self.db.run("UPDATE folders SET stamp = ? WHERE id = ?", [stamp, folder["id"]])

    def update(self, scope: Scope, names: Sequence[str], folder_stamp: int = 0) -> None:
        folder = self.folder(scope)["id"]
        # In short transactions, so that other processes get their turn during a large rebuild.
        for start in range(0, len(names), 500):
            with self.db.transaction():
                for name in names[start : start + 500]:
                    self._take(scope, folder, name)
                self.db.run(
                    "UPDATE folders SET revision = revision + 1, stamp = :stamp, "
                    "files = (SELECT count(*) FROM files WHERE folder = :id) WHERE id = :id",
                    {"id": folder, "stamp": folder_stamp if start + 500 >= len(names) else 0},
                )

    def _take(self, scope: Scope, folder: int, name: str) -> None:
        file, entry = scope.folder / name, None
        doubts: list[str] = []
        try:
            stamp = files.stamp_of(file.lstat())
        except OSError:
            for (gone,) in self.db.run("DELETE FROM files WHERE folder = ? AND name = ? RETURNING id", [folder, name]):
                self._drop(gone)
            return
        try:
            entry = markdown.read(scope, file, self._slug(scope, folder, name), doubts)
        except (Refused, OSError) as error:
            doubts = [str(error)]
        row = self.db.value(
            "INSERT INTO files (folder, name, stamp, problem) VALUES (?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET stamp = excluded.stamp, problem = excluded.problem RETURNING id",
            [folder, name, stamp, self.mask(printable("; ".join(doubts)))],
        )
        used, confirmed = self._drop(row)
        if entry is None:
            return
        title, body, keywords, sources = (
            self.mask(printable(text))
            for text in (entry.title, entry.body, "\n".join(entry.keywords), "\n".join(entry.sources))
        )
        self.db.run(
            f"INSERT INTO entries (id, folder, used, hash, topic, chars, {COLUMNS}) VALUES ({'?, ' * 21}?)",
            [
                *(row, folder, used, content_hash(entry.body), topic_of(entry.title), len(body)),
                *(entry.slug, title, body, entry.category, entry.manual, entry.created, entry.updated, entry.said),
                *(keywords, sources, "\n".join(entry.turns), entry.path, entry.corrects, name, entry.version),
                confirmed,
            ],
        )
        self.db.run(
            "INSERT INTO words (rowid, folder, title, keywords, body) VALUES (?, ?, ?, ?, ?)",
            [row, f"f{folder}", *map(terms.indexed, (title, keywords, f"{body} {sources} {entry.path}"))],
        )

    def _drop(self, row: int) -> tuple[int, int]:
        """Returns when the entry was last used and confirmed."""
        old = self.db.run("DELETE FROM entries WHERE id = ? RETURNING used, confirmed", [row])
        if old:
            self.db.run("DELETE FROM words WHERE rowid = ?", [row])
        return (old[0][0], old[0][1]) if old else (0, 0)

    def _slug(self, scope: Scope, folder: int, name: str) -> str:
        if scope.is_history:
            return name.partition(".")[0]
        if _is_canonical(name):
            return name[:-3]
        slug = slugify(name[:-3])
        rivals = self.db.run("SELECT filename FROM entries WHERE folder = ? AND slug = ?", [folder, slug])
        taken = any(_is_canonical(rival) or rival < name for (rival,) in rivals if rival != name)
        return suffixed(slug, name) if taken else slug

    def select(self, scope: Scope, where: str = "1", *parameters: object, limit: int = -1) -> list[Entry]:
        """Newest first."""
        # Without a limit, sorting what another index finds beats walking the whole scope in order.
        order = "said" if limit >= 0 or where == "1" else "+said"
        rows = self.db.run(
            f"SELECT {COLUMNS} FROM entries WHERE folder = ? AND ({where}) ORDER BY {order} DESC, slug LIMIT ?",
            [self.folder(scope)["id"], *parameters, limit],
        )
        return [entry_of(scope, row) for row in rows]

    def first(self, scopes: Iterable[Scope], where: str, *parameters: object) -> Entry | None:
        return next((entry for scope in scopes for entry in self.select(scope, where, *parameters)), None)

    def titles(self, scope: Scope) -> dict[str, str]:
        """By slug."""
        return dict(
            map(tuple, self.db.run("SELECT slug, title FROM entries WHERE folder = ?", [self.folder(scope)["id"]]))
        )

    def count(self, scope: Scope, where: str = "1") -> int:
        return int(
            self.db.value(f"SELECT count(*) FROM entries WHERE folder = ? AND {where}", [self.folder(scope)["id"]])
        )

    def revision(self) -> int:
        """A number that grows whenever an entry changes, in any scope."""
        return int(self.db.value("SELECT total(revision) FROM folders"))

    def problems(self, scope: Scope) -> list[str]:
        rows = self.db.run("SELECT problem FROM files WHERE folder = ? AND problem != ''", [self.folder(scope)["id"]])
        return [problem for (problem,) in rows]

    def is_fresh(self, entry: Entry) -> bool:
        key = [self.folder(entry.scope)["id"], entry.filename]
        return bool(
            self.db.value("SELECT stamp FROM files WHERE folder = ? AND name = ?", key) == files.stamp(entry.file)
        )

    def mark_used(self, entries: Iterable[Entry], moment: int) -> None:
        self._mark("used", entries, moment)

    def mark_confirmed(self, entry: Entry, moment: int) -> None:
        self._mark("confirmed", [entry], moment)

    def _mark(self, column: str, entries: Iterable[Entry], moment: int) -> None:
        with self.db.transaction():
            for entry in entries:
                self.db.run(
                    f"UPDATE entries SET {column} = max({column}, ?) WHERE folder = ? AND slug = ?",
                    [moment, self.folder(entry.scope)["id"], entry.slug],
                )

    def beyond(self, scope: Scope, cap: int, category: str | None = None) -> list[str]:
        """The slugs that a cap has no room for. Manual entries stay, then corrections, then those last used."""
        rows = self.db.run(
            "SELECT slug FROM entries WHERE folder = ?1 AND category = coalesce(?2, category) "
            "ORDER BY manual DESC, corrects != '' DESC, max(said, used, confirmed) DESC, updated DESC "
            "LIMIT -1 OFFSET ?3",
            [self.folder(scope)["id"], category, cap],
        )
        return [slug for (slug,) in rows]

    def scrub(self) -> None:
        """Leave no copy of a file that is gone, be it from a folder that has since moved."""
        for folder, path in self.db.run("SELECT id, path FROM folders"):
            scope = Scope("project", Path(os.fsdecode(path)))
            names = (name for (name,) in self.db.run("SELECT name FROM files WHERE folder = ?", [folder]))
            self.update(scope, [name for name in names if not os.path.lexists(scope.folder / name)])
        # Full-text segments keep deleted words until they are merged.
        self.db.run("INSERT INTO words (words) VALUES ('rebuild')")
        self.db.run("VACUUM")
        self.db.scrub()


def _is_canonical(name: str) -> bool:
    return name.endswith(".md") and is_slug(name[:-3])


def _listing(folder: Path) -> dict[str, int]:
    found: dict[str, int] = {}
    if folder.name == HISTORY and folder.is_symlink():
        return found
    with suppress(FileNotFoundError, NotADirectoryError), ExitStack() as stack:
        # From a descriptor, each `stat` is spared the walk down the path.
        stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY | os.O_DIRECTORY))
        for name in filter(_ENTRY_NAME.fullmatch, os.listdir(descriptor)):
            try:
                found[name] = files.stamp_of(os.stat(name, dir_fd=descriptor, follow_symlinks=False))
            except FileNotFoundError:
                continue
    return found
