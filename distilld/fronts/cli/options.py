"""Options that several commands share, and what they select."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from distilld.core import directories
from distilld.core.errors import NotFound, Refused
from distilld.core.text import printable

if TYPE_CHECKING:
    from distilld.app import App
    from distilld.core.scope import Place


def expanded(path: Path | None) -> Path | None:
    """The shell leaves the ~ of `--project=~/shop` as it is."""
    return path and Path(os.path.expanduser(path))


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be done, and change nothing.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
Slug = Annotated[str, typer.Argument(help="The entry's name, as `list` shows it.", show_default=False)]
Project = Annotated[Path | None, typer.Option("--project", "-C", callback=expanded, help="Act as in this directory.")]
Kind = Annotated[Literal["user", "project"] | None, typer.Option("--scope", help="Only this scope.")]
Category = Annotated[Literal["fact", "decision", "lesson", "preference", "topic"] | None, typer.Option()]
Everywhere = Annotated[bool, typer.Option("--everywhere", help="Every project, not only this one.")]


def open_app(project: Path | None = None, *, dry_run: bool = False) -> "tuple[App, Place]":
    from distilld.app import App

    if "\ufffd" in printable(str((project or Path()).absolute())):
        raise Refused("the name of this directory is not printable UTF-8 text")
    app = App(dry_run=dry_run)
    place = app.place(project and directories.typed(project))
    if project and not project.is_dir():
        # A project that was deleted, or is on another system, can still be named by its root.
        is_remembered = place.root == directories.typed(project) and place.private.folder.exists()
        if not is_remembered:
            raise NotFound(f"{project} is not a directory")
    return app, place
