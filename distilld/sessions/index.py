"""The index's file, and every query on it."""

import json
import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from distilld.core.database import Database
from distilld.sessions.packing import pack, unpack
from distilld.sessions.record import Record
from distilld.sessions.rows import MIGRATIONS, STRETCH_COLUMNS, columns_of, log_id, records_in, stretch_in, turn_tag
from distilld.sessions.stretch import MAX_TURNS, POSITION_BITS, Setting, Stretch

# A turn often takes over half of the usual 4 KB page, and the rest would stay empty.
_PAGE_BYTES = 16_384
_LARGE_CHANGE_TURNS = 100
_IN_LIST = "IN (SELECT value FROM json_each(?))"
_OF_STRETCH = f"key BETWEEN :id << {POSITION_BITS} AND (:id << {POSITION_BITS}) + {MAX_TURNS}"


class Index:
    """Make changes inside `db.transaction()`."""

    def __init__(self, path: Path) -> None:
        self.db = Database(path, MIGRATIONS, durable=False, page_size=_PAGE_BYTES)
        self._parsed: dict[tuple[object, ...], Stretch] = {}
        self._stamps: tuple[object, dict[str, int]] = None, {}
        self._added = self._added_when_tidied = 0

    def version(self) -> tuple[int, int]:
        """Differs after any change, by this process or another."""
        return self.db.value("PRAGMA data_version"), self.db.value("SELECT total_changes()")

    def note(self, key: str) -> str:
        return str(self.db.value("SELECT value FROM notes WHERE key = ?", [key]) or "")

    def set_note(self, key: str, value: str) -> None:
        self.db.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", [key, value])

    # Logs

    def stamps(self) -> dict[str, int]:
        version = self.version()
        if version != self._stamps[0]:
            rows = self.db.run("SELECT path, stamp FROM logs")
            self._stamps = version, {os.fsdecode(path): stamp for path, stamp in rows}
        return self._stamps[1]

    def cursor(self, log: str) -> str:
        packed = self.db.value("SELECT cursor FROM logs WHERE id = ?", [log_id(log)])
        return unpack(packed).decode() if packed else ""

    def save_progress(self, log: str, stamp: int, cursor: str) -> None:
        values = [log_id(log), os.fsencode(log), stamp, pack(cursor.encode())]
        self.db.run("INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?)", values)

    def log_of(self, stretch: Stretch) -> str:
        sql = "SELECT path FROM stretches JOIN logs ON logs.id = log WHERE stretches.id = ?"
        return os.fsdecode(self.db.value(sql, [stretch.id]))

    def remove_log(self, log: str) -> None:
        for stretch in self._stretches("WHERE log = ?", log_id(log)):
            self.remove(stretch.turn_keys())
        self.db.run("DELETE FROM logs WHERE id = ?", [log_id(log)])

    # Adding and removing turns

    def has(self, log: str, turn_id: str, reason: str) -> bool:
        """A turn that was taken for interrupted may come again, having ended otherwise."""
        copies = self._copies(log, turn_id).values()
        return any(copy.reason == reason or copy.reason != "interrupted" for copy in copies)

    def _copies(self, log: str, turn_id: str) -> dict[int, Record]:
        rows = self.db.run(
            f"SELECT turns.* FROM turns CROSS JOIN stretches ON id = key >> {POSITION_BITS} WHERE tag = ? AND log = ?",
            [turn_tag(turn_id), log_id(log)],
        )
        return {key: record for key, record in records_in(rows).items() if record.id == turn_id}

    def add(self, log: str, records: Iterable[tuple[Setting, Record]]) -> None:
        """Appends turns to those of their log. One that is there already is left as it is."""
        new = {}
        for setting, record in records:
            copies = self._copies(log, record.id)
            if copies and self.has(log, record.id, record.reason):
                continue
            if copies:
                self.remove(copies)
            new[record.id] = setting, record
        stretches = self._stretches("WHERE log = ? ORDER BY id DESC LIMIT 1", log_id(log))
        for setting, record in new.values():
            if not stretches or stretches[-1].setting != setting or len(stretches[-1].lengths) == MAX_TURNS:
                stretches.append(self._new_stretch(log, setting))
            self._append(stretches[-1], record)
        for stretch in stretches:
            self._save(stretch)

    def _new_stretch(self, log: str, setting: Setting) -> Stretch:
        values = [log_id(log), setting.session, setting.provider]
        # As JSON, since a folder's name may not be valid Unicode.
        values += [json.dumps(setting.project), json.dumps(setting.directories)]
        self.db.run(
            "INSERT INTO stretches (log, session, provider, project, directories) VALUES (?, ?, ?, ?, ?)", values
        )
        return Stretch(self.db.value("SELECT last_insert_rowid()"), setting, 0, 0, [])

    def _append(self, stretch: Stretch, record: Record) -> None:
        key = (stretch.id << POSITION_BITS) + len(stretch.lengths)
        self.db.run("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?)", [key, *columns_of(record)])
        self.db.run("INSERT INTO words (rowid, text) VALUES (?, ?)", [key, record.searched])
        stretch.lengths.append(record.searched.count(" ") + 1)
        self._added += 1

    def _save(self, stretch: Stretch) -> None:
        if not any(stretch.lengths):
            self.db.run("DELETE FROM stretches WHERE id = ?", [stretch.id])
            return
        self.db.run(
            f"UPDATE stretches SET lengths = :lengths, (started, ended) = "
            f"(SELECT min(ended), max(ended) FROM turns WHERE {_OF_STRETCH}) WHERE id = :id",
            {"id": stretch.id, "lengths": json.dumps(stretch.lengths, separators=(",", ":"))},
        )

    def remove(self, keys: Iterable[int]) -> None:
        """Their words stay in the file until `tidy`."""
        for key, record in self.records(keys).items():
            self.db.run("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", [key, record.searched])
            self.db.run("DELETE FROM turns WHERE key = ?", [key])
            (stretch,) = self._stretches("WHERE id = ?", key >> POSITION_BITS)
            stretch.lengths[key & MAX_TURNS] = 0
            self._save(stretch)
            self.set_note("holds_removed_words", "yes")

    def clear(self) -> None:
        is_new = not self.db.run("SELECT 1 FROM notes")
        self.db.run("INSERT INTO words (words) VALUES ('delete-all')")
        for table in ("logs", "stretches", "turns", "notes"):
            self.db.run(f"DELETE FROM {table}")
        if not is_new:
            self.set_note("holds_removed_words", "yes")

    def empty(self) -> None:
        with self.db.transaction():
            self.clear()
        self.tidy()

    def tidy(self) -> None:
        """Leave nothing of removed turns in the file, and give back the room that a large change took."""
        is_due = self.note("holds_removed_words")
        if is_due:
            with self.db.transaction():
                self.db.run("INSERT INTO words (words) VALUES ('optimize')")
                self.set_note("holds_removed_words", "")
        if is_due or self._added - self._added_when_tidied > _LARGE_CHANGE_TURNS:
            self._added_when_tidied = self._added
            if self.db.value("PRAGMA freelist_count") * 10 > self.db.value("PRAGMA page_count"):
                self.db.run("VACUUM")
            self.db.scrub()
            self.db.drop_cache()

    def drop_caches(self) -> None:
        self._parsed = {}
        self._stamps = None, {}
        self.db.drop_cache()

    # Reading

    def stretches(self) -> list[Stretch]:
        """Not to be changed: parsing thousands takes a while, so those that are as they were are reused."""
        rows = map(tuple, self.db.run(f"SELECT {STRETCH_COLUMNS} FROM stretches ORDER BY id"))
        self._parsed = {row: self._parsed.get(row) or stretch_in(*row) for row in rows}
        return list(self._parsed.values())

    def stretches_of(self, sessions: Iterable[str]) -> list[Stretch]:
        return self._stretches(f"WHERE session {_IN_LIST}", json.dumps(list(sessions)))

    def _stretches(self, condition: str, *values: object) -> list[Stretch]:
        return [stretch_in(*row) for row in self.db.run(f"SELECT {STRETCH_COLUMNS} FROM stretches {condition}", values)]

    def records(self, keys: Iterable[int]) -> dict[int, Record]:
        rows = self.db.run(f"SELECT * FROM turns WHERE key {_IN_LIST} ORDER BY key", [json.dumps(list(keys))])
        return records_in(rows)

    def keys_of(self, turn_ids: Iterable[str]) -> list[int]:
        wanted = set(turn_ids)
        rows = self.db.run(f"SELECT * FROM turns WHERE tag {_IN_LIST}", [json.dumps(list(map(turn_tag, wanted)))])
        return [key for key, record in records_in(rows).items() if record.id in wanted]

    def numbers_in(self, stretch: Stretch) -> dict[int, int]:
        """Each turn's number in its session, by key."""
        return dict(map(tuple, self.db.run(f"SELECT key, number FROM turns WHERE {_OF_STRETCH}", {"id": stretch.id})))

    def touching(self, path: str) -> list[int]:
        """The turns that worked on a file or folder. Any run of whole names from its path will do."""
        sql = "SELECT key FROM turns WHERE instr('/' || replace(lower(files), char(10), '//') || '/', lower(?))"
        return self._keys(sql, f"/{path}/")

    # Matching. Each gives at most `limit` keys.

    def ended_within(self, spans: Sequence[tuple[int, int]], limit: int = -1) -> list[int]:
        sql = (
            "SELECT turns.key FROM json_each(?) AS span CROSS JOIN turns "
            "ON ended >= json_extract(span.value, '$[0]') AND ended < json_extract(span.value, '$[1]') LIMIT ?"
        )
        return self._keys(sql, json.dumps(spans), limit)

    def occurrences(self, stem: str, limit: int) -> list[int]:
        """A turn's key for each time that it has the word."""
        return self._keys("SELECT doc AS key FROM occurrences WHERE term = ? LIMIT ?", stem, limit)

    def matching(self, expression: str, limit: int) -> list[int]:
        return self._keys("SELECT rowid AS key FROM words(?) LIMIT ?", expression, limit)

    def latest_matching(self, expression: str, stretches: Collection[int], limit: int) -> list[int]:
        sql = f"SELECT rowid AS key FROM words(?) WHERE rowid >> {POSITION_BITS} {_IN_LIST} ORDER BY rowid DESC LIMIT ?"
        return self._keys(sql, expression, json.dumps(list(stretches)), limit)

    def _keys(self, sql: str, *values: object) -> list[int]:
        # One row of JSON is several times quicker to fetch than a row for each key.
        keys: list[int] = json.loads(self.db.value(f"SELECT json_group_array(key) FROM ({sql})", values))
        return keys
