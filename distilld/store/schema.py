"""The catalog's tables, and an entry as a row of them."""

from collections.abc import Sequence
from typing import Any

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.core.scope import Scope

_TABLES = f"""
    DROP TABLE IF EXISTS folders; DROP TABLE IF EXISTS files; DROP TABLE IF EXISTS entries; DROP TABLE IF EXISTS words;
    CREATE TABLE folders (
        id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp INTEGER DEFAULT 0, records INTEGER DEFAULT 0,
        files INTEGER DEFAULT 0, revision INTEGER DEFAULT 0, published TEXT DEFAULT ''
    );
    CREATE TABLE files (
        id INTEGER PRIMARY KEY, folder INTEGER, name TEXT, stamp INTEGER, problem TEXT, is_copy INTEGER,
        UNIQUE (folder, name)
    );
    CREATE INDEX files_stamp ON files (folder, name, stamp);
    CREATE INDEX files_problem ON files (folder) WHERE problem != '';
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, folder INTEGER, owner TEXT, used INTEGER, met INTEGER,
        wanted_slug TEXT, hash TEXT, topic TEXT, chars INTEGER, record TEXT,
        uid TEXT, slug TEXT, title TEXT, category TEXT, manual INTEGER, by_agent INTEGER, quoted INTEGER,
        created INTEGER, updated INTEGER, said INTEGER, confirmed INTEGER, until INTEGER, derived_title INTEGER,
        path TEXT, corrects TEXT, retracts INTEGER, overrules TEXT, filename TEXT, version TEXT, session TEXT,
        keywords TEXT, sources TEXT, turns TEXT, body TEXT
    );
    CREATE INDEX entries_uid ON entries (uid);
    CREATE INDEX entries_slug ON entries (folder, slug, record);
    CREATE INDEX entries_wanted_slug ON entries (folder, wanted_slug);
    CREATE INDEX entries_hash ON entries (folder, hash);
    CREATE INDEX entries_topic ON entries (folder, topic);
    CREATE INDEX entries_said ON entries (folder, said DESC, slug, category, manual, path, chars, until);
    CREATE INDEX entries_manual ON entries (folder, said DESC, slug) WHERE manual;
    CREATE INDEX entries_category ON entries (folder, category, said DESC, slug);
    CREATE INDEX entries_path ON entries (folder, path) WHERE path != '';
    CREATE INDEX entries_corrects ON entries (folder, corrects) WHERE corrects != '';
    CREATE INDEX entries_session ON entries (folder, session);
    CREATE INDEX entries_met ON entries (folder) WHERE met;
    CREATE TABLE maskings (fingerprint TEXT PRIMARY KEY, patterns INTEGER);
    CREATE VIRTUAL TABLE words USING fts5 (folder, title, keywords, body, tokenize = '{terms.TOKENIZER}');
    -- Looking a term up costs time for each segment, so they are merged early.
    INSERT INTO words (words, rank) VALUES ('crisismerge', 4)
"""
# All of it is derived, so a new version starts afresh and the earlier ones need do nothing.
MIGRATIONS = ["", "", _TABLES]

# In the order of `Entry`'s own.
FIELDS = (
    *("slug", "title", "body", "category", "manual", "created", "updated", "said", "keywords", "sources", "turns"),
    *("path", "corrects", "filename", "version", "confirmed", "uid", "by_agent", "quoted", "until", "derived_title"),
    *("session", "retracts", "overrules"),
)
_CORRECTS_SLUG = """iif(entries.corrects = '', '', coalesce((
    SELECT original.slug FROM entries AS original
    WHERE original.uid = entries.corrects AND original.uid != entries.uid AND original.owner IS NOT NULL
    AND (original.owner IN (entries.owner, '') OR entries.owner = '')
), ''))"""
COLUMNS = f"{', '.join(FIELDS)}, {_CORRECTS_SLUG}"

# `substr` takes its time even over a text that is short already.
_START_OF_BODY = "iif(chars > 520, substr(body, 1, 520), body)"
# Enough for one line about each entry, and several times quicker to fetch.
BRIEF_COLUMNS = f"slug, title, {_START_OF_BODY}, category, said, uid, until, derived_title, retracts, {_CORRECTS_SLUG}"


def owner_of(scope: Scope) -> str | None:
    """The same for a project's two scopes; empty for the user's, which every project sees; None for history."""
    if scope.is_history:
        return None
    return "" if scope.kind == "user" else scope.private_folder.name


def entry_of(scope: Scope, row: Sequence[Any]) -> Entry:
    entry = Entry(scope, *row)
    entry.keywords = tuple(row[8].splitlines())
    entry.sources = tuple(row[9].splitlines())
    entry.turns = tuple(row[10].splitlines())
    # SQLite has no booleans.
    entry.manual = entry.manual == 1
    entry.by_agent = entry.by_agent == 1
    entry.quoted = entry.quoted == 1
    entry.derived_title = entry.derived_title == 1
    entry.retracts = entry.retracts == 1
    return entry


def brief_entry_of(scope: Scope, row: Sequence[Any]) -> Entry:
    entry = Entry(scope, *row[:4])
    entry.said, entry.uid, entry.until, entry.derived_title, entry.retracts, entry.corrects_slug = row[4:]
    return entry
