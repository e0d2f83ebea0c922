"""Seeing what the daemon did, and why."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from distilld.core import clock, directories
from distilld.core.errors import Refused
from distilld.core.outcome import PURGED, State
from distilld.core.text import counted, one_line
from distilld.fronts.cli import events
from distilld.fronts.cli.daemon import conclude, start_logging
from distilld.fronts.cli.history import say_versions
from distilld.fronts.cli.numbers import at_least
from distilld.fronts.cli.options import Json, Kind, Project, Slug, open_app
from distilld.fronts.cli.output import say, say_json, table, warn

if TYPE_CHECKING:
    from distilld.app import App

_UUID = re.compile(r"(?:session-)?([0-9a-f]{8})[0-9a-f-]*")
# The slug of a title that has no Latin words.
_HASH = re.compile("[0-9a-f]{12}")
_OPENING_CHARS = 60

commands = typer.Typer()
commands.add_typer(events.commands)
Session = Annotated[str | None, typer.Option(help="Only this session. The start of its id is enough.")]


@commands.command()
def status(project: Project = None, as_json: Json = False) -> None:
    """Show the daemon, routes, turns, tokens and faults."""
    app, place = open_app(project)
    report = app.status.report(place)
    if as_json:
        say_json(report)
    else:
        table(("", ""), _status_rows(report))


def _status_rows(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    tokens = report["tokens"]
    memories = report["memories"]
    error = report["last_error"]
    yield "Daemon", _daemon_line(report["daemon"], report["switched_off"])
    for route in report["routes"]:
        yield "Route", _route_line(route)
    yield "Turns", ", ".join(f"{number:,} {state}" for state, number in report["turns"].items())
    for reason in report["reasons"]:
        yield "", f"{reason['turns']:,} {reason['state']}: {reason['reason']}"
    yield (
        "Tokens today",
        f"{tokens['tokens']:,} in {counted(tokens['calls'], 'call')}, {tokens['cached']:,} cached; "
        f"{tokens['budgeted']:,} of the daily {tokens['budget']:,}",
    )
    yield "Memories", f"{memories['user']:,} about you, {memories['project']:,} for {report['project'] or 'no project'}"
    if report["hint"]:
        yield "", report["hint"]["text"]
    if error:
        ending = " (no turn waits now)" if error["is_over"] else ""
        yield "Last error", f"{clock.second(clock.parse(error['time']))} {error['message']}{ending}"
    if report["old_logs"]:
        yield "Old logs", f"{report['old_logs']:,} from before the first start; `distilld --replay` distils them"
    for problem in report["problems"]:
        yield "Problem", problem


def _daemon_line(daemon: dict[str, Any], switched_off: str | None) -> str:
    if daemon["running"]:
        parts = [f"running (pid {daemon.get('pid', 'unknown')})"]
    else:
        parts = ["not running", "`distilld doctor` says why"]
    if daemon.get("overrides"):
        parts.append(f"started with {', '.join(daemon['overrides'].values())}")
    if switched_off:
        parts.append(f"{switched_off} is off")
    return "; ".join(parts)


def _route_line(route: dict[str, str]) -> str:
    if route["problem"]:
        return route["problem"]
    way = "through DSH" if route["via"] == "dsh" else route["base_url"] or "nothing is sent"
    line = f"{route['provider']}, {route['model']}: {way}"
    return f"{line} ({route['note']})" if route["note"] else line


@commands.command()
def turns(
    session: Session = None,
    state: Annotated[State | None, typer.Option()] = None,
    project: Project = None,
    limit: Annotated[int, typer.Option(callback=at_least(1), help="How many.")] = 30,
    as_json: Json = False,
) -> None:
    """List recent turns and what became of each.

    They are every project's, or with -C one project's.

    Example: distilld turns --state failed
    """
    app, place = open_app(project)
    found = app.activity.turns(limit, session=session, state=state, place=place if project else None)[::-1]
    if as_json:
        say_json(found)
        return
    if session or state or project:
        _turn_table(app, found, "No turn matches.")
    else:
        _turn_table(
            app, found, "No turns yet. Those from before the daemon's first start are left to `distilld --replay`."
        )
    if not app.status.daemon()["running"]:
        warn("the daemon is not running, so later turns are not listed; see `distilld doctor`")


def _turn_table(app: "App", turns: Iterable[dict[str, Any]], empty: str) -> None:
    headers = ("Ended", "Project", "Session", "Turn", "Outcome", "Detail", "Opening words")
    table(headers, (_turn_row(turn, _memories(app, turn)) for turn in turns), empty)


def _memories(app: "App", turn: dict[str, Any]) -> str:
    """Their slugs, each with its title if it says nothing by itself."""
    entries = app.browsing.by_slugs(turn["project"], list(filter(_HASH.fullmatch, turn["slugs"])))
    titled = {slug: f"{slug} ({entry.title})" for slug, entry in entries.items() if entry}
    return ", ".join(titled.get(slug, slug) for slug in turn["slugs"])


def _turn_row(turn: dict[str, Any], memories: str) -> list[object]:
    uuid = _UUID.fullmatch(turn["session"])
    return [
        clock.second(clock.parse(turn["ended"])),
        directories.pure(turn["project"]).name if turn["project"] else "",
        uuid[1] if uuid and sys.stdout.isatty() else turn["session"],
        turn["turn"],
        turn["state"],
        _detail(turn, memories),
        one_line(turn["opening"], _OPENING_CHARS),
    ]


def _detail(turn: dict[str, Any], slugs: str) -> str:
    reason = turn["reason"]
    if slugs and reason == PURGED:
        return f"{slugs}; another memory from it was purged"
    if slugs and reason:
        return f"{reason}: {slugs}"
    return reason or slugs or ("nothing worth keeping" if turn["state"] == "nothing" else "")


@commands.command()
def retry(
    session: Annotated[str | None, typer.Argument(help="With TURN: only that turn, whatever became of it.")] = None,
    turn: Annotated[int | None, typer.Argument(help="Its number, as `turns` shows it.")] = None,
    as_json: Json = False,
) -> None:
    """Try waiting and failed turns again now.

    The daily budget applies.

    Example: distilld retry 5c1e09ab 3
    """
    import asyncio

    if session is not None and turn is None:
        raise Refused("name the turn's number too, as `distilld turns` shows it")
    app, _ = open_app()
    named = [app.activity.turn_named(session, turn)] if session is not None and turn is not None else []
    start_logging(quiet=True)
    conclude(asyncio.run(app.replay().retry(named, redo=True)), as_json=as_json)


@commands.command()
def why(slug: Slug, kind: Kind = None, project: Project = None, as_json: Json = False) -> None:
    """Show the turns, replies and versions behind a memory.

    Example: distilld why staging-port
    """
    app, place = open_app(project)
    report = app.provenance.why(place.scopes(kind), slug)
    report["turns"] = app.activity.with_openings(report["turns"])
    if as_json:
        say_json(report)
        return
    say_versions(report["versions"])
    say()
    _turn_table(app, report["turns"], "No distilled turn is behind it.")
    for call in report["calls"]:
        say(f"\n{events.event_line(call)}")
        for line in call["reply"]:
            say(f"  {line}")
