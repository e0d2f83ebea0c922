"""The uid and the date of a file that does not give its own, recorded when it is first seen.

A person's file is not rewritten to hold them, and its mtime cannot be asked twice: git and sync tools change it.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import count

from distilld.core import clock
from distilld.core.entry import UID_LENGTH, Entry, content_hash
from distilld.core.scope import SHARED_FOLDER, Scope
from distilld.core.text import short_hash
from distilld.store.records import SEEN, Line, Records

_SHARED_PREFIX = f"{SHARED_FOLDER.as_posix()}/"


def implied_uid(scope: Scope, slug: str, attempt: int = 0) -> str:
    """The same in every clone of a shared scope, and for all that format 1 kept under that slug."""
    if scope.shared:
        owner = "shared"
    elif scope.kind == "user":
        owner = "user"
    else:
        owner = scope.private_folder.name
    return short_hash(f"{owner}/{slug}/{attempt}", UID_LENGTH)


def location(entry: Entry) -> str:
    """Its file's name, told apart from one in the project's other scope."""
    return _SHARED_PREFIX + entry.filename if entry.scope.shared else entry.filename


def split_location(text: str) -> tuple[bool, str]:
    """Whether it is in the shared scope, and the file's name."""
    return text.startswith(_SHARED_PREFIX), text.removeprefix(_SHARED_PREFIX)


def release(records: Records, uids: Iterable[str]) -> None:
    """These entries have left their files, so a new file under the same name is another entry."""
    records.append(SEEN, [{"uid": uid, "file": "", "copy_of": "", "hash": "", "time": 0} for uid in uids])


class _Known:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.by_uid: dict[str, Line] = {}
        self.by_file: dict[str, Line] = {}
        self.by_text: dict[str, list[Line]] = {}
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        earlier = self.by_uid.get(line["uid"])
        if earlier and self.by_file.get(earlier["file"]) is earlier:
            del self.by_file[earlier["file"]]
        self.by_uid[line["uid"]] = line
        self.by_file[line["file"]] = line
        self.by_text.setdefault(line["hash"], []).append(line)


@lru_cache(8)
def _known(records: Records, stamp: int) -> _Known:
    return _Known(records.lines(SEEN))


class Sightings:
    def __init__(self, scope: Scope, records: Records) -> None:
        self._scope = scope
        self._records = records
        self._known = _known(records, records.stamp(SEEN))
        self._new: list[Line] = []

    def has(self, uid: str) -> bool:
        return uid in self._known.by_uid

    def copy_uid(self, entry: Entry) -> str:
        """The uid that this file was given as a copy of another entry's, if it was."""
        line = self._known.by_file.get(location(entry))
        return line["uid"] if line and entry.uid and line["copy_of"] == entry.uid else ""

    def complete(self, entry: Entry, modified: int, *, is_copy: bool) -> None:
        """Fill in what the file leaves out. A copy has another entry's uid, and needs its own."""
        now = clock.now()
        is_dated = 0 < entry.said <= now
        needs_uid = is_copy or not entry.uid
        entry.updated = entry.updated or entry.said
        if is_dated and not needs_uid:
            return
        text = content_hash(entry.body)
        copy_of = entry.uid if is_copy else ""
        if needs_uid:
            entry.uid = self._uid_of(entry, text, copy_of)
        first_seen = self._first_seen(entry.uid, text, now) or min(modified, now)
        self._record({"uid": entry.uid, "file": location(entry), "copy_of": copy_of, "hash": text, "time": first_seen})
        if not is_dated:
            _date(entry, first_seen, now)

    def _first_seen(self, uid: str, text: str, now: int) -> int:
        """0 if this entry was never seen with this text, or only while the clock was ahead."""
        for line in self._known.by_text.get(text, ()):
            if line["uid"] == uid and line["time"] <= now:
                return int(line["time"])
        return 0

    def _uid_of(self, entry: Entry, text: str, copy_of: str) -> str:
        same_file = self._known.by_file.get(location(entry))
        if same_file and same_file["copy_of"] == copy_of:
            return str(same_file["uid"])
        for line in self._known.by_text.get(text, ()):
            if line["uid"] != copy_of and self._has_come_here(line, entry):
                return str(line["uid"])
        purged = self._records.purged().uids
        candidates = (implied_uid(self._scope, entry.slug, attempt) for attempt in count())
        return next(uid for uid in candidates if not self.has(uid) and uid not in purged)

    def _has_come_here(self, line: Line, entry: Entry) -> bool:
        """Whether the file that had this text was renamed to this one, or is back after it was removed."""
        latest = self._known.by_uid[line["uid"]]
        if not latest["file"]:
            return bool(line["file"] == location(entry))
        shared, filename = split_location(latest["file"])
        return shared == self._scope.shared and not os.path.lexists(self._scope.folder / filename)

    def _record(self, line: Line) -> None:
        if self._known.by_uid.get(line["uid"]) != line:
            self._known.add(line)
            self._new.append(line)

    def save(self) -> None:
        if not self._new:
            return
        _known.cache_clear()
        # A folder that cannot be written can still be read.
        with suppress(OSError):
            self._records.append(SEEN, self._new)
        self._new = []


def _date(entry: Entry, first_seen: int, now: int) -> None:
    """An edit by hand is never older than the write before it."""
    last_written = entry.updated if entry.updated <= now else 0
    entry.said = max(first_seen, last_written)
    entry.updated = entry.said
    entry.created = min(entry.created or entry.said, entry.said)
