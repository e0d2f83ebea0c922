"""Keeping a SQLite copy of every entry, with secrets masked, in step with the files. It can be deleted at any time."""

import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from distilld.core import files, terms
from distilld.core.database import Database
from distilld.core.entry import Entry, content_hash, is_uid
from distilld.core.errors import Refused
from distilld.core.scope import SHARED_FOLDER, Scope
from distilld.core.text import printable
from distilld.privacy.redact import Redactor
from distilld.store import markdown, schema
from distilld.store.records import CONFIRMED, PURGED, Records
from distilld.store.sightings import Sightings, implied_uid
from distilld.store.slug import checked, is_entry_name, slug_of, suffixed
from distilld.store.titles import same_title, topic_of

# Up to this many files, checking each one costs a few milliseconds.
_ALWAYS_SWEPT = 1000
# Transactions are short, so that other processes get their turn during a large rebuild.
_BATCH = 500


class Mirror:
    def __init__(self, path: Path | None, redactor: Redactor, records_of: Callable[[Scope], Records]) -> None:
        self.db = Database(path, schema.MIGRATIONS, durable=False)
        self.mask = redactor.mask
        self._redactor = redactor
        self._records_of = records_of
        # By folder: its revision, and its files' stamps at that revision.
        self._listings: dict[int, tuple[int, dict[str, int]]] = {}

    def folder(self, scope: Scope) -> sqlite3.Row:
        key = os.fsencode(scope.folder)
        rows = self.db.run("SELECT * FROM folders WHERE path = ?", [key])
        if not rows:
            self.db.run("INSERT OR IGNORE INTO folders (path) VALUES (?)", [key])
            return self.folder(scope)
        return rows[0]

    def refresh(self, scope: Scope, *, quick: bool = False) -> None:
        """Take in what changed on disk. `quick` may miss an edit made in place in history or a very large scope."""
        folder = self.folder(scope)
        stamp = files.stamp(scope.folder)
        is_trusted = quick and (scope.is_history or folder["files"] > _ALWAYS_SWEPT)
        if not is_trusted or folder["stamp"] != stamp:
            self._sweep(scope, folder, stamp)
        if not scope.is_history:
            self._take_records(scope, folder)

    def _sweep(self, scope: Scope, folder: sqlite3.Row, stamp: int) -> None:
        is_followed = not (scope.is_history and scope.folder.is_symlink())
        found = files.stamps_in(scope.folder, is_entry_name) if is_followed else {}
        known = self._listing(folder)
        if found != known:
            changed = {name for name, _ in found.items() ^ known.items()}
            self.update(scope, list(changed), stamp)
        elif folder["stamp"] != stamp:
            self.db.run("UPDATE folders SET stamp = ? WHERE id = ?", [stamp, folder["id"]])

    def _listing(self, folder: sqlite3.Row) -> dict[str, int]:
        revision, stamps = self._listings.get(folder["id"], (-1, {}))
        if revision != folder["revision"]:
            rows = self.db.run("SELECT name, stamp FROM files WHERE folder = ?", [folder["id"]])
            stamps = dict(map(tuple, rows))
            self._listings[folder["id"]] = folder["revision"], stamps
        return stamps

    def _take_records(self, scope: Scope, folder: sqlite3.Row) -> None:
        records = self._records_of(scope)
        stamp = records.stamp(CONFIRMED) ^ records.stamp(PURGED)
        if stamp == folder["records"]:
            return
        with self.db.transaction():
            self.db.run("UPDATE entries SET confirmed = 0, met = 0 WHERE folder = ? AND met", [folder["id"]])
            self.db.run(
                "UPDATE entries SET confirmed = value, met = 1 FROM json_each(?) WHERE uid = key AND +folder = ?",
                [json.dumps(records.confirmations()), folder["id"]],
            )
            self.db.run("UPDATE folders SET records = ?, revision = revision + 1 WHERE id = ?", [stamp, folder["id"]])
        purged = self.db.run(
            "SELECT filename FROM entries WHERE +folder = ? AND uid IN (SELECT value FROM json_each(?))",
            [folder["id"], json.dumps(list(records.purged().uids))],
        )
        if purged:
            self.update(scope, [name for (name,) in purged])

    def update(self, scope: Scope, names: Sequence[str], folder_stamp: int = 0) -> None:
        """Read these files again."""
        folder = self.folder(scope)["id"]
        copies = self.db.run("SELECT name FROM files WHERE folder = ? AND problem != '' AND is_copy", [folder])
        # A copy's name is longer than that of its original, which so comes first.
        ordered = sorted({*names, *(name for (name,) in copies)}, key=lambda name: (len(name), name))
        for start in range(0, len(ordered), _BATCH):
            is_last = start + _BATCH >= len(ordered)
            with self.db.transaction():
                batch = _Batch(self.db, self.mask, scope, folder, self._records_of(scope))
                batch.take_all(ordered[start : start + _BATCH])
                self.db.run(
                    "UPDATE folders SET revision = revision + 1, stamp = ?, files = files + ? WHERE id = ?",
                    [folder_stamp if is_last else 0, batch.growth, folder],
                )

    def scrub(self) -> None:
        """Leave no copy of a file that is gone, be it from a folder that has since moved."""
        with self.db.transaction():
            for folder, path in self.db.run("SELECT id, path FROM folders"):
                present = files.stamps_in(Path(os.fsdecode(path)), is_entry_name)
                gone = self.db.run(
                    "DELETE FROM files WHERE folder = ? AND name NOT IN (SELECT value FROM json_each(?)) RETURNING id",
                    [folder, json.dumps(list(present))],
                )
                for (row,) in gone:
                    _drop(self.db, row)
                if gone:
                    self.db.run(
                        "UPDATE folders SET revision = revision + 1, files = files - ? WHERE id = ?",
                        [len(gone), folder],
                    )
        # Full-text segments keep deleted words until they are merged.
        self.db.run("INSERT INTO words (words) VALUES ('rebuild')")
        self.db.run("VACUUM")
        self.db.scrub()


