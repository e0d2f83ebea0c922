"""The index's tables, and their rows as objects. A chatty turn is a few sentences, so every byte of a row counts."""

import json
import os
import sqlite3
from collections.abc import Iterable

from distilld.core.terms import TOKENIZER
from distilld.sessions.packing import pack, tag, unpack
from distilld.sessions.record import Record
from distilld.sessions.stretch import Setting, Stretch

MIGRATIONS = [
    f"""
    CREATE TABLE logs (id INTEGER PRIMARY KEY, path BLOB, stamp INTEGER, cursor BLOB);
    CREATE TABLE stretches (
        id INTEGER PRIMARY KEY, log INTEGER, session TEXT, provider TEXT, project TEXT, directories TEXT,
        started INTEGER, ended INTEGER, lengths TEXT
    );
    CREATE INDEX stretches_log ON stretches (log);
    CREATE TABLE turns (key INTEGER PRIMARY KEY, tag INTEGER, number INTEGER, ended INTEGER, files TEXT, rest BLOB);
    CREATE INDEX turns_tag ON turns (tag);
    CREATE INDEX turns_ended ON turns (ended);
    CREATE VIRTUAL TABLE words USING fts5(text, content='', columnsize=0, tokenize='{TOKENIZER}');
    CREATE VIRTUAL TABLE occurrences USING fts5vocab(words, instance);
    CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID
    """
]
STRETCH_COLUMNS = "id, session, provider, project, directories, started, ended, lengths"


def log_id(path: str) -> int:
    return tag(os.fsencode(path), 8)


def turn_tag(turn_id: str) -> int:
    """Two turns may share one."""
    return tag(turn_id.encode(errors="replace"), 4)


def columns_of(record: Record) -> list[object]:
    """Those of `turns`, after the key."""
    rest = [record.id, record.reason, record.human, record.answer, record.commands, record.errors]
    packed = pack(json.dumps(rest, ensure_ascii=False, separators=(",", ":")).encode())
    return [turn_tag(record.id), record.number, record.ended, "\n".join(record.files), packed]


def records_in(rows: Iterable[sqlite3.Row]) -> dict[int, Record]:
    """By key."""
    records = {}
    for key, _, number, ended, files, rest in rows:
        turn_id, reason, human, answer, commands, errors = json.loads(unpack(rest))
        records[key] = Record(turn_id, number, ended, reason, human, answer, commands, errors, files.splitlines())
    return records


def stretch_in(
    number: int, session: str, provider: str, project: str, directories: str, started: int, ended: int, lengths: str
) -> Stretch:
    setting = Setting(session, provider, json.loads(project), tuple(json.loads(directories)))
    return Stretch(number, setting, started, ended, json.loads(lengths))
