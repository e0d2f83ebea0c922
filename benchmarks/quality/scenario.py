"""Playing one scenario through distilld: a turn at a time as the daemon would, or all at once if it is `packed`."""

import asyncio
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from distilld.app import App
from distilld.core import clock
from distilld.pipeline.selection import Selection
from testbed.logs import Log

DATA = Path(__file__).parent / "data"
START = clock.parse("2026-03-02T12:00:00")
MINUTE = 60_000
# Each scenario has its own time, so that its requests are the same on every run. `clock.now` is made to read it.
now = ContextVar("now", default=START)


@dataclass
class Played:
    scenario: dict
    app: App
    project: Path
    # Each turn as the scenario has it, with the state in which it ended.
    outcomes: list = field(default_factory=list)
    calls: list = field(default_factory=list)


def load(name):
    return yaml.load((DATA / f"{name}.yaml").read_text("utf-8"), yaml.CSafeLoader)


async def play(scenario, folder, settings, newest_first=False):
    project = folder / "project"
    (project / ".git").mkdir(parents=True)
    played = Played(scenario, App(folder / "dsh", settings), project)
    sessions = list(enumerate(scenario["sessions"]))
    latest = START
    for day, turns in reversed(sessions) if newest_first else sessions:
        log = Log(played.app.home.sessions, project, f"session-{day}")
        request = ""
        for number, turn in enumerate(turns):
            now.set(START + day * clock.DAY + number * MINUTE)
            request = turn.get("human", request)
            await asyncio.to_thread(_take_turn, played, log, turn, request)
            latest = max(latest, now.get())
            now.set(latest)
            if not _waits_for_next(scenario, turns, number):
                await _distill(played.app, log)
        states = {outcome.turn: outcome.state for outcome in played.app.journal.outcomes(session=log.session)}
        played.outcomes += [(turn, states.get(number)) for number, turn in enumerate(turns, 1)]
    played.calls = [event["data"] for event in played.app.events.read() if event["type"] == "memory/distill-call"]
    return played


def _waits_for_next(scenario, turns, number):
    """Whether the daemon would send this turn together with the one after it."""
    if number + 1 == len(turns):
        return False
    is_background_run = "from" in turns[number] and "from" in turns[number + 1]
    return scenario.get("packed") or "end" in turns[number] or is_background_run


def _take_turn(played, log, turn, request):
    """`request` is the last thing that the human asked for."""
    calls = (tool.partition(": ") for tool in turn.get("tools", ()))
    tools = [(name, {"command": subject}, "") for name, _, subject in calls]
    for note in turn.get("saves", ()):
        place = played.app.place(played.project)
        played.app.memories.save(place, note["title"], note["text"], by_agent=True, session=log.session)
        tools.append(("memory_save", {"title": note["title"], "content": note["text"]}, "Saved."))
    answer = turn.get("answer") or ""
    options = {"tools": tools, "at": now.get(), "reason": turn.get("end", "completed")}
    match turn.get("from"):
        case "subagent":
            log.subagent_result("child", turn["notice"], answer, **options)
        case "goal":
            log.goal_round(request, answer, **options)
        case _:
            log.turn(turn["human"], answer, **options)


async def _distill(app, log):
    replay = await asyncio.to_thread(app.replay)
    estimate = await asyncio.to_thread(replay.estimate, Selection([log.path]))
    await replay.run(estimate, 10**9)
