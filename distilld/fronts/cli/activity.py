"""Seeing what the daemon did, and why."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from distilld.core import clock
from distilld.core.errors import Refused
from distilld.core.text import counted, one_line
from distilld.fronts.cli.daemon import conclude, start_logging
from distilld.fronts.cli.memories import say_versions
from distilld.fronts.cli.options import Json, Kind, Project, Slug, open_app
from distilld.fronts.cli.output import say, say_json, table, warn

if TYPE_CHECKING:
    from distilld.events.log import Event, EventLog

commands = typer.Typer()
Session = Annotated[str | None, typer.Option(help="Only this session.")]


@commands.command()
def status(as_json: Json = False) -> None:
    """Show the daemon, routes, queue, outcomes, today's tokens and the last error."""
    from distilld.services.status import status as current_status

    report = current_status(open_app()[0])
    if as_json:
        say_json(report)
    else:
        table(("", ""), _status_rows(report))


def _status_rows(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    daemon, tokens, memories = report["daemon"], report["tokens"], report["memories"]
    running = (
        f"running (pid {daemon.get('pid', 'unknown')})"
        if daemon["running"]
        else "not running; `distilld install` starts it"
    )
    yield "Daemon", running + (f"; {report['switched_off']} is off" if report["switched_off"] else "")
    for route in report["routes"]:
        yield (
            "Route",
            route["problem"] or f"{route['provider']}, {route['model']}: {route['base_url'] or 'nothing is sent'}",
        )
    yield "Turns", ", ".join(f"{number:,} {state}" for state, number in report["turns"].items())
    for reason in report["reasons"]:
        yield "", f"{reason['turns']:,} {reason['state']}: {reason['reason']}"
    yield (
        "Tokens today",
        f"{tokens['tokens']:,} in {counted(tokens['calls'], 'call')}, {tokens['cached']:,} cached; "
        f"{tokens['budgeted']:,} of the daily {tokens['budget']:,}",
    )
    yield "Memories", f"{memories['user']:,} about you, {memories['project']:,} for {report['project'] or 'no project'}"
    if error := report["last_error"]:
        yield "Last error", f"{clock.second(clock.parse(error['time']))} {error['message']}"
    if report["old_logs"]:
        yield "Old logs", f"{report['old_logs']:,} from before the first start; `distilld --replay` distils them"
    for problem in report["problems"]:
        yield "Problem", problem


@commands.command()
def turns(
    session: Session = None,
    state: Annotated[
        Literal["queued", "waiting", "failed", "stored", "nothing", "skipped"] | None, typer.Option()
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=1 << 40)] = 30,
    as_json: Json = False,
) -> None:
    """List recent turns and what became of each.

    Example: distilld turns --state failed
    """
    from distilld.core import files

    app, _ = open_app()
    found = [outcome.describe() for outcome in reversed(app.journal.outcomes(limit, session=session, state=state))]
    if as_json:
        say_json(found)
        return
    _turn_table(found, "No turns yet. Those from before the daemon's first start are left to `distilld --replay`.")
    if not files.is_locked(app.home.daemon_lock):
        warn("the daemon is not running, so later turns are not listed; see `distilld doctor`")


def _turn_table(outcomes: Iterable[dict[str, Any]], empty: str = "") -> None:
    rows = (
        (
            clock.second(clock.parse(turn["ended"])),
            (turn["project"] or "").rpartition("/")[2],
            turn["session"],
            turn["turn"],
            turn["state"],
            ": ".join(filter(None, [turn["reason"], ", ".join(turn["slugs"])]))
            or ("nothing worth keeping" if turn["state"] == "nothing" else ""),
        )
        for turn in outcomes
    )
    table(("Ended", "Project", "Session", "Turn", "Outcome", "Detail"), rows, empty)


@commands.command()
def retry(as_json: Json = False) -> None:
    """Try waiting and failed turns again now, within the daily budget."""
    import asyncio

    from distilld.pipeline import replay

    start_logging(quiet=True)
    conclude(asyncio.run(replay.retry(open_app()[0])), as_json=as_json)


