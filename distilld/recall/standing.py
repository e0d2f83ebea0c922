"""The notes that hold whatever the task is."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from distilld.core.entry import Entry
from distilld.recall.draft import least_size
from distilld.recall.view import View

_SHORTEST_NOTE = 60
_LONGEST_RULE = 500
_HABIT_SHARE = 0.2
_RULE_WORDS = (
    *("never", "always", "must", "should", "do not", "don't", "don’t", "only", "avoid", "prefer"),
    *("不要", "不准", "不得", "不许", "不能", "禁止", "严禁", "必须", "务必", "一律", "永远", "只能"),
)
_RULE_WORD = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(_RULE_WORDS)})")


@dataclass
class Standing:
    # A person's rules, the user's preferences, and a share of the habits: matches leave room for these.
    first: list[Entry]
    # A person's other notes and the project's preferences, beyond that share.
    other_habits: list[Entry]


def find(view: View, room: int, is_wanted: Callable[[Entry], bool]) -> Standing:
    enough = room // _SHORTEST_NOTE
    written = list(filter(is_wanted, _written_by_people(view, enough)))
    short = [entry for entry in written if len(entry.body) <= _LONGEST_RULE]
    preferences = [entry for entry in view.entries.preferences(enough) if view.applies(entry) and is_wanted(entry)]
    rules = _by_uid(
        filter(reads_as_rule, short),
        (entry for entry in preferences if entry.manual),
        (entry for entry in preferences if entry.scope.kind == "user"),
    )
    stated_first = sorted(preferences, key=lambda entry: not entry.quoted)
    habits = _by_uid(short, filter(reads_as_rule, written), stated_first)
    standing = Standing(list(rules.values()), [])
    habit_room = room * _HABIT_SHARE
    for habit in (entry for uid, entry in habits.items() if uid not in rules):
        if least_size(habit) <= habit_room:
            standing.first.append(habit)
            habit_room -= least_size(habit)
        else:
            standing.other_habits.append(habit)
    return standing


def _written_by_people(view: View, enough: int) -> list[Entry]:
    newest = view.entries.written_by_people(enough)
    if len(newest) < enough:
        return newest
    # An old rule counts for more than any number of newer notes.
    return newest + view.entries.written_by_people(enough, saying=_RULE_WORDS)


def reads_as_rule(entry: Entry) -> bool:
    return entry.category == "preference" or _RULE_WORD.search(f"{entry.title} {entry.body}") is not None


def _by_uid(*groups: Iterable[Entry]) -> dict[str, Entry]:
    return {entry.uid: entry for group in groups for entry in group}
