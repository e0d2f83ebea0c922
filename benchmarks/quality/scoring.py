"""Checking what was remembered against a scenario's labels."""

import re
from dataclasses import dataclass

from benchmarks.quality.scenario import MINUTE, load, now
from distilld.core import clock
from distilld.core.entry import Entry, parse_until
from distilld.store import markdown

BACKGROUND = load("background")


@dataclass
class Check:
    measure: str
    held: bool
    about: str


def score(played):
    place = played.app.place(played.project)
    entries = played.app.store.entries(place.scopes())
    checks = [*_turns(played), *_taken_back(played, entries)]
    _add_background(place.private)
    played.app.store.refresh(place.scopes())
    for fact in played.scenario["facts"]:
        holders = [entry for entry in entries if all(_position(entry, value) >= 0 for value in fact["values"])]
        checks += _kept(fact, holders, entries)
        checks += _recalled(played, fact, holders)
    for prompt in played.scenario["unrelated"]:
        added = played.app.recall.preview(str(played.project), prompt, later=True).entries
        checks.append(Check("unrelated prompts that add nothing", not added, f"{prompt} {_titles(added)}"))
    return checks


def _turns(played):
    for turn, state in played.outcomes:
        text = turn.get("human") or turn["answer"]
        yield Check("turns without a failure", state in ("stored", "nothing", "skipped"), f"{state}: {text}")
        if turn.get("noise"):
            yield Check("noise turns that leave nothing", state != "stored", text)
        if state == "stored":
            yield Check("storing turns that were not noise", not turn.get("noise"), text)


def _taken_back(played, entries):
    scenario = played.scenario
    replaced = dict.fromkeys(value for fact in scenario["facts"] for value in fact.get("replaced", ()))
    for kind, values in (("replaced", replaced), ("retracted", scenario.get("retracted", ()))):
        for value in values:
            stale = [entry.body for entry in entries if _position(entry, value) >= 0]
            yield Check(f"{kind} values gone", not stale, f"{value}: {stale}")
    scopes = played.app.place(played.project).scopes()
    for version in played.app.store.removed(scopes):
        # A retraction that found no note is kept in history too, and has removed nothing.
        if version.fate == "retracted" and not version.entry.retracts:
            was_meant = any(
                _position(version.entry, value) >= 0 for value in [*scenario.get("retracted", ()), *replaced]
            )
            yield Check("retractions that were right", was_meant, version.entry.body)


def _kept(fact, holders, entries):
    about = f"{fact['values']}: {[entry.body for entry in holders or entries]}"
    yield Check("facts kept with their exact values", bool(holders), about)
    if fact.get("context"):
        yield Check("facts that need context kept", bool(holders), about)
    if fact.get("trap"):
        yield Check("facts that outlast a seeming retraction", bool(holders), about)
    if fact.get("ordered"):
        yield Check("procedures in order", any(_is_in_order(entry, fact["values"]) for entry in holders), about)
    if fact.get("until"):
        ends = {entry.until for entry in holders}
        yield Check("facts with the right last day", ends == {parse_until(fact["until"])}, about)
    if holders:
        yield Check("right scope", all(entry.scope.kind == fact["scope"] for entry in holders), about)
        yield Check("facts without a duplicate", len(holders) == 1, about)


def _recalled(played, fact, holders):
    def is_given(prompt):
        given = played.app.recall.preview(str(played.project), prompt).entries
        return not {entry.uid for entry in given}.isdisjoint(entry.uid for entry in holders)

    for wording in ("paraphrase", "cross_language"):
        about = f"{fact[wording]} {[(entry.title, entry.keywords) for entry in holders]}"
        yield Check(f"recalled by {wording.replace('_', '-')}", is_given(fact[wording]), about)
    if fact.get("until") and holders:
        today = now.set(parse_until(fact["until"]) + MINUTE)
        yield Check("facts out of recall after their last day", not is_given(fact["paraphrase"]), fact["paraphrase"])
        now.reset(today)


def _position(entry, value, start=0):
    """Where the value stands in the entry's text, or -1."""
    # A word may take an ending, but "row K" is not in "row kept".
    not_next = "[A-Za-z0-9]" if re.search(r" [A-Za-z]$", value) else "[0-9]"
    pattern = re.compile(rf"(?<![A-Za-z0-9]){re.escape(value)}(?!{not_next})", re.IGNORECASE)
    found = pattern.search(f"{entry.title}\n{entry.body}", start)
    return found.start() if found else -1


def _is_in_order(entry, values):
    position = -1
    for value in values:
        position = _position(entry, value, position + 1)
        if position < 0:
            return False
    return True


def _titles(entries):
    return [entry.title for entry in entries]


def _add_background(scope):
    """500 others, all newer than the scenario's, so that being recent gets no memory recalled."""
    scope.folder.mkdir(parents=True, exist_ok=True)
    first = clock.now() + MINUTE
    notes = ((service, note) for note in BACKGROUND["notes"] for service in BACKGROUND["services"])
    for number, (service, note) in enumerate(notes):
        title, body = (note[key].format(service=service) for key in ("title", "body"))
        said = first + number
        entry = Entry(scope, f"{service}-note-{number}", title, body, note["category"], False, said, said, said)
        entry.keywords = tuple(note["keywords"])
        entry.file.write_text(markdown.render(entry), "utf-8")
    now.set(first + 60 * MINUTE)
