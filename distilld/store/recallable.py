"""Recall's questions about a place's entries."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.store.catalog import Catalog
from distilld.store.schema import COLUMNS, entry_of

_UNEXPIRED = "(until = 0 OR until > :now)"
_UNCONFINED = "NOT (path != '' AND (manual OR by_agent))"


class Heading(NamedTuple):
    """What a map shows of an entry."""

    uid: str
    slug: str
    title: str
    category: str


class Recallable:
    """Lists are newest first, and hold only entries that are in force."""

    def __init__(self, catalog: Catalog, scopes: Sequence[Scope], now: int) -> None:
        self._catalog = catalog
        self._db = catalog.db
        self._now = now
        self._scopes = {catalog.folder(scope)["id"]: scope for scope in scopes}

    def is_in_force(self, entry: Entry) -> bool:
        """Not past its date, nor a request to forget an entry that is already gone."""
        return not entry.is_expired(self._now) and not (entry.retracts and not entry.corrects_slug)

    def with_slugs(self, slugs: Iterable[str]) -> list[Entry]:
        return self._entries("slug IN (SELECT value FROM json_each(:key))", json.dumps(list(slugs)))

    def in_folders(self, paths: Iterable[str], limit: int) -> list[Entry]:
        """Entries that are tagged with one of these subdirectories."""
        where = "path != '' AND path IN (SELECT value FROM json_each(:key))"
        return self._entries(where, json.dumps(list(paths)), limit, order="+said")

    def with_source(self, source: str, limit: int) -> list[Entry]:
        """It may be spelled with a slash at its end."""
        phrase = terms.indexed(source)
        if not phrase:
            return []
        where = (
            "id IN (SELECT rowid FROM words(json_extract(:key, '$[0]'))) AND instr("
            "replace(char(10) || sources || char(10), '/' || char(10), char(10)), json_extract(:key, '$[1]'))"
        )
        return self._entries(where, json.dumps([f'"{phrase}"', f"\n{source}\n"]), limit, order="+said")

    def from_session(self, session: str, limit: int) -> list[Entry]:
        return self._entries("session = :key", session, limit, order="+said") if session else []

    def preferences(self, limit: int) -> list[Entry]:
        return self._entries("category = 'preference'", limit=limit)

    def written_by_people(self, limit: int, saying: Iterable[str] = ()) -> list[Entry]:
        """With `saying`, only those that hold one of these phrases."""
        where = "manual AND category != 'topic' AND path = ''"
        phrases = " OR ".join(f'"{" ".join(terms.every_term(phrase))}"' for phrase in saying)
        if phrases:
            where += " AND +id IN (SELECT rowid FROM words(:key))"
        return self._entries(where, phrases, limit)

    def newest(self, limit: int) -> list[Entry]:
        return self._entries(_UNCONFINED, limit=limit)

    def longer_than(self, chars: int, limit: int) -> list[Entry]:
        """And topics, however short."""
        return self._entries(f"(category = 'topic' OR chars > {chars})", limit=limit)

    def titles(self) -> str:
        """A line for each entry: its slug, a space and its title. Of two with one slug, the later takes precedence."""
        sql = (
            f"SELECT group_concat(slug || ' ' || title, char(10)) FROM entries WHERE folder = :folder AND {_UNEXPIRED}"
        )
        texts = (self._db.value(sql, {"folder": folder, "now": self._now}) for folder in reversed(self._scopes))
        return "\n".join(filter(None, texts))

    def headings(self, limit: int) -> list[Heading]:
        """Those of the newest entries."""
        rows = [
            row
            for folder in self._scopes
            for row in self._db.run(
                f"SELECT uid, slug, title, category, said FROM entries WHERE folder = :folder AND {_UNEXPIRED} "
                f"AND {_UNCONFINED} AND NOT retracts ORDER BY said DESC, slug LIMIT :limit",
                {"folder": folder, "now": self._now, "limit": limit},
            )
        ]
        return [Heading(*row[:4]) for row in sorted(rows, key=lambda row: -row[4])]

    def _entries(self, where: str, key: str = "", limit: int = -1, order: str = "said") -> list[Entry]:
        """`limit` is for each scope. Ordering by `+said` makes SQLite find rows by the condition's own index."""
        order = order if limit >= 0 else "+said"
        sql = (
            f"SELECT {COLUMNS} FROM entries WHERE folder = :folder AND {_UNEXPIRED} AND {where} "
            f"ORDER BY {order} DESC, slug LIMIT :limit"
        )
        found = [
            entry_of(scope, row)
            for folder, scope in self._scopes.items()
            for row in self._db.run(sql, {"folder": folder, "now": self._now, "key": key, "limit": limit})
        ]
        latest = self._catalog.latest(self._scopes.values(), found)
        return sorted(filter(self.is_in_force, latest), key=lambda entry: -entry.said)
