"""Ranked search over the catalog."""

from collections.abc import Sequence

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.core.text import head_and_tail
from distilld.store.catalog import COLUMNS, Catalog, entry_of

_READ_CHARS = 2000
_WEIGHED_TERMS = 64
_SEARCHED_TERMS = 24
# Ranking costs time for each entry that matches, so the commonest terms go once this many do.
_RANKED_ROWS = 2500
_STRONG_CANDIDATES = 8


class Search:
    def __init__(self, catalog: Catalog, scopes: Sequence[Scope]) -> None:
        self._db = catalog.db
        folders = [catalog.folder(scope) for scope in scopes]
        self._scopes = {folder["id"]: scope for folder, scope in zip(folders, scopes, strict=True)}
        held = sum(folder["files"] for folder in folders)
        self._is_most = held > _RANKED_ROWS and held * 2 > catalog.db.value("SELECT total(files) FROM folders")
        self._within = f"folder : ({' OR '.join(f'f{folder}' for folder in self._scopes)})"

    def for_query(self, query: str, limit: int) -> list[Entry]:
        """What a person or an agent typed to look something up. The last word may be unfinished."""
        query = query[:_READ_CHARS]
        every = terms.every_term(query)
        wanted = (terms.content_terms(query) or every)[:_SEARCHED_TERMS]
        phrases = [_phrase(term) for term in wanted]
        phrases += [f"{_phrase(term)} *" for term in every[-1:] if term in wanted or not query.endswith(" ")]
        phrases += [
            f"{_phrase(term)} *" for term in query.split()[:_SEARCHED_TERMS] if len(term) == 1 and terms.is_cjk(term)
        ]
        return list(self._ranked(phrases, limit).values())

    def related(self, text: str, limit: int) -> list[Entry]:
        """Entries on the subject of a prompt, a turn or another entry."""
        return list(self._ranked(list(map(_phrase, self._telling(_terms_of(text)))), limit).values())

    def strongly_related(self, text: str) -> list[Entry]:
        """Only entries whose title or keywords a good part of `text` is about."""
        wanted = _terms_of(text)
        telling = self._telling(wanted)
        ranked = self._ranked(list(map(_phrase, telling)), _STRONG_CANDIDATES)
        if not ranked:
            return []
        anywhere = self._matches("title keywords body", telling, list(ranked))
        in_head = self._matches("title keywords", telling, list(ranked))
        asked = terms.word_count(wanted)
        return [
            entry
            for row, entry in ranked.items()
            if _is_strong(terms.word_count(in_head[row]), terms.word_count(anywhere[row]), asked)
        ]

    def _expression(self, phrases: Sequence[str], columns: str = "title keywords body") -> str:
        return f"{{{columns}}} : ({' OR '.join(phrases)})"

    def _telling(self, wanted: list[str]) -> list[str]:
        """The terms that occur in these scopes, rarest first."""
        count = "SELECT count(*) FROM (SELECT 1 FROM words WHERE words MATCH ? LIMIT ?)"
        # Filtering by a very large scope costs more than the count, and changes it little.
        within = "" if self._is_most else f"{self._within} AND "
        counts = {term: self._db.value(count, [within + _phrase(term), _RANKED_ROWS]) for term in wanted}
        telling, rows = [], 0
        for term in sorted(filter(counts.get, wanted), key=counts.__getitem__)[:_SEARCHED_TERMS]:
            if rows and rows + counts[term] > _RANKED_ROWS:
                break
            telling.append(term)
            rows += counts[term]
        return telling

    def _ranked(self, phrases: Sequence[str], limit: int) -> dict[int, Entry]:
        if not phrases:
            return {}
        rows = self._db.run(
            f"SELECT id, folder, {COLUMNS} FROM entries JOIN ("
            "SELECT rowid AS id, bm25(words, 0, 3, 2, 1) AS score FROM words WHERE words MATCH ? "
            "ORDER BY score, rowid DESC LIMIT ?) USING (id) ORDER BY score, said DESC, slug",
            [f"{self._within} AND {self._expression(phrases)}", limit],
        )
        return {row[0]: entry_of(self._scopes[row[1]], row[2:]) for row in rows}

    def _matches(self, columns: str, wanted: list[str], rows: list[int]) -> dict[int, list[str]]:
        matched: dict[int, list[str]] = {row: [] for row in rows}
        sql = f"SELECT rowid FROM words WHERE words MATCH ? AND +rowid IN ({', '.join(map(str, rows))})"
        for term in wanted:
            for (row,) in self._db.run(sql, [self._expression([_phrase(term)], columns)]):
                matched[row].append(term)
        return matched


def _is_strong(in_head: float, anywhere: float, asked: float) -> bool:
    if in_head >= 1 and anywhere >= asked * 0.6:
        return True
    return in_head >= 2 and (anywhere >= asked * 0.25 or (in_head >= 3 and anywhere >= asked * 0.15))


def _terms_of(text: str) -> list[str]:
    return terms.content_terms(head_and_tail(text, _READ_CHARS))[:_WEIGHED_TERMS]


def _phrase(term: str) -> str:
    # Terms hold only letters and digits, so quoting is all that keeps `OR` and `NEAR` from being syntax.
    return f'"{term}"'
