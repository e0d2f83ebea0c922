"""Playing one scenario through distilld, a turn at a time as the daemon would, and scoring what it remembers."""

import asyncio
import re
from pathlib import Path

import yaml

from distilld.app import App
from distilld.core import clock
from distilld.core.entry import Entry
from distilld.dsh.step import Step
from distilld.pipeline import replay
from distilld.pipeline.survey import Selection, Survey
from distilld.recall.digest import recall
from distilld.store import markdown
from testbed.logs import Log

DATA = Path(__file__).parent / "data"
START = clock.parse("2026-03-02T12:00:00Z")


def load(name):
    return yaml.load((DATA / f"{name}.yaml").read_text("utf-8"), yaml.CSafeLoader)


def holds(entry, value):
    return re.search(rf"(?<![A-Za-z0-9]){re.escape(value)}(?![0-9])", f"{entry.title}\n{entry.body}", re.IGNORECASE)


async def play(scenario, folder, settings):
    """Returns (measure, whether it held, what it was about) for each check."""
    project = folder / "project"
    (project / ".git").mkdir(parents=True)
    app = App(folder / "dsh", settings | {"max_entries": 1000})
    checks = []
    for day, turns in enumerate(scenario["sessions"]):
        log = Log(app.home.sessions, project, f"session-{day}")
        for number, turn in enumerate(turns):
            calls = (tool.partition(": ") for tool in turn.get("tools", ()))
            tools = [(name, {"command": subject}, "") for name, _, subject in calls]
            log.turn(turn["human"], turn["answer"], tools=tools, at=START + day * clock.DAY + number * 60_000)
            replay.queue(app, Survey(app, Selection([log.path])))
            report = await replay.distill_chosen(app, 10**9)
            checks.append(("turns without a failure", not report["reasons"], str(report["reasons"])))
            if turn.get("noise"):
                checks.append(("noise turns that leave nothing", not report["stored"], turn["human"]))
            checks += [("storing turns that were not noise", not turn.get("noise"), turn["human"])] * report["stored"]
    return checks + await asyncio.to_thread(lambda: list(_score(scenario, app, project)))


def _score(scenario, app, project):
    place = app.place(project)
    entries = app.store.entries(place.scopes())
    _add_background(place.private)
    for fact in scenario["facts"]:
        holders = [entry for entry in entries if all(holds(entry, value) for value in fact["values"])]
        about = f"{fact['values']}: {[entry.body for entry in holders or entries]}"
        yield "facts kept with their exact values", bool(holders), about
        for value in fact.get("replaced", ()):
            stale = [entry.body for entry in entries if holds(entry, value)]
            yield "replaced values gone", not stale, f"{value}: {stale}"
        if holders:
            yield "right scope", all(entry.scope.kind == fact["scope"] for entry in holders), about
            yield "facts without a duplicate", len(holders) == 1, about
        for wording in ("paraphrase", "cross_language"):
            given = recall(app, str(project), Step(prompt=fact[wording])).entries
            found = any(entry in given for entry in holders)
            yield (
                f"recalled by {wording.replace('_', '-')}",
                found,
                f"{fact[wording]} {[(e.title, e.keywords) for e in holders]}",
            )
    later = {recall(app, str(project), Step()).project_mark}
    for prompt in scenario["unrelated"]:
        added = recall(app, str(project), Step(prompt=prompt, digests=later)).entries
        yield "unrelated prompts that add nothing", not added, f"{prompt} {[entry.title for entry in added]}"


def _add_background(scope):
    """500 others, all newer than the scenario's, so that being recent gets no memory recalled."""
    scope.folder.mkdir(parents=True, exist_ok=True)
    notes = ((service, note) for note in BACKGROUND["notes"] for service in BACKGROUND["services"])
    for number, (service, note) in enumerate(notes):
        title, body = (note[key].format(service=service) for key in ("title", "body"))
        said = START + 30 * clock.DAY + number
        entry = Entry(
            scope,
            f"{service}-note-{number}",
            title,
            body,
            note["category"],
            False,
            said,
            said,
            said,
            tuple(note["keywords"]),
        )
        entry.file.write_text(markdown.render(entry), "utf-8")


BACKGROUND = load("background")
