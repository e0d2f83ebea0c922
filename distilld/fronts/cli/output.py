"""Tables on a terminal, plain text in a pipe, and JSON on request. Stored text never reaches either as markup."""

import json
import sys
from collections.abc import Iterable, Sequence

import typer

from distilld.core.errors import Refused
from distilld.core.text import one_line, printable

_CELL_CHARS = 1000


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(f"distilld: {printable(text)}", file=sys.stderr)


def say_json(value: object) -> None:
    if sys.stdout.isatty():
        say(json.dumps(value, ensure_ascii=False, indent=2))
    else:
        from pydantic_core import to_json

        sys.stdout.buffer.write(to_json(value) + b"\n")


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], empty: str = "") -> None:
    """The last column takes what room is left."""
    cells = [_cells(row) for row in rows]
    if not cells:
        if empty:
            print(empty, file=sys.stderr)
    elif sys.stdout.isatty():
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        grid = Table(
            *(Column(header, overflow="fold", no_wrap=header == "Slug") for header in headers),
            box=None,
            pad_edge=False,
            show_header=any(headers),
        )
        for row in cells:
            grid.add_row(*map(Text, row))
        Console().print(grid)
    else:
        print("\n".join(map("\t".join, cells)))


def _cells(row: Sequence[object]) -> list[str]:
    cells = list(map(str, row))
    # Most rows need no cleaning, and one check of the whole is much quicker than one of each cell.
    whole = "".join(cells)
    if whole.isprintable() and len(whole) <= _CELL_CHARS:
        return cells
    return [one_line(cell, _CELL_CHARS) for cell in cells]


def say_diff(lines: Iterable[str]) -> None:
    for line in lines:
        typer.secho(f"  {printable(line)}", fg={"+": "green", "-": "red"}.get(line[:1]))


def confirm(question: str) -> None:
    """Only a terminal is asked."""
    if _can_ask() and not typer.confirm(question, err=True):
        raise Refused("stopped; nothing was changed")


def require_consent(question: str, yes: bool) -> None:
    """For what takes memory away from someone, where nobody being there to ask is not a yes."""
    if yes:
        return
    if not _can_ask():
        raise Refused("nothing was changed; add --yes to go ahead")
    confirm(question)


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()
