"""How much a prompt calls for each of the notes that share words with it."""

from dataclasses import dataclass, field

from distilld.core.entry import Entry
from distilld.recall import files
from distilld.recall.view import View
from distilld.store.search import Match

_CANDIDATES = 40
# What a word of the prompt still counts for, once a note that holds it has been taken.
_FADING = 0.75
# The best few matches bring the notes that belong with them, which gain this share of their score.
_LEADERS = 3
_COMPANION_SHARE = 0.3
_COMPANIONS = 6
_NAMED_FILE_SCORE = 1.0
# Shares of the best score.
_GOOD_SHARE, _WEAK_SHARE = 0.5, 0.2

# For later prompts. These were chosen on the tuning set of `benchmarks.recall`.
_LATER_CANDIDATES, _LATER_WHOLE = 8, 3
_STRONG, _STRONG_SHARE = 0.86, 0.75
_PLAUSIBLE, _PLAUSIBLE_SHARE = 0.5, 0.5


@dataclass
class Ranking:
    """Best first."""

    likely: list[Entry] = field(default_factory=list)
    possible: list[Entry] = field(default_factory=list)
    remote: list[Entry] = field(default_factory=list)


def for_task(view: View) -> Ranking:
    """For a first prompt, where there is room to spare and a missing rule is what costs."""
    prompt = view.step.prompt
    matches = [m for m in view.matches(prompt, _CANDIDATES) if view.applies(m.entry) or is_strong(m)]
    by_uid = {match.entry.uid: match for match in matches}
    for entry in files.notes_about(view, files.named_in(prompt)[:5])[:_COMPANIONS]:
        _raise(by_uid, entry, "its file", _NAMED_FILE_SCORE)
    leaders = sorted(by_uid.values(), key=lambda match: -match.score)[:_LEADERS]
    for leader, score in [(leader.entry, leader.score) for leader in leaders]:
        for entry in _companions(view, leader):
            _raise(by_uid, entry, f"with {leader.uid}", score * _COMPANION_SHARE)
    best = max((match.score for match in by_uid.values()), default=0)
    ranking = Ranking()
    for match in _varied(list(by_uid.values())):
        if match.score >= best * _GOOD_SHARE:
            ranking.likely.append(match.entry)
        elif match.score >= best * _WEAK_SHARE:
            ranking.possible.append(match.entry)
        else:
            ranking.remote.append(match.entry)
    return ranking


def _raise(matches: dict[str, Match], entry: Entry, reason: str, amount: float) -> None:
    match = matches.setdefault(entry.uid, Match(entry, {}, 0, 0))
    if reason not in match.parts:
        match.parts[reason] = amount
        match.score += amount


def _companions(view: View, leader: Entry) -> list[Entry]:
    """Notes from the same conversation or about the same file. One that has very many says little about each."""
    groups = [view.entries.from_session(leader.session, _COMPANIONS + 1)]
    groups += [files.notes_about(view, [source]) for source in files.named_in(" ".join(leader.sources))[:2]]
    few = (entry for group in groups if len(group) <= _COMPANIONS for entry in group)
    return [entry for entry in few if entry.uid != leader.uid and view.applies(entry)]


def _varied(matches: list[Match]) -> list[Match]:
    """In an order that serves each part of a prompt, so that many notes on one part do not bury the rest."""
    left = {number: match.score for number, match in enumerate(matches)}
    holders: dict[str, list[int]] = {}
    for number, match in enumerate(matches):
        for term in match.parts:
            holders.setdefault(term, []).append(number)
    strength = dict.fromkeys(holders, 1.0)
    order = []
    while left:
        taken = max(left, key=left.__getitem__)
        del left[taken]
        order.append(matches[taken])
        for term in matches[taken].parts:
            lost = strength[term] * (1 - _FADING)
            strength[term] -= lost
            for number in holders[term]:
                if number in left:
                    left[number] -= matches[number].parts[term] * lost
    return order


def is_strong(match: Match) -> bool:
    """One shared word, however rare, is often chance, unless it is all that the prompt says."""
    rarest = max(match.parts.values())
    return match.score - rarest / 2 + match.coverage / 2 >= _STRONG


def for_later_prompt(view: View) -> Ranking:
    """Adding text to every prompt does harm, so here a note must earn its place."""
    matches = view.matches(view.step.prompt, _LATER_CANDIDATES)
    ranking = Ranking()
    for match in matches:
        share = match.score / matches[0].score
        if is_strong(match) and share >= _STRONG_SHARE and len(ranking.likely) < _LATER_WHOLE:
            ranking.likely.append(match.entry)
        elif match.score >= _PLAUSIBLE and share >= _PLAUSIBLE_SHARE and view.applies(match.entry):
            ranking.possible.append(match.entry)
    return ranking
