"""`distilld events`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from distilld.core import clock
from distilld.core.text import counted, one_line
from distilld.fronts.cli.numbers import at_least
from distilld.fronts.cli.options import open_app
from distilld.fronts.cli.output import say, warn

if TYPE_CHECKING:
    from distilld.events.log import Event
    from distilld.services.event_feed import EventFeed

_DEFAULT_LIMIT = 50

commands = typer.Typer()


@commands.command()
def events(
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on printing events as they happen.")] = False,
    kind: Annotated[str | None, typer.Option("--type", help="Such as distilled or memory/distill-call.")] = None,
    session: Annotated[str | None, typer.Option(help="Only this session. The start of its id is enough.")] = None,
    slug: Annotated[str | None, typer.Option(help="Only events about this entry.")] = None,
    since: Annotated[str | None, typer.Option(help="A date, or an age such as 2h.")] = None,
    until: Annotated[str | None, typer.Option(help="A date, or an age.")] = None,
    limit: Annotated[
        int | None,
        typer.Option("--limit", "-n", callback=at_least(0), help="The last N. Default: 50; with --json, all."),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Validate every payload.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """Print the event log, oldest first.

    Example: distilld events --type distilled --since 1d --follow
    """
    from distilld.events.log import Filter

    app, _ = open_app()
    wanted = Filter(
        kind,
        app.activity.session_named(session) if session else None,
        slug,
        _moment(since),
        _moment(until),
    )
    feed = app.event_feed(wanted)
    if check:
        _report_faults(feed)
        return
    if limit is None and not as_json:
        limit = _DEFAULT_LIMIT
    is_whole_log = limit is None and wanted == Filter() and not follow
    if is_whole_log and not sys.stdout.isatty():
        # It needs no decoding.
        sys.stdout.buffer.writelines(app.events.lines())
        return
    for event in feed.so_far(limit):
        _show(event, as_json=as_json)
    sys.stdout.flush()
    if follow:
        import asyncio

        asyncio.run(_follow(feed, as_json=as_json))


def _moment(text: str | None) -> int | None:
    return clock.parse_past(text) if text else None


async def _follow(feed: "EventFeed", *, as_json: bool) -> None:
    async for event in feed.from_now_on():
        _show(event, as_json=as_json)
        sys.stdout.flush()


def _show(event: "Event", *, as_json: bool) -> None:
    from distilld.events.log import encode

    if not as_json:
        say(event_line(event))
    elif sys.stdout.isatty():
        say(encode(event).decode().rstrip())
    else:
        sys.stdout.buffer.write(encode(event))


def event_line(event: "Event") -> str:
    from distilld.events.log import slugs_of

    data = event["data"]
    if event["type"] == "memory/distill-call":
        tokens = data["usage"]["prompt_tokens"] + data["usage"]["completion_tokens"]
        detail = f"{data['purpose']} by {data['route']['model']}, {counted(tokens, 'token')}"
    else:
        detail = f"{data.get('action') or data.get('kind') or ''} {', '.join(slugs_of(event))}"
    session = (data.get("session") or "").removeprefix("session-")
    if session and data.get("turn"):
        detail += f" (session {session}, turn {data['turn']})"
    elif session:
        detail += f" (session {session})"
    return f"{clock.second(event['time'])}  {event['type']:<19}  {one_line(detail, 2000)}"


def _report_faults(feed: "EventFeed") -> None:
    total = invalid = 0
    for total, fault in enumerate(feed.faults(), 1):
        if fault:
            invalid += 1
            warn(f"event {total}: {one_line(fault, 300)}")
    say(f"{counted(total, 'event')}, {invalid:,} invalid.")
    if invalid:
        raise typer.Exit(1)
