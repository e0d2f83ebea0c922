"""Earlier versions of memories."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from distilld.core import clock
from distilld.core.errors import Refused
from distilld.core.text import counted
from distilld.fronts.cli.listing import chosen_scopes, say_entries
from distilld.fronts.cli.options import Everywhere, Json, Kind, Project, open_app
from distilld.fronts.cli.output import say, say_diff, say_json

commands = typer.Typer()


@commands.command()
def history(
    slug: Annotated[str | None, typer.Argument(help="A slug or title. Default: every earlier version here.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Delete old versions.")] = False,
    older_than: Annotated[str, typer.Option(help="With --prune: a date, or an age such as 30d.")] = "90d",
    keep: Annotated[int, typer.Option(min=0, help="With --prune: spare each entry's last few versions.")] = 0,
    kind: Kind = None,
    everywhere: Everywhere = False,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Show or prune earlier versions of memories.

    \b
    distilld history staging-port
    distilld history --prune --older-than 30d --keep 1 --everywhere
    """
    app, place = open_app(project)
    scopes = chosen_scopes(app, place, kind, everywhere)
    if prune:
        before = clock.parse_past(older_than)
        pruned = app.memories.prune(scopes, before, keep, slug)
        say(f"Deleted {counted(pruned, 'version')} from before {clock.second(before)}.")
    elif slug is None:
        past = [version.entry for version in app.memories.every_version(scopes)]
        say_entries(past, as_json=as_json, empty="History is empty.")
    elif as_json:
        say_json(app.provenance.versions(scopes, slug))
    else:
        say_versions(app.provenance.versions(scopes, slug))


def say_versions(versions: Sequence[dict[str, Any]]) -> None:
    for version in versions:
        written = clock.second(clock.parse(version["updated"]))
        say(f"Version {version['number']}, {written}, {version['origin']} ({version['fate']})")
        say_diff(version["diff"])
        if version["keywords"]:
            say(f"  Keywords: {', '.join(version['keywords'])}")


@commands.command()
def restore(
    slug: Annotated[str | None, typer.Argument(help="The entry's slug or title.", show_default=False)] = None,
    version: Annotated[int | None, typer.Argument(help="Its number in `history`. Default: the last one there.")] = None,
    deleted: Annotated[
        bool, typer.Option("--deleted", help="Every shared memory whose file was deleted, as by `git clean`.")
    ] = False,
    kind: Kind = None,
    project: Project = None,
) -> None:
    """Bring back an earlier version.

    Example: distilld restore staging-port 2
    """
    if deleted == (slug is not None):
        raise Refused("name one memory, or give --deleted")
    app, place = open_app(project)
    if slug is None:
        restored = app.memories.restore_deleted(place.scopes(kind))
    else:
        restored = [app.memories.restore(place.scopes(kind), slug, version)]
    for entry in restored:
        say(f"Restored {entry.label} in {entry.file}")
    if not restored:
        say("No shared memory was deleted.")
