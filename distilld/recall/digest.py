"""The message that opens a session: the few memories that matter whole, and a map of the rest."""

from collections.abc import Iterable
from dataclasses import dataclass

from distilld.core.entry import Entry
from distilld.core.text import counted
from distilld.recall import relevance, standing, wording
from distilld.recall.claims import importance, is_rule
from distilld.recall.draft import Draft, least_size
from distilld.recall.view import LONG_CHARS, View
from distilld.store.recallable import Heading

# However many rules there are, the likely matches can have this share of the room.
_MATCH_SHARE = 0.45
# The map's least share beside weaker matches, and beside notes that have nothing to do with the prompt.
_LEAST_MAP_SHARE = 0.06
_MAP_SHARE = 0.3
_LOCAL_NOTES = 50
_USUAL_TITLE_CHARS = 30
_REMARK_CHARS = 20
_LEAST_FOR_GUIDANCE = 1000

_MAP = "Other memories, by title:"
_GUIDANCE = {
    "conservative": "Call memory_save only when the user asks you to remember something.",
    "balanced": "Call memory_save when the user asks you to remember something or corrects a note.",
    "proactive": "Call memory_save, unasked, for each lasting preference, decision or lesson that you learn.",
}


@dataclass
class Digest:
    text: str
    whole: list[Entry]
    # Those that the session called for. Filling spare room is no use, or the same entries would never be evicted.
    used: list[Entry]


def compose(view: View, budget: int, proactivity: str, last_session: str) -> Digest:
    draft = Draft(view, budget)
    total = view.count()
    closing = []
    if budget >= _LEAST_FOR_GUIDANCE:
        closing = list(filter(None, [last_session, view.wording.with_tools(_GUIDANCE[proactivity])]))
    # With the longest that the footer can be.
    kept_back = sum(len(line) + 1 for line in [_footer(view, total + 2), *closing])
    if kept_back > draft.room:
        return Digest("", [], [])
    draft.room -= kept_back
    used, candidates = _add_notes(view, draft, total)
    more = _add_map(view, draft, candidates, total)
    draft.room += kept_back
    draft.add_lines("", [_footer(view, more), *closing])
    return Digest(draft.text(), draft.entries, used)


def _add_notes(view: View, draft: Draft, total: int) -> tuple[list[Entry], list[Entry]]:
    """Returns those that the session called for, and all that had a claim."""
    room = draft.room
    ranking = relevance.for_task(view)
    rules = standing.find(view, room, draft.wants)
    background = [*view.entries.in_folders(view.folders, _LOCAL_NOTES), *rules.other_habits]
    for_rules = len(wording.INSTRUCTIONS) + sum(least_size(entry) + _REMARK_CHARS for entry in rules.first)

    _add_likely(view, draft, ranking.likely, leaving=min(for_rules, int(room * (1 - _MATCH_SHARE))))
    draft.fill([*rules.first, *ranking.likely])
    used = list(draft.entries)
    draft.fill(ranking.possible, leaving=int(room * _LEAST_MAP_SHARE))
    draft.fill(background, leaving=int(room * _MAP_SHARE))
    _use_spare_room(view, draft, ranking.remote, total)
    long_rules = filter(is_rule, view.long_notes)
    return used, [*ranking.likely, *rules.first, *ranking.possible, *background, *long_rules, *ranking.remote]


def _footer(view: View, more: int) -> str:
    count = f"{counted(more, 'more memory', 'more memories')}; " if more > 0 else ""
    return view.wording.with_tools(f"{count}memory_search finds any memory, and memory_read opens one by title or id.")


def _add_likely(view: View, draft: Draft, likely: list[Entry], leaving: int) -> None:
    best = next(filter(draft.wants, likely), None)
    if best is None or draft.add(best, leaving=leaving):
        draft.fill(likely, leaving=leaving)
        return
    # The best match is too long to be whole. It leaves room for the next best.
    for_others = min(sum(map(least_size, likely[1:3])), (draft.room - leaving) // 2)
    draft.add_part(best, view.step.prompt, leaving=leaving + for_others)
    draft.fill(likely, leaving=leaving)


def _use_spare_room(view: View, draft: Draft, remote: list[Entry], total: int) -> None:
    """What a map of everything would leave goes to whole notes: to all if they fit, or else to the likeliest."""
    if (total - len(draft.entries) - len(view.given.notes)) * _USUAL_TITLE_CHARS > draft.room:
        return
    rest = list(filter(draft.wants, view.entries.newest(total)))
    notes = [entry for entry in rest if entry.category != "topic"]
    if sum(map(least_size, notes)) > draft.room:
        rules = [entry for entry in notes if entry.category == "decision" or len(entry.body) > LONG_CHARS]
        notes = [*remote, *sorted(rules, key=importance, reverse=True)]
    for_map = {entry.uid: len(entry.title) + 2 for entry in rest}
    for entry in filter(draft.wants, notes):
        others = sum(for_map.values()) - for_map.get(entry.uid, 0)
        if draft.add(entry, leaving=others + 2 * len(_MAP) if others else 0):
            for_map.pop(entry.uid, None)


def _add_map(view: View, draft: Draft, first: Iterable[Entry], total: int) -> int:
    """Titles by category: those of `first`, then the newest. Returns how many memories it had no room for."""
    headings = [Heading(entry.uid, entry.slug, entry.title, entry.category) for entry in first]
    enough = len(draft.entries) + draft.room // (_USUAL_TITLE_CHARS // 2) + 1
    headings += view.entries.headings(enough)
    shown = {entry.uid for entry in draft.entries}
    shown.update(entry.uid for entry in view.given_entries)
    groups: dict[str, list[str]] = {}
    room = draft.room - len(_MAP) - 1
    is_complete = total <= enough
    for heading in headings:
        if heading.uid in shown:
            continue
        name = view.wording.name(heading.title, heading.slug)
        size = len(name) + 2 if heading.category in groups else len(f"{heading.category}s: {name}\n")
        if size > room:
            is_complete = False
            break
        room -= size
        shown.add(heading.uid)
        groups.setdefault(heading.category, []).append(name)
    if groups:
        draft.add_lines(_MAP, [f"{category}s: {'; '.join(names)}" for category, names in groups.items()])
    return 0 if is_complete else total - len(shown)
