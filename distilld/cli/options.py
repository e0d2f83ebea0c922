"""Options that several commands share, and what they select."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..errors import NotFound

if TYPE_CHECKING:
    from ..app import App
    from ..store.scope import Place

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be done, and change nothing.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
Slug = Annotated[str, typer.Argument(help="The entry's name, as `list` shows it.", show_default=False)]
Project = Annotated[Path | None, typer.Option("--project", "-C", help="Act as in this directory.")]
Kind = Annotated[Literal["user", "project"] | None, typer.Option("--scope", help="Only this scope.")]
Category = Annotated[Literal["fact", "decision", "lesson", "preference", "topic"] | None, typer.Option()]
Everywhere = Annotated[bool, typer.Option("--everywhere", help="Every project, not only this one.")]


def open_app(project: Path | None = None, *, dry_run: bool = False) -> "tuple[App, Place]":
    from ..app import App

    app = App(dry_run=dry_run)
    place = app.place(project and project.expanduser())
    # A project that was deleted can still be named by its root.
    remembered = project and place.root == project.expanduser().resolve() and place.private.folder.exists()
    if project and not project.expanduser().is_dir() and not remembered:
        raise NotFound(f"{project} is not a directory")
    return app, place
