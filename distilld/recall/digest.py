"""The message that opens a session: the few memories that matter whole, and a map of the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from distilld.core.entry import Entry
from distilld.core.text import counted
from distilld.recall import relevance, wording
from distilld.recall.draft import Draft, least_size
from distilld.recall.view import View
from distilld.store.recallable import Heading

# Shares of the room. However many rules there are, the likely matches can have the first.
_MATCH_SHARE = 0.45
_HABIT_SHARE = 0.2
# The map's least share beside weaker matches, and beside habits that have nothing to do with the prompt.
_MAP_SHARE, _FULL_MAP_SHARE = 0.06, 0.3
_SHORT_NOTE, _SHORT_TITLE = 60, 30
_LONG_NOTE = 500
_LEAST_FOR_GUIDANCE = 1000
_RULE_WORDS = (
    *("never", "always", "must", "should", "do not", "don't", "don’t", "only", "avoid", "prefer"),
    *("不要", "不准", "不得", "不许", "不能", "禁止", "严禁", "必须", "务必", "一律", "永远", "只能"),
)
_RULE_WORD = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(_RULE_WORDS)})")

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
    draft, total = Draft(view, budget), view.count()
    closing = [last_session, view.wording.with_tools(_GUIDANCE[proactivity])] if budget >= _LEAST_FOR_GUIDANCE else []
    closing = list(filter(None, closing))
    kept_back = sum(len(line) + 1 for line in [_footer(view, total + 2), *closing])
    if kept_back > draft.room:
        return Digest("", [], [])
    draft.room -= kept_back
    ranking = relevance.for_task(view)
    standing, habits = _standing(view, draft)
    local = view.entries.in_folders(view.folders, draft.room // _SHORT_NOTE)
    for_map, for_full_map = int(draft.room * _MAP_SHARE), int(draft.room * _FULL_MAP_SHARE)

    for_standing = len(wording.INSTRUCTIONS) + sum(least_size(entry) + 20 for entry in standing)
    _add_likely(view, draft, ranking.likely, leaving=min(for_standing, int(draft.room * (1 - _MATCH_SHARE))))
    draft.fill(standing)
    draft.fill(ranking.likely)
    used = list(draft.entries)
    draft.fill(ranking.possible, leaving=for_map)
    draft.fill([*local, *habits], leaving=for_full_map)
    _add_rest_if_all_fits(view, draft, total)

    left_out = [*ranking.likely, *standing, *ranking.possible, *local, *habits, *ranking.remote]
    more = _add_map(view, draft, left_out, total)
    draft.room += kept_back
    draft.add_lines("", [_footer(view, more), *closing])
    return Digest(draft.text(), draft.entries, used)


def _footer(view: View, more: int) -> str:
    count = f"{counted(more, 'more memory', 'more memories')}; " if more > 0 else ""
    return view.wording.with_tools(f"{count}memory_search finds any memory, and memory_read opens one by title or id.")


def _standing(view: View, draft: Draft) -> tuple[list[Entry], list[Entry]]:
    """What holds whatever the task: that which no match may crowd out, and the habits that have no such claim."""
    enough = draft.room // _SHORT_NOTE
    written = view.entries.written_by_people(enough)
    if len(written) >= enough:
        # An old rule counts for more than any number of newer notes.
        written += view.entries.written_by_people(enough, saying=_RULE_WORDS)
    written = list(filter(draft.wants, written))
    preferences = [entry for entry in view.entries.preferences(enough) if view.applies(entry) and draft.wants(entry)]
    short = [entry for entry in written if len(entry.body) <= _LONG_NOTE]
    rules = list(filter(_reads_as_rule, short))
    rules += sorted(filter(_is_protected, preferences), key=lambda entry: not entry.manual)
    others = [*short, *filter(_reads_as_rule, written), *sorted(preferences, key=lambda entry: not entry.quoted)]
    standing = {entry.uid: entry for entry in rules}
    habits, room = [], draft.room * _HABIT_SHARE
    for entry in {entry.uid: entry for entry in others if entry.uid not in standing}.values():
        if least_size(entry) <= room:
            standing[entry.uid] = entry
            room -= least_size(entry)
        else:
            habits.append(entry)
    return list(standing.values()), habits


def _reads_as_rule(entry: Entry) -> bool:
    return entry.category == "preference" or _RULE_WORD.search(f"{entry.title} {entry.body}") is not None


def _is_protected(preference: Entry) -> bool:
    return preference.manual or preference.scope.kind == "user"


def _add_likely(view: View, draft: Draft, likely: list[Entry], leaving: int) -> None:
    best = next(filter(draft.wants, likely), None)
    if best is None or draft.add(best, leaving=leaving):
        draft.fill(likely, leaving=leaving)
        return
    # The best match is too long to be whole. It leaves room for the next best.
    for_others = min(sum(map(least_size, likely[1:3])), (draft.room - leaving) // 2)
    draft.add_part(best, view.step.prompt, leaving=leaving + for_others)
    draft.fill(likely, leaving=leaving)


def _add_rest_if_all_fits(view: View, draft: Draft, total: int) -> None:
    """A small memory needs no map, but for its topics."""
    if (total - len(draft.entries) - len(view.given.notes)) * _SHORT_TITLE > draft.room:
        return
    rest = list(filter(draft.wants, view.entries.newest(total)))
    notes = [entry for entry in rest if entry.category != "topic"]
    if sum(map(least_size, notes)) <= draft.room:
        draft.fill(notes, leaving=sum(len(entry.title) + len(_MAP) for entry in rest if entry.category == "topic"))


def _add_map(view: View, draft: Draft, first: Iterable[Entry], total: int) -> int:
    """Titles by category: those of `first`, then the newest. Returns how many memories it had no room for."""
    headings = [Heading(entry.uid, entry.slug, entry.title, entry.category) for entry in first]
    enough = len(draft.entries) + draft.room // (_SHORT_TITLE // 2) + 1
    headings += view.entries.headings(enough)
    shown = {entry.uid for entry in draft.entries}
    shown.update(entry.uid for entry in view.given_entries)
    groups: dict[str, list[str]] = {}
    room, is_complete = draft.room - len(_MAP) - 1, total <= enough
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