@commands.command()
def why(slug: Slug, kind: Kind = None, project: Project = None, as_json: Json = False) -> None:
    """Show the turns and model calls behind a memory, and how each version differs.

    Example: distilld why staging-port
    """
    from distilld.services import provenance

    app, place = open_app(project)
    report = provenance.why(app, place.scopes(kind), slug)
    if as_json:
        say_json(report)
        return
    say_versions(report["versions"])
    say()
    _turn_table(report["turns"], "No distilled turn is behind it.")
    for call in report["calls"]:
        say(f"\n{_event_line(call)}\n{call['data']['output']}")


@commands.command()
def events(
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on printing events as they happen.")] = False,
    kind: Annotated[str | None, typer.Option("--type", help="Such as distilled or memory/distill-call.")] = None,
    session: Session = None,
    slug: Annotated[str | None, typer.Option(help="Only events about this entry.")] = None,
    since: Annotated[str | None, typer.Option(help="A date, or an age such as 2h.")] = None,
    until: Annotated[str | None, typer.Option(help="A date, or an age.")] = None,
    limit: Annotated[
        int | None, typer.Option("--limit", "-n", min=0, max=1 << 40, help="The last N. Default: 50; with --json, all.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Validate every payload.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """Print the event log, oldest first.

    Example: distilld events --type distilled --since 1d --follow
    """
    from distilld.core.home import Home
    from distilld.events.log import EventLog, Filter, encode

    log = EventLog(Home().events)
    if kind:
        from distilld.events.models import PAYLOADS

        types = [name.removeprefix("memory/") for name in PAYLOADS]
        if kind.removeprefix("memory/") not in types:
            raise Refused(f"--type is one of {', '.join(types)}")
    if check:
        _check(log)
        return
    wanted = Filter(kind, session, slug, *(clock.parse_past(text) if text else None for text in (since, until)))
    last, on_terminal = log.last_seq(), sys.stdout.isatty()

    def show(event: "Event") -> None:
        if as_json and not on_terminal:
            sys.stdout.buffer.write(encode(event))
        else:
            say(encode(event).decode().rstrip() if as_json else _event_line(event))

    if as_json and limit is None and wanted == Filter() and not follow and not on_terminal:
        sys.stdout.buffer.writelines(log.lines())
        return
    matching = (event for event in log.newest_first() if event["seq"] <= last and wanted(event))
    for event in reversed(list(islice(matching, 50 if limit is None and not as_json else limit))):
        show(event)
    sys.stdout.flush()
    if follow:
        import asyncio

        async def go_on() -> None:
            async for event in log.follow(last):
                if wanted(event):
                    show(event)
                    sys.stdout.flush()

        asyncio.run(go_on())


def _event_line(event: "Event") -> str:
    from distilld.events.log import slugs_of

    data = event["data"]
    if event["type"] == "memory/distill-call":
        tokens = data["usage"]["prompt_tokens"] + data["usage"]["completion_tokens"]
        detail = f"{data['purpose']} by {data['route']['model']}, {counted(tokens, 'token')}"
    else:
        detail = f"{data.get('action') or data.get('kind') or ''} {', '.join(slugs_of(event))}"
    if data.get("session"):
        detail += f" (session {data['session']}" + (f", turn {data['turn']})" if data.get("turn") else ")")
    return f"{clock.second(event['time'])}  {event['type']:<19}  {one_line(detail, 2000)}"


def _check(log: "EventLog") -> None:
    from distilld.events.models import validate_line

    total = invalid = 0
    for total, line in enumerate(log.lines(), 1):
        try:
            validate_line(line)
        except ValueError as error:
            invalid += 1
            warn(f"event {total}: {one_line(str(error), 300)}")
    say(f"{counted(total, 'event')}, {invalid:,} invalid.")
    if invalid:
        raise typer.Exit(1)
