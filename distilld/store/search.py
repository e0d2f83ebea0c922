"""Ranked search over the catalog. SQLite says which entries hold each term, and `scoring` weighs that."""

import json
import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.core.text import head_and_tail
from distilld.store import scoring, vocabulary
from distilld.store.catalog import Catalog
from distilld.store.schema import COLUMNS, entry_of
from distilld.store.scoring import Form, Match

_READ_CHARS = 4000
USUAL_TERMS = 96
# Ranking costs time for each entry that holds a term, so the commonest terms go once this many do.
_RANKED_ROWS = 3000
_FEW_ENTRIES = 2000
_LEAST_SHORTLIST = 20
_KINSHIP_CHARS = 1000


class Search:
    def __init__(self, catalog: Catalog, scopes: Sequence[Scope]) -> None:
        self._catalog = catalog
        self._db = catalog.db
        folders = [catalog.folder(scope) for scope in scopes]
        self._scopes = {folder["id"]: scope for folder, scope in zip(folders, scopes, strict=True)}
        self._size = sum(folder["files"] for folder in folders)
        self._elsewhere = self._db.value("SELECT total(files) FROM folders") - self._size
        self._in_folders = f"folder : ({' OR '.join(f'f{folder}' for folder in self._scopes)})"
        # Having SQLite keep each term to these folders triples its cost, which pays only if it leaves out most rows.
        is_small_part = self._elsewhere > max(self._size * 2, _FEW_ENTRIES)
        self._within = f"{self._in_folders} AND " if is_small_part else ""

    def for_query(self, query: str, limit: int) -> list[Entry]:
        """What a person or an agent typed to look something up. The last word may be unfinished."""
        query = query[:_READ_CHARS]
        every = terms.every_term(query)
        wanted = (terms.content_terms(query) or every)[:USUAL_TERMS]
        unfinished = [word for word in query.split()[:USUAL_TERMS] if len(word) == 1 and terms.is_cjk(word)]
        unfinished += [term for term in every[-1:] if term in wanted or not query.endswith(" ")]
        forms = [scoring.literal(term, _phrase(term)) for term in dict.fromkeys([*wanted, *unfinished])]
        forms += [scoring.substitute(term, f"{_phrase(term)} *", scoring.COMPLETION) for term in sorted({*unfinished})]
        return [match.entry for match in self._ranked(forms, limit, most_rows=math.inf)]

    def related(self, text: str, limit: int) -> list[Entry]:
        """Entries on the subject of a prompt, a turn or another entry."""
        return [match.entry for match in self.matches(text, limit)]

    def matches(self, text: str, limit: int, most_terms: int = USUAL_TERMS) -> list[Match]:
        wanted = terms.content_terms(head_and_tail(text, _READ_CHARS))
        if len(wanted) > most_terms:
            # What is asked stands before or after what is pasted.
            wanted = wanted[: most_terms // 2] + wanted[-most_terms // 2 :]
        forms = [scoring.literal(term, _phrase(term)) for term in wanted]
        for term, phrases in vocabulary.synonyms(wanted).items():
            forms.append(scoring.substitute(term, " OR ".join(map(_phrase, phrases)), scoring.SYNONYM))
        return self._ranked(forms, limit, most_rows=_RANKED_ROWS)

    def akin(self, weighed: Sequence[tuple[Entry, float]], limit: int) -> list[tuple[Entry, float]]:
        """Entries that share rare words with these, each of which counts by its weight. Closest first."""
        words = [_subject_terms(entry) for entry, _ in weighed]
        distinct = list({term for own in words for term in own})
        # Enough to tell that a word is not rare here, even if every other folder's entry holds it too.
        enough = scoring.RARE_HOLDERS + 1 + int(self._elsewhere)
        held = self._holders([self._anywhere(_phrase(term)) for term in distinct], enough)
        holders = dict(zip(distinct, held, strict=True))
        scores: dict[int, float] = defaultdict(float)
        for own, (_, weight) in zip(words, weighed, strict=True):
            for row, score in scoring.kinship({term: holders[term] for term in own}, self._size).items():
                scores[row] += weight * score
        found = [(entry, scores[row]) for row, entry in self._entries(self._shortlist(scores, limit)).items()]
        return sorted(found, key=lambda pair: (-pair[1], pair[0].slug))

    def naming(self, name: str, limit: int) -> list[Entry]:
        """Entries that hold a name's words in a row, newest first."""
        (rows,) = self._holders([self._anywhere(_phrase(terms.indexed(name)))])
        newest = self._first(list(rows), "said DESC", limit)
        found = self._entries(newest)
        return [found[row] for row in newest if row in found]

    def _anywhere(self, expression: str) -> str:
        # Naming columns slows a look-up, so it is done only where a word could be taken for a folder's mark.
        columns = "{title keywords body} : " if expression.startswith('"f') else ""
        return f"{self._within}{columns}({expression})"

    @cached_property
    def _own_rows(self) -> set[int]:
        return set(self._matching([self._in_folders])[0])

    def _holders(self, expressions: list[str], limit: int = -1) -> list[Collection[int]]:
        """For each FTS5 expression, the rows in these scopes that match it."""
        matching = self._matching(expressions, limit)
        if self._within or not self._elsewhere:
            return list(matching)
        return [self._own_rows.intersection(rows) for rows in matching]

    def _matching(self, expressions: list[str], limit: int = -1) -> list[list[int]]:
        sql = (
            "SELECT (SELECT group_concat(rowid) FROM (SELECT rowid FROM words WHERE words MATCH value LIMIT ?)) "
            "FROM json_each(?)"
        )
        rows = self._db.run(sql, [limit, json.dumps(expressions, ensure_ascii=False)])
        # One text is far quicker to fetch and parse than a row for each holder.
        return list(json.loads(f"[{','.join(f'[{held}]' if held else '[]' for (held,) in rows)}]"))

    def _ranked(self, forms: list[Form], limit: int, *, most_rows: float) -> list[Match]:
        self._look_up(forms, most_rows)
        forms = scoring.without_inflections(forms)
        scores = scoring.rough_scores(forms)
        if limit < 0:
            return scoring.matches(forms, self._entries(list(scores)))
        rows = self._shortlist(scores, max(limit, _LEAST_SHORTLIST))
        return scoring.matches(forms, self._entries(rows))[:limit]

    def _shortlist(self, scores: dict[int, float], count: int) -> list[int]:
        rows = []
        for tied, places in scoring.shortlist(scores, count):
            rows += tied if places == len(tied) else self._first(tied, "chars DESC", places)
        return rows

    def _look_up(self, forms: list[Form], most_rows: float) -> None:
        """Weighs each form by its rarity, and gives the rarest their rows."""
        holders = self._holders([self._anywhere(form.expression) for form in forms])
        kept = []
        rows = 0
        for form, held in sorted(zip(forms, holders, strict=True), key=lambda pair: len(pair[1])):
            form.weight *= scoring.rarity(len(held), self._size)
            if held and (not rows or rows + len(held) <= most_rows):
                rows += len(held)
                form.rows = set(held)
                kept.append(form)
        for form, held in zip(kept, self._holders_in("title", kept), strict=True):
            form.title_rows = set(held)
        for form, held in zip(kept, self._holders_in("keywords", kept), strict=True):
            form.keyword_rows = set(held)

    def _holders_in(self, column: str, forms: list[Form]) -> list[Collection[int]]:
        return self._holders([f"{self._within}{column} : ({form.expression})" for form in forms])

    def _first(self, rows: list[int], order: str, limit: int) -> list[int]:
        """Never by row number, which changes when the catalog is rebuilt."""
        sql = f"SELECT id FROM entries WHERE id IN (SELECT value FROM json_each(?)) ORDER BY {order}, slug LIMIT ?"
        return [row for (row,) in self._db.run(sql, [json.dumps(rows), limit])]

    def _entries(self, rows: list[int]) -> dict[int, Entry]:
        found = self._db.run(
            f"SELECT id, folder, {COLUMNS} FROM entries WHERE id IN (SELECT value FROM json_each(?))",
            [json.dumps(rows)],
        )
        # Another process may have given a row to another folder's file since the terms were looked up.
        ours = [row for row in found if row[1] in self._scopes]
        entries = self._catalog.without_keys([entry_of(self._scopes[row[1]], row[2:]) for row in ours])
        latest = set(map(id, self._catalog.latest(self._scopes.values(), entries)))
        return {row[0]: entry for row, entry in zip(ours, entries, strict=True) if id(entry) in latest}


def _subject_terms(entry: Entry) -> list[str]:
    every = terms.content_terms(f"{entry.title}\n{entry.body[:_KINSHIP_CHARS]}")
    return [term for term in every if not vocabulary.is_everyday(term)]


def _phrase(text: str) -> str:
    # Terms hold only letters and digits, so quoting is all that keeps `OR` and `NEAR` from being syntax.
    return f'"{text}"'
