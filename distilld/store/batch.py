"""Reading files into the catalog."""

import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from distilld.core import files, terms
from distilld.core.database import Database
from distilld.core.entry import Entry, content_hash, is_uid
from distilld.core.errors import Refused
from distilld.core.scope import SHARED_FOLDER, Scope
from distilld.core.text import printable
from distilld.store import leftovers, markdown, schema
from distilld.store.records import Records
from distilld.store.sightings import Sightings, implied_uid
from distilld.store.slug import checked, slug_of, suffixed
from distilld.store.titles import same_title, topic_of


class _IsCopy(Refused):
    """The file repeats another one's uid and title."""


class Batch:
    """Some files of one folder, read within one transaction.

    No statement has RETURNING, each of which would make SQLite write out a full-text segment.
    """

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
                self._assign_slugs(slug)
        self._sightings.save()

    def _take(self, name: str) -> None:
        used = self._drop(name)
        try:
            stat = (self._scope.folder / name).lstat()
        except OSError:
            return
        doubts: list[str] = []
        entry = None
        is_copy = False
        try:
            entry = self._read(name, stat.st_mtime_ns // 1_000_000, doubts)
        except (Refused, OSError) as error:
            doubts = [str(error)]
            is_copy = isinstance(error, _IsCopy)
        problem = self._masked("; ".join(doubts))
        self._db.run(
            "INSERT INTO files (folder, name, stamp, problem, is_copy) VALUES (?, ?, ?, ?, ?)",
            [self._folder, name, files.stamp_of(stat), problem, is_copy],
        )
        self.growth += 1
        if entry:
            self._insert(self._db.value("SELECT last_insert_rowid()"), entry, used)

    def _drop(self, name: str) -> int:
        """Returns when its entry was last used."""
        row = self._db.value("SELECT id FROM files WHERE folder = ? AND name = ?", [self._folder, name])
        if row is None:
            return 0
        self._db.run("DELETE FROM files WHERE id = ?", [row])
        self.growth -= 1
        old = drop_entry(self._db, row)
        if old is None:
            return 0
        self._wanted_slugs.add(old["wanted_slug"])
        return int(old["used"])

    def _read(self, name: str, modified: int, doubts: list[str]) -> Entry:
        scope = self._scope
        slug = name.partition(".")[0] if scope.is_history else slug_of(name)
        entry = markdown.read(scope, scope.folder / name, slug, doubts)
        if self._was_purged(entry):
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

    def _was_purged(self, entry: Entry) -> bool:
        if entry.uid:
            return entry.uid in self._purged
        # Format 1 wrote no uid, but only distilld's own files name turns.
        return bool(entry.turns) and implied_uid(self._scope, entry.slug) in self._purged

    def _is_made_from_another(self, entry: Entry) -> bool:
        """People start a new note by copying a file. A sync tool's stale copy has a number, and the same title."""
        if self._sightings.copy_uid(entry):
            return True
        holders = self._db.run(
            "SELECT filename, title FROM entries WHERE uid = ? AND +folder = ?", [entry.uid, self._folder]
        )
        for filename, title in holders:
            if not os.path.lexists(self._scope.folder / filename):
                continue
            if leftovers.is_numbered_copy_of(entry.filename, filename) and same_title(title, self._masked(entry.title)):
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
        title = self._masked(entry.title)
        body = self._masked(entry.body)
        keywords = self._masked("\n".join(entry.keywords))
        sources = self._masked("\n".join(entry.sources))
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
            "record": _index_record(entry, title),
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

    def _assign_slugs(self, wanted: str) -> None:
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


def _index_record(entry: Entry, title: str) -> str:
    """The entry as `_index.json` has it. Made once, as that file is written again on every change."""
    record = {
        "uid": entry.uid,
        "file": entry.filename,
        "title": title,
        "category": entry.category,
        "origin": entry.origin,
        "updated": entry.updated,
        "hash": content_hash(entry.body),
    }
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def drop_entry(db: Database, row: int) -> sqlite3.Row | None:
    dropped = db.run("SELECT wanted_slug, used FROM entries WHERE id = ?", [row])
    db.run("DELETE FROM words WHERE rowid = ?", [row])
    db.run("DELETE FROM entries WHERE id = ?", [row])
    return dropped[0] if dropped else None
