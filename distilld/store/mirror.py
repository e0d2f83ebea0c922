"""Keeping a SQLite copy of every entry, with secrets masked, in step with the files. It can be deleted at any time."""

import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

from distilld.core import files
from distilld.core.database import Database
from distilld.core.scope import Scope
from distilld.privacy.redact import MASKING_VERSION, Redactor
from distilld.store import schema
from distilld.store.batch import Batch, drop_entry
from distilld.store.records import CONFIRMED, PURGED, Records
from distilld.store.slug import is_entry_name

# Up to this many files, checking each one costs a few milliseconds.
_ALWAYS_SWEPT = 1000
# Transactions are short, so that other processes get their turn during a large rebuild.
_BATCH = 500
_MANY = 100


class Mirror:
    def __init__(self, path: Path | None, redactor: Redactor, records_of: Callable[[Scope], Records]) -> None:
        self.db = Database(path, schema.MIGRATIONS, durable=False)
        self.mask = redactor.mask
        self._redactor = redactor
        self._records_of = records_of
        # By folder: its revision, and its files' stamps at that revision.
        self._listings: dict[int, tuple[int, dict[str, int]]] = {}
        self._masking = ""

    def folder(self, scope: Scope) -> sqlite3.Row:
        key = os.fsencode(scope.folder)
        rows = self.db.run("SELECT * FROM folders WHERE path = ?", [key])
        if not rows:
            self.db.run("INSERT OR IGNORE INTO folders (path) VALUES (?)", [key])
            return self.folder(scope)
        return rows[0]

    def refresh(self, scope: Scope, *, quick: bool = False) -> None:
        """Take in what changed on disk. `quick` may miss an edit made in place in history or a very large scope."""
        self._follow_masking()
        folder = self.folder(scope)
        stamp = files.stamp(scope.folder)
        is_trusted = quick and (scope.is_history or folder["files"] > _ALWAYS_SWEPT)
        if not is_trusted or folder["stamp"] != stamp:
            self._sweep(scope, folder, stamp)
        if not scope.is_history:
            self._take_records(scope, folder)

    def _follow_masking(self) -> None:
        """When a key is added or the patterns change, the rows that would now be masked differently are read again.

        Each way of masking is applied once, as a shell and the daemon may know different keys for good.
        """
        masking = self._redactor.fingerprint()
        if masking == self._masking:
            return
        if not self.db.run("SELECT 1 FROM maskings WHERE fingerprint = ?", [masking]):
            same_patterns = self.db.run("SELECT 1 FROM maskings WHERE patterns = ?", [MASKING_VERSION])
            self._drop_unmasked(self._redactor.mask_known if same_patterns else self.mask)
            self.db.run("INSERT OR IGNORE INTO maskings VALUES (?, ?)", [masking, MASKING_VERSION])
        self._masking = masking

    def _drop_unmasked(self, mask: Callable[[str], str]) -> None:
        rows = self.db.run("SELECT id, title, body, keywords, sources FROM entries")
        outdated = [row for row, *texts in rows if any(mask(text) != text for text in texts)]
        if not outdated:
            return
        with self.db.transaction():
            for row in outdated:
                drop_entry(self.db, row)
                self.db.run("UPDATE files SET stamp = 0 WHERE id = ?", [row])
            self.db.run("UPDATE folders SET stamp = 0, revision = revision + 1 WHERE files")
        self.scrub()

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
            # One row of JSON is quicker to fetch than a row for each file.
            sql = "SELECT json_group_object(name, stamp) FROM files WHERE folder = ?"
            stamps = json.loads(self.db.value(sql, [folder["id"]]))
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
                batch = Batch(self.db, self.mask, scope, folder, self._records_of(scope))
                batch.take_all(ordered[start : start + _BATCH])
                self.db.run(
                    "UPDATE folders SET revision = revision + 1, stamp = ?, files = files + ? WHERE id = ?",
                    [folder_stamp if is_last else 0, batch.growth, folder],
                )
        # Merging rewrites the whole full-text index, so it is worth it only when much of that is new.
        if len(ordered) >= _MANY and len(ordered) * 4 >= self.db.value("SELECT total(files) FROM folders"):
            self.db.run("INSERT INTO words (words) VALUES ('optimize')")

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
                    drop_entry(self.db, row)
                if gone:
                    self.db.run(
                        "UPDATE folders SET revision = revision + 1, files = files - ? WHERE id = ?",
                        [len(gone), folder],
                    )
        # Full-text segments keep deleted words until they are merged.
        self.db.run("INSERT INTO words (words) VALUES ('rebuild')")
        self.db.run("VACUUM")
        self.db.scrub()