class _IsCopy(Refused):
    """The file repeats another one's uid and title."""


class _Batch:
    """Some files of one folder, read within one transaction."""

    def __init__(self, db: Database, mask: Callable[[str], str], scope: Scope, folder: int, records: Records) -> None:
        self._db = db
        self._mask = mask
        self._scope = scope
        self._folder = folder
        self._sightings = Sightings(scope, records)
        self._confirmations = {} if scope.is_history else records.confirmations()
        self._purged = records.purged().uids
        self._wanted_slugs: set[str] = set()
        self.growth = 0

    def take_all(self, names: Sequence[str]) -> None:
        for name in names:
            self._take(name)
        if not self._scope.is_history:
            for slug in self._wanted_slugs:
                self._share_out(slug)
        self._sightings.save()

    def _take(self, name: str) -> None:
        used = 0
        for (row,) in self._db.run(
            "DELETE FROM files WHERE folder = ? AND name = ? RETURNING id", [self._folder, name]
        ):
            self.growth -= 1
            for old in _drop(self._db, row):
                self._wanted_slugs.add(old["wanted_slug"])
                used = old["used"]
        try:
            stat = (self._scope.folder / name).lstat()
        except OSError:
            return
        doubts: list[str] = []
        entry, is_copy = None, False
        try:
            entry = self._read(name, stat.st_mtime_ns // 1_000_000, doubts)
        except (Refused, OSError) as error:
            doubts, is_copy = [str(error)], isinstance(error, _IsCopy)
        problem = self._masked("; ".join(doubts))
        row = self._db.value(
            "INSERT INTO files (folder, name, stamp, problem, is_copy) VALUES (?, ?, ?, ?, ?) RETURNING id",
            [self._folder, name, files.stamp_of(stat), problem, is_copy],
        )
        self.growth += 1
        if entry:
            self._insert(row, entry, used)

    def _read(self, name: str, modified: int, doubts: list[str]) -> Entry:
        scope = self._scope
        slug = name.partition(".")[0] if scope.is_history else slug_of(name)
        entry = markdown.read(scope, scope.folder / name, slug, doubts)
        if entry.uid in self._purged:
            raise Refused(f"{entry.file} is back after a purge, and is not recalled; delete it")
        if entry.corrects and not is_uid(entry.corrects):
            entry.corrects = self._uid_named(entry.corrects)
        if scope.is_history:
            entry.uid = entry.uid or implied_uid(scope, slug)
            entry.said = entry.said or modified
            entry.updated = entry.updated or entry.said
        else:
            self._sightings.complete(entry, modified, is_copy=self._is_made_from_another(entry))
        return entry

    def _is_made_from_another(self, entry: Entry) -> bool:
        """People start a new note by copying a file. Under the same title, it is a sync tool's stale copy."""
        if self._sightings.copy_uid(entry):
            return True
        holders = self._db.run(
            "SELECT filename, title FROM entries WHERE uid = ? AND +folder = ?", [entry.uid, self._folder]
        )
        for filename, title in holders:
            if not os.path.lexists(self._scope.folder / filename):
                continue
            if same_title(title, self._masked(entry.title)):
                raise _IsCopy(f"{entry.file} is a copy of {filename}, and is not recalled; delete it or retitle it")
            return True
        return False

    def _uid_named(self, slug: str) -> str:
        """Format 1 links by slug, and so may a person."""
        holders = [self._scope]
        if self._scope.root:
            holders.append(replace(self._scope, folder=self._scope.root / SHARED_FOLDER, shared=True))
        for scope in holders:
            with suppress(Refused, OSError):
                return markdown.read(scope, scope.folder / f"{checked(slug)}.md", slug).uid or implied_uid(scope, slug)
        return implied_uid(self._scope, slug)

    def _masked(self, text: str) -> str:
        return self._mask(printable(text)) if text else ""

    def _insert(self, row: int, entry: Entry, used: int) -> None:
        title, body = self._masked(entry.title), self._masked(entry.body)
        keywords, sources = self._masked("\n".join(entry.keywords)), self._masked("\n".join(entry.sources))
        values = {name: getattr(entry, name) for name in schema.FIELDS}
        values |= {
            "id": row,
            "folder": self._folder,
            "owner": schema.owner_of(self._scope),
            "used": used,
            "wanted_slug": entry.slug,
            "hash": content_hash(entry.body),
            "topic": topic_of(entry.title),
            "chars": len(body),
            "title": title,
            "body": body,
            "keywords": keywords,
            "sources": sources,
            "turns": "\n".join(entry.turns),
            "confirmed": self._confirmations.get(entry.uid, 0),
            "met": entry.uid in self._confirmations,
        }
        self._db.run(f"INSERT INTO entries ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)
        searched = (title, f"{keywords} {self._masked(entry.description)}", f"{body} {sources} {entry.path}")
        self._db.run(
            "INSERT INTO words (rowid, folder, title, keywords, body) VALUES (?, ?, ?, ?, ?)",
            [row, f"f{self._folder}", *map(terms.indexed, searched)],
        )
        self._wanted_slugs.add(entry.slug)

    def _share_out(self, wanted: str) -> None:
        """Of files that ask for one slug, the one named just so gets it, or else the oldest."""
        rivals = self._db.run(
            "SELECT id, slug, filename FROM entries WHERE folder = ?1 AND wanted_slug = ?2 "
            "ORDER BY filename != ?2 || '.md', created, filename",
            [self._folder, wanted],
        )
        for rank, (row, slug, filename) in enumerate(rivals):
            due = suffixed(wanted, filename) if rank else wanted
            if slug != due:
                self._db.run("UPDATE entries SET slug = ? WHERE id = ?", [due, row])


def _drop(db: Database, row: int) -> list[sqlite3.Row]:
    db.run("DELETE FROM words WHERE rowid = ?", [row])
    return db.run("DELETE FROM entries WHERE id = ? RETURNING wanted_slug, used", [row])
