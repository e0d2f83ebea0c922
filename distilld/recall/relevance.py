"""Which notes a prompt calls for. The figures of recall were chosen on the tuning set of `benchmarks.recall`."""

from dataclasses import dataclass, field

from distilld.core.entry import Entry
from distilld.recall import associations, files, questions
from distilld.recall.claims import Claim, copies_last, importance, totalled, without_repeats
from distilld.recall.standing import reads_as_rule
from distilld.recall.view import View
from distilld.store.scoring import Match

# For a first prompt. A share is of the best score.
_CANDIDATES = 60
_TASK_TERMS = 200
_NAMED_FILES = 5
_NAMED_FILE_SCORE = 1.0
_LEADERS = 3
_LIKELY_SCORE = 0.5
_LIKELY_SHARE = 0.5
_POSSIBLE_SHARE = 0.08

# For later prompts.
_LATER_CANDIDATES = 20
_LATER_WHOLE = 3
_STRONG_SCORE = 1.3
_STRONG_SHARE = 0.75
_PLAUSIBLE_SCORE = 0.45
_PLAUSIBLE_SHARE = 0.4
# A question is likelier than an order to be about what was settled.
_STRONG_SCORE_IF_ASKED = 0.75
_STRONG_SCORE_IF_ASKED_OF_OURS = 0.5
_BRIEF_BYTES = 120
_BRIEF_RULE_LEEWAY = 0.2


@dataclass
class Ranking:
    """Best first."""

    likely: list[Entry] = field(default_factory=list)
    possible: list[Entry] = field(default_factory=list)
    remote: list[Entry] = field(default_factory=list)


def for_task(view: View) -> Ranking:
    """For a first prompt, where there is room to spare and a missing rule is what costs."""
    prompt = view.step.prompt
    matches = view.matches(prompt, _CANDIDATES, _TASK_TERMS)
    strong = _strong(matches, prompt)
    claims = list(without_repeats(match for match in matches if view.applies(match.entry) or match in strong))
    about_files = files.notes_about(view, files.named_in(prompt)[:_NAMED_FILES])
    claims += [(entry, _NAMED_FILE_SCORE) for entry in about_files[:_NAMED_FILES]]
    if not claims:
        return Ranking()
    best_match, its_score = _leaders(claims)[0]
    # Where the prompt matches little, the conventions lead, and bring what belongs with them.
    claims += associations.conventions(view, its_score)
    claims += [claim for claim in associations.belonging_with(view, _leaders(claims)) if view.applies(claim[0])]
    # Nothing that came by association goes before the best match itself.
    ranked = sorted(totalled(claims), key=lambda claim: claim[0].uid != best_match.uid)
    _, best = ranked[0]
    for_likely = max(best * _LIKELY_SHARE, _LIKELY_SCORE)
    for_possible = best * _POSSIBLE_SHARE
    likely = [entry for entry, score in ranked if score >= for_likely]
    possible = [entry for entry, score in ranked if for_possible <= score < for_likely]
    remote = [entry for entry, score in ranked if score < for_possible]
    return Ranking(likely, copies_last(possible, after=likely), remote)


def _leaders(claims: list[Claim]) -> list[Claim]:
    return [(entry, score / importance(entry)) for entry, score in totalled(claims)[:_LEADERS]]


def for_later_prompt(view: View) -> Ranking:
    """Adding text to every prompt does harm, so here a note must earn its place."""
    matches = view.matches(view.step.prompt, _LATER_CANDIDATES)
    if not matches:
        return Ranking()
    best = matches[0].score
    strong = [match.entry for match in _strong(matches, view.step.prompt) if match.score >= best * _STRONG_SHARE]
    ranked = totalled(without_repeats(match for match in matches if view.applies(match.entry)))
    plausible = max(_PLAUSIBLE_SCORE, best * _PLAUSIBLE_SHARE)
    return Ranking(strong[:_LATER_WHOLE], [entry for entry, score in ranked if score >= plausible])


def _strong(matches: list[Match], prompt: str) -> list[Match]:
    if questions.asks_about_the_project(prompt):
        least = _STRONG_SCORE_IF_ASKED_OF_OURS if questions.speaks_of_ours(prompt) else _STRONG_SCORE_IF_ASKED
        # A question may name its subject in one word, which no other note has.
        return [match for match in matches if _strength(match) + match.lead / 2 >= least]
    return [match for match in matches if _strength(match) >= _STRONG_SCORE]


def _strength(match: Match) -> float:
    """One shared word, however rare, is often chance, unless it is most of what the prompt says."""
    return match.score - max(match.parts.values()) / 4 + match.coverage / 2 + _leeway(match.entry)


def _leeway(entry: Entry) -> float:
    """A rule of a few words costs no more than its title would, and the prompt may be about to break it."""
    return _BRIEF_RULE_LEEWAY if len(entry.body.encode()) <= _BRIEF_BYTES and reads_as_rule(entry) else 0
