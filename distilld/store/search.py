"""Ranked search over the catalog. SQLite says which entries hold a term, and the weighing is done here."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.core.text import head_and_tail
from distilld.store import vocabulary
from distilld.store.catalog import Catalog
from distilld.store.schema import COLUMNS, entry_of

_READ_CHARS = 4000
_SEARCHED_TERMS = 96
# Ranking costs time for each entry that holds a term, so the commonest terms go once this many do.
_RANKED_ROWS = 3000
_LARGE_SCOPE = 2500
# Rarity is judged as if there were this many more entries, since a handful says little about it.
_ASSUMED_ENTRIES = 50
_RERANKED = 20
_TIED, _CROWDED = 3, 0.5

# What a term counts for, beside a plain word.
_EVERYDAY, _PAIR, _SYNONYM, _PREFIX = 0.35, 0.7, 0.7, 0.5
# What it counts for in the body, beside the title or keywords.
_BODY = 0.55
_USUAL_BYTES = 400


@dataclass
class Term:
    text: str
    # About 1 for a word that only one entry holds.
    weight: float
    rows: set[int] = field(default_factory=set)
    head_rows: set[int] = field(default_factory=set)
    # The same term's synonyms or completions, which count where it is itself absent.
    stand_in: "Term | None" = None


@dataclass
class Match:
    entry: Entry
    # What each term of the text adds to the score.
    parts: dict[str, float]
    score: float
    # The score beside that of an entry with all of the text in its title.
    coverage: float


class Search:
    def __init__(self, catalog: Catalog, scopes: Sequence[Scope]) -> None:
        self._db, self._without_keys = catalog.db, catalog.without_keys
        folders = [catalog.folder(scope) for scope in scopes]
        self._scopes = {folder["id"]: scope for folder, scope in zip(folders, scopes, strict=True)}
        self._size = sum(folder["files"] for folder in folders)
        everywhere = self._db.value("SELECT total(files) FROM folders")
        # Filtering each term by a very large scope costs far more than leaving out the few strangers at the end.
        is_most = self._size == everywhere or (self._size > _LARGE_SCOPE and self._size > everywhere * 0.9)
        self._within = "" if is_most else f"folder : ({' OR '.join(f'f{folder}' for folder in self._scopes)}) AND "

    def for_query(self, query: str, limit: int) -> list[Entry]:
        """What a person or an agent typed to look something up. The last word may be unfinished."""
        query = query[:_READ_CHARS]
        every = terms.every_term(query)
        wanted = (terms.content_terms(query) or every)[:_SEARCHED_TERMS]
        unfinished = [word for word in query.split()[:_SEARCHED_TERMS] if len(word) == 1 and terms.is_cjk(word)]
        unfinished += [term for term in every[-1:] if term in wanted or not query.endswith(" ")]
        completions = {term: f"{_phrase(term)} *" for term in unfinished}
        weighed = self._weighed(list(dict.fromkeys([*wanted, *unfinished])), completions, _PREFIX, rows=math.inf)
        return [match.entry for match in self._ranked(weighed, limit)]

    def related(self, text: str, limit: int) -> list[Entry]:
        """Entries on the subject of a prompt, a turn or another entry."""
        return [match.entry for match in self.matches(text, limit)]

    def matches(
        self, text: str, limit: int, *, synonyms: bool = True, most_terms: int = _SEARCHED_TERMS
    ) -> list[Match]:
        wanted = terms.content_terms(head_and_tail(text, _READ_CHARS))
        if len(wanted) > most_terms:
            # What is asked stands before or after what is pasted.
            wanted = wanted[: most_terms // 2] + wanted[-most_terms // 2 :]
        alike = vocabulary.synonyms(wanted) if synonyms else {}
        others = {term: " OR ".join(map(_phrase, phrases)) for term, phrases in alike.items()}
        return self._ranked(self._weighed(wanted, others, _SYNONYM, rows=_RANKED_ROWS), limit)

    def naming(self, name: str, limit: int) -> list[Entry]:
        """Entries that hold a name's words in a row, newest first."""
        sql = "SELECT id FROM entries WHERE id IN (SELECT rowid FROM words(?)) ORDER BY said DESC, slug LIMIT ?"
        rows = [row for (row,) in self._db.run(sql, [self._anywhere(_phrase(terms.indexed(name))), limit])]
        found = self._entries(rows)
        return [found[row] for row in rows if row in found]

    def _anywhere(self, expression: str) -> str:
        # Naming columns slows a look-up, so it is done only where a word could be taken for a folder's mark.
        columns = "{title keywords body} : " if expression.startswith('"f') else ""
        return f"{self._within}{columns}({expression})"

    def _holders(self, expressions: list[str]) -> list[list[int]]:
        sql = "SELECT (SELECT group_concat(rowid) FROM words WHERE words MATCH value) FROM json_each(?)"
        rows = self._db.run(sql, [json.dumps(expressions, ensure_ascii=False)])
        # One text is far quicker to fetch and parse than a row for each holder.
        return list(json.loads(f"[{','.join(f'[{held}]' if held else '[]' for (held,) in rows)}]"))

    def _weighed(self, wanted: list[str], stand_ins: dict[str, str], share: float, *, rows: float) -> list[Term]:
        """`stand_ins` has, by term, an FTS5 expression for what counts as `share` of it."""
        own = {text: Term(text, _plain_weight(text)) for text in wanted}
        lookups = [(term, _phrase(text)) for text, term in own.items()]
        for text, expression in stand_ins.items():
            stand_in = own[text].stand_in = Term(text, share * (_EVERYDAY if vocabulary.is_everyday(text) else 1))
            lookups.append((stand_in, expression))
        self._look_up(lookups, rows)
        # Forms of one word have the same holders, and count once.
        distinct = {(vocabulary.root(text), len(term.rows)): term for text, term in reversed(own.items())}
        return list(distinct.values())

    def _look_up(self, lookups: list[tuple[Term, str]], most_rows: float) -> None:
        holders = self._holders([self._anywhere(expression) for _, expression in lookups])
        kept, rows = [], 0
        for (term, expression), held in sorted(zip(lookups, holders, strict=True), key=lambda pair: len(pair[1])):
            term.weight *= self._rarity(len(held))
            if held and (not rows or rows + len(held) <= most_rows):
                rows += len(held)
                term.rows = set(held)
                kept.append((term, f"{self._within}{{title keywords}} : ({expression})"))
        for (term, _), held in zip(kept, self._holders([expression for _, expression in kept]), strict=True):
            term.head_rows = set(held)

    def _rarity(self, holders: int) -> float:
        size = max(self._size, holders) + _ASSUMED_ENTRIES
        return math.log(size / max(holders, 1)) / math.log(size)

    def _ranked(self, weighed: list[Term], limit: int) -> list[Match]:
        rough = _rough_scores(weighed)
        best = list(rough) if limit < 0 else self._best(rough, max(limit, _RERANKED))
        entries = self._entries(best)
        in_body = {row: _body_share(entry) for row, entry in entries.items()}
        parts: dict[int, dict[str, float]] = {row: {} for row in entries}
        for term in weighed:
            for form in filter(None, (term, term.stand_in)):
                for row in form.rows.intersection(entries):
                    worth = form.weight if row in form.head_rows else form.weight * in_body[row]
                    parts[row][term.text] = max(worth, parts[row].get(term.text, 0))
        possible = sum(term.weight for term in weighed) or 1
        scores = {row: sum(parts[row].values()) for row in entries}
        matches = [Match(entry, parts[row], scores[row], scores[row] / possible) for row, entry in entries.items()]
        matches.sort(key=lambda match: (-round(match.score, 6), -match.entry.said, match.entry.slug))
        return matches if limit < 0 else matches[:limit]

    def _best(self, scores: dict[int, float], count: int) -> list[int]:
        """A crowd of entries with one score makes way, after its first few, for those that match in another way."""
        if len(scores) <= count:
            return list(scores)
        sizes = Counter(scores.values())
        places = [
            (score if place < _TIED else score * _CROWDED, score)
            for score in sorted(sizes, reverse=True)[:count]
            for place in range(min(sizes[score], count))
        ]
        wanted = Counter(score for _, score in sorted(places, reverse=True)[:count])
        tied = defaultdict(list)
        for row in [row for row, score in scores.items() if score in wanted]:
            tied[scores[row]].append(row)
        best = []
        for score, rows in tied.items():
            best += rows if wanted[score] == len(rows) else self._fullest(rows, wanted[score])
        return best

    def _fullest(self, rows: list[int], limit: int) -> list[int]:
        """Never by row number, which changes when the catalog is rebuilt."""
        sql = "SELECT id FROM entries WHERE id IN (SELECT value FROM json_each(?)) ORDER BY chars DESC, slug LIMIT ?"
        return [row for (row,) in self._db.run(sql, [json.dumps(rows), limit])]

    def _entries(self, rows: list[int]) -> dict[int, Entry]:
        found = self._db.run(
            f"SELECT id, folder, {COLUMNS} FROM entries WHERE id IN (SELECT value FROM json_each(?))",
            [json.dumps(rows)],
        )
        ours = [row for row in found if row[1] in self._scopes]
        entries = self._without_keys([entry_of(self._scopes[row[1]], row[2:]) for row in ours])
        return {row[0]: entry for row, entry in zip(ours, entries, strict=True)}


def _rough_scores(weighed: list[Term]) -> dict[int, float]:
    """Without regard to an entry's length, which is not known until it is read."""
    scores: dict[int, float] = defaultdict(float)
    for term in weighed:
        _add(scores, term, set())
        if term.stand_in:
            _add(scores, term.stand_in, term.rows)
    return scores


def _add(scores: dict[int, float], term: Term, counted: set[int]) -> None:
    in_head, in_body = term.weight, term.weight * _BODY
    for row in term.head_rows - counted:
        scores[row] += in_head
    for row in term.rows - term.head_rows - counted:
        scores[row] += in_body


def _plain_weight(term: str) -> float:
    weight = _PAIR if terms.is_pair(term) else 1.0
    return weight * _EVERYDAY if vocabulary.is_everyday(term) else weight


def _body_share(entry: Entry) -> float:
    """A long body holds any word more readily."""
    return _BODY / (0.8 + 0.2 * math.sqrt(len(entry.body.encode()) / _USUAL_BYTES))


def _phrase(text: str) -> str:
    # Terms hold only letters and digits, so quoting is all that keeps `OR` and `NEAR` from being syntax.
    return f'"{text}"'
