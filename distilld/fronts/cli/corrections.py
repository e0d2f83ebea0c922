"""Listing and deciding corrections."""

from typing import Annotated, Literal

import typer

from distilld.core import clock
from distilld.fronts.cli.listing import chosen_scopes, gist
from distilld.fronts.cli.options import Everywhere, Json, Kind, Project, Slug, open_app
from distilld.fronts.cli.output import say, say_json, warn

commands = typer.Typer()


@commands.command()
def corrections(
    kind: Kind = None, everywhere: Everywhere = False, project: Project = None, as_json: Json = False
) -> None:
    """List your memories that a later turn contradicted."""
    app, place = open_app(project)
    disputes = app.corrections.pending(chosen_scopes(app, place, kind, everywhere))
    if as_json:
        say_json([{"mine": pair.original.describe(), "correction": pair.correction.describe()} for pair in disputes])
        return
    for dispute in disputes:
        mine = dispute.original
        correction = dispute.correction
        label = "taken back" if correction.retracts else "correction"
        say(f"{mine.slug} ({mine.scope.label})")
        say(f"  mine        {clock.day(mine.last_said)}  {gist(mine)}")
        say(f"  {label}  {clock.day(correction.last_said)}  {gist(correction)}")
    warn("`distilld decide NAME mine|correction|both` settles one" if disputes else "no corrections to decide")


@commands.command()
def decide(
    slug: Slug,
    keep: Annotated[Literal["mine", "correction", "both"], typer.Argument(help="What to keep.", show_default=False)],
    kind: Kind = None,
    project: Project = None,
) -> None:
    """Choose between your memory and its correction. What is not kept goes to history.

    Example: distilld decide staging-port correction
    """
    app, place = open_app(project)
    dispute = app.corrections.find(place.scopes(kind), slug)
    mine = dispute.original.label
    correction = dispute.correction.label
    left = app.corrections.decide(dispute, keep)
    if left is None:
        say(f"Forgot {mine}. `distilld restore {dispute.original.slug}` brings it back.")
    elif keep == "mine":
        say(f"Kept {mine}, and forgot {correction}.")
    elif keep == "both":
        say(f"Kept both {mine} and {correction}.")
    else:
        say(f"{mine} now says: {gist(left)}")
