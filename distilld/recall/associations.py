"""The notes that belong with a task's best matches. They need share no word with the task."""

from collections.abc import Iterable, Iterator

from distilld.core.entry import Entry
from distilld.recall import files
from distilld.recall.claims import Claim, is_rule
from distilld.recall.view import READ_OF_LONG, View

# The most that each kind gains, as a share of the score of the match that it belongs with.
_COMPANION_SHARE = 0.55
_CONVENTION_SHARE = 0.6
_KIN_SHARE = 0.7

_COMPANIONS = 5
_READ_OF_SESSION = 30
_CONVENTIONS = 8
_KIN = 30
# Sharing less than this many rare words with the best match is a weak tie, even if no note shares more.
_FULL_KINSHIP = 3.0


def belonging_with(view: View, leaders: list[Claim]) -> Iterator[Claim]:
    for leader, score in leaders:
        for entry, tie in _companions(view, leader):
            yield entry, score * _COMPANION_SHARE * tie
    _, best = leaders[0]
    for entry, tie in _kin(view, leaders):
        yield entry, best * _KIN_SHARE * tie


def conventions(view: View, best: float) -> list[Claim]:
    return [(entry, min(best, 1) * _CONVENTION_SHARE) for entry in _few_long_notes(view)]


def _companions(view: View, leader: Entry) -> Iterable[Claim]:
    """Notes from the same conversation or about the same file, each with the strength of that tie."""
    groups = [view.entries.from_session(leader.session, _READ_OF_SESSION)]
    groups += [files.notes_about(view, [source]) for source in files.named_in(" ".join(leader.sources))[:2]]
    companions = {}
    for group in sorted(groups, key=len, reverse=True):
        others = [entry for entry in group if entry.uid != leader.uid]
        # Where there are many, each tie is weaker, and those said at about the same time are taken.
        for entry in sorted(others, key=lambda entry: abs(entry.said - leader.said))[:_COMPANIONS]:
            companions[entry.uid] = entry, min(1, _COMPANIONS / len(others))
    return companions.values()


def _kin(view: View, leaders: list[Claim]) -> list[Claim]:
    """Notes that speak of the same things by name, as those on one part of a project do, each with that tie."""
    _, best = leaders[0]
    kin = view.akin([(leader, score / best) for leader, score in leaders], _KIN)
    closest = max([_FULL_KINSHIP, *(score for _, score in kin)])
    return [(entry, score / closest) for entry, score in kin]


def _few_long_notes(view: View) -> list[Entry]:
    """Where long notes are few, or long rules are, each of them bears on most tasks."""
    if len(view.long_notes) >= READ_OF_LONG:
        return []
    long = [entry for entry in view.long_notes if entry.category != "topic"]
    rules = list(filter(is_rule, long))
    return next((few for few in (long, rules) if len(few) <= _CONVENTIONS), [])
