"""Searching and reading past sessions."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from distilld.core import clock, system
from distilld.core.errors import Refused
from distilld.core.text import counted, one_line, printable
from distilld.fronts.cli.options import Json, Project, open_app
from distilld.fronts.cli.output import say, say_json

if TYPE_CHECKING:
    from distilld.sessions.found import PastTurn, SessionHit

commands = typer.Typer()


@commands.command()
def sessions(
    query: Annotated[list[str] | None, typer.Argument(help="Words or a question. Dates count too.")] = None,
    since: Annotated[str, typer.Option(help='Only turns since a date, 7d or "last week".')] = "",
    file: Annotated[str, typer.Option(metavar="PATH", help="Only turns that worked on this file or folder.")] = "",
    all_projects: Annotated[bool, typer.Option("--all-projects", "--everywhere", help="Not only this one.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="The most sessions to show.")] = 10,
    read: Annotated[str, typer.Option(metavar="ID", help="Read this session instead of searching.")] = "",
    turn: Annotated[int | None, typer.Option(help="With --read: this turn of the session, not its last.")] = None,
    around: Annotated[int, typer.Option(min=0, help="With --read: so many turns before and after.")] = 1,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Search past sessions, best first. Without a query, list the latest.

    Example: distilld sessions flaky checkout test --since 14d
    """
    _check_reading(read, turn, is_search=any([query, since, file]))
    app, _ = open_app(project)
    if read:
        _show_turns(app.sessions.read(read, number=turn, around=around), as_json)
        return
    from distilld.sessions.query import start_of

    cwd = None if all_projects else project or Path.cwd()
    start = start_of(since) if since else 0
    hits = app.sessions.search(" ".join(query or ()), cwd=cwd, limit=limit, since=start, file=file)
    if as_json:
        say_json([hit.as_json() for hit in hits])
    elif hits:
        _show_hits(hits, with_project=all_projects)
    elif all_projects:
        print("No session found.", file=sys.stderr)
    else:
        print("No session found in this project; --all-projects looks in the others.", file=sys.stderr)


def _check_reading(read: str, turn: int | None, *, is_search: bool) -> None:
    if read and is_search:
        raise Refused("--read shows a session as it is; leave out the query, --since and --file")
    if turn is not None and not read:
        raise Refused("--turn needs --read, to say of which session")


def _show_hits(hits: list["SessionHit"], *, with_project: bool) -> None:
    for hit in hits:
        facts = [_minute(hit.ended), hit.short_session, counted(hit.turn_count, "turn")]
        if with_project:
            facts.append(hit.project or "no project")
        typer.echo(f"{typer.style(printable('  '.join(facts)), bold=True)}  {one_line(hit.opening, 80)}")
        for turn in hit.turns:
            typer.echo(f"  {typer.style(f'{turn.number:>3}', dim=True)}  {_highlighted(turn.excerpt, turn.marks)}")
        say()
    best = hits[0].turns[0]
    command = system.shell_line(["distilld", "sessions", "--read", best.short_session, "--turn", str(best.number)])
    print(printable(f"To read a turn with its neighbours: {command}"), file=sys.stderr)


def _highlighted(text: str, marks: Iterable[tuple[int, int]]) -> str:
    """In a pipe, `echo` takes the colours out."""
    pieces = []
    position = 0
    for start, end in marks:
        pieces += [text[position:start], typer.style(text[start:end], fg="yellow", bold=True)]
        position = end
    return "".join(pieces) + text[position:]


def _show_turns(turns: list["PastTurn"], as_json: bool) -> None:
    if as_json:
        say_json([turn.as_json() for turn in turns])
        return
    for turn in turns:
        heading = f"Turn {turn.number} of {turn.short_session}, {_minute(turn.ended)}"
        if turn.reason != "completed":
            heading += f" ({turn.reason})"
        typer.secho(printable(heading), bold=True)
        _show_part("You", turn.human.splitlines())
        _show_part("Ran", turn.commands)
        _show_part("Files", turn.files)
        _show_part("Errors", turn.errors)
        _show_part("Agent", turn.answer.splitlines())
        say()


def _show_part(label: str, lines: list[str]) -> None:
    for line in lines:
        typer.echo(f"{typer.style(f'{label:>7}', dim=True)}  {line}")
        label = ""


def _minute(moment: int) -> str:
    return clock.second(moment)[:-3]
