"""Looking a query's clauses up in the index, in bounded time however large that is."""

from collections.abc import Collection, Sequence

from distilld.sessions import words
from distilld.sessions.index import Index
from distilld.sessions.query import Clause, Pair, Period, Phrase, Word
from distilld.sessions.ranking import Matches
from distilld.sessions.stretch import POSITION_BITS

# One search reads at most about so many matches, shared between its clauses.
_BUDGET = 40_000
_LEAST_SHARE = 2_500
# How many words may stand between the two of a pair.
_NEAR = 2


def matches_for(
    index: Index, clauses: Sequence[Clause], stretches: Collection[int], only: Collection[int] | None = None
) -> list[Matches]:
    """Among the turns of `stretches` or, if it is given, `only` those with these keys."""
    share = max(_LEAST_SHARE, _BUDGET // max(1, len(clauses)))

    def wanted(clause: Clause, keys: list[int]) -> Matches:
        keys = [key for key in keys if key >> POSITION_BITS in stretches]
        if only is not None:
            keys = [key for key in keys if key in only]
        return Matches(keys, clause.weight, isinstance(clause, Period) and clause.only_favours)

    rare, common = _look_up(index, clauses, share)
    found = [wanted(clause, keys) for clause, keys in rare.items()]
    # A clause that matches a great many turns says little, so it counts only when no rarer one matches.
    if not any(matches.keys for matches in found if not matches.only_favours):
        found += [wanted(clause, _latest_keys(index, clause, stretches, share)) for clause in common]
    return found


def _look_up(index: Index, clauses: Sequence[Clause], share: int) -> tuple[dict[Clause, list[int]], list[Clause]]:
    """The keys for each clause that has fewer than `share`, and the other clauses."""
    rare = {}
    common: list[Clause] = []
    for clause in clauses:
        if isinstance(clause, Pair) and {clause.first, clause.second} <= set(common):
            common.append(clause)
            continue
        keys = _keys(index, clause, share)
        if len(keys) < share:
            rare[clause] = keys
        else:
            common.append(clause)
    return rare, common


def _keys(index: Index, clause: Clause, limit: int) -> list[int]:
    match clause:
        case Word(forms):
            stems = dict.fromkeys(map(words.stem, forms))
            return [key for stem in stems for key in index.occurrences(stem, limit)]
        case Period(spans):
            return index.ended_within(spans, limit)
        case Phrase() | Pair():
            return index.matching(_expression(clause), limit)


def _latest_keys(index: Index, clause: Clause, stretches: Collection[int], limit: int) -> list[int]:
    if isinstance(clause, Period):
        return index.ended_within(clause.spans)
    return index.latest_matching(_expression(clause), stretches, limit)


def _expression(clause: Word | Phrase | Pair) -> str:
    """In FTS5's syntax. Terms hold only letters and digits, so quoting them is enough."""
    match clause:
        case Word(forms):
            return " OR ".join(f'"{form}"' for form in forms)
        case Phrase(text):
            return f'"{words.spaced(text)}"'
        case Pair(first, second):
            return " OR ".join(f'NEAR("{a}" "{b}", {_NEAR})' for a in first.forms for b in second.forms)
