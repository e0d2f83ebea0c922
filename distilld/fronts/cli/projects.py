"""A project's memory as a whole: listing, sharing, relinking and linking it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from distilld.core.text import counted
from distilld.fronts.cli.options import DryRun, Json, Project, Yes, open_app
from distilld.fronts.cli.output import confirm, require_consent, say, say_json, table

if TYPE_CHECKING:
    from distilld.core.entry import Entry

commands = typer.Typer()

Names = Annotated[
    list[str] | None, typer.Argument(help="Slugs or titles. With none, every memory.", show_default=False)
]

_TITLES_SHOWN = 20


def _memories(entries: Sequence["Entry"]) -> str:
    return counted(len(entries), "memory", "memories")


def _show_titles(entries: Sequence["Entry"]) -> None:
    for entry in entries[:_TITLES_SHOWN]:
        say(f"  {entry.title}")
    if len(entries) > _TITLES_SHOWN:
        say(f"  and {len(entries) - _TITLES_SHOWN:,} more")


@commands.command()
def projects(as_json: Json = False) -> None:
    """List the projects that have memory."""
    app, _ = open_app()
    found = [row.describe() for row in app.project_list.all()]
    if as_json:
        say_json(found)
        return
    rows = [(row["project"] or "(no project)", row["state"], row["memories"], row["folder"]) for row in found]
    table(("Project", "State", "Memories", "Folder"), rows, "No project has memory yet.")


@commands.command()
def relink(
    old_root: Annotated[str, typer.Argument(help="Where the project was, as `projects` lists it.")],
    dry_run: DryRun = False,
    yes: Yes = False,
    project: Project = None,
) -> None:
    """Give this project the memory that it had before it was moved or renamed.

    Example: cd ~/work/store && distilld relink ~/work/shop
    """
    app, place = open_app(project, dry_run=dry_run)
    change = app.linking.plan_relink(place, old_root)
    if change.other_is_living or dry_run:
        say(f"This moves {_memories(change.entries)} from {change.other.root} to {change.own.root}.")
        _show_titles(change.entries)
    if change.other_is_living:
        say("That project still exists, and will be left with none. `distilld link` lets both use them.")
    if dry_run:
        return
    if change.other_is_living:
        require_consent("Take them from it?", yes)
    say(f"Moved {_memories(app.linking.relink(change))} to {change.own.root}.")


@commands.command()
def link(
    clone: Annotated[str, typer.Argument(help="The directory of the other clone.")],
    dry_run: DryRun = False,
    yes: Yes = False,
    project: Project = None,
) -> None:
    """Use one memory in this clone and another.

    Example: cd ~/work/shop-2 && distilld link ~/work/shop
    """
    app, place = open_app(project, dry_run=dry_run)
    change = app.linking.plan_link(place, clone)
    say(f"{change.own.root} will read and write the memory of {change.other.root}.")
    if change.entries:
        say(f"It takes its own {_memories(change.entries)} there:")
        _show_titles(change.entries)
    if dry_run:
        return
    if not yes:
        confirm("Link them?")
    app.linking.link(change)
    say("Linked. `distilld unlink` here undoes it.")


@commands.command()
def unlink(dry_run: DryRun = False, yes: Yes = False, project: Project = None) -> None:
    """Give this clone a memory of its own again, with what it had before `link`."""
    app, place = open_app(project, dry_run=dry_run)
    change = app.linking.plan_unlink(place)
    say(f"{change.own.root} takes back {_memories(change.entries)}, and the rest stay with {change.other.root}.")
    _show_titles(change.entries)
    if dry_run:
        return
    require_consent("Unlink them?", yes)
    app.linking.unlink(change)
    say("Unlinked.")


@commands.command()
def share(
    names: Names = None,
    later: Annotated[
        bool | None,
        typer.Option("--later/--no-later", help="Share later memories too. The default, unless you name some."),
    ] = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    project: Project = None,
) -> None:
    """Move this project's memories, or those named, to .dsh/memory in its repository, to be committed.

    Example: distilld share build "Release steps"
    """
    app, place = open_app(project, dry_run=dry_run)
    folder = app.sharing.target(place).folder
    entries = app.sharing.chosen(place, names or (), shared=False)
    later = not names if later is None else later
    for seen in app.sharing.preview(place, entries):
        say(f"# {seen.title} ({seen.slug})\n{seen.body}\n")
    if later:
        say(f"{_memories(entries)}, and the project's later ones, will be visible in {folder}.")
    else:
        say(f"{_memories(entries)} will be visible in {folder}. Later ones stay private.")
    if dry_run:
        return
    if not yes:
        confirm("Share them?")
    is_everything = later and not names
    app.sharing.share(place, None if is_everything else entries, later=later)
    say("Shared. Commit that folder; `distilld unshare` moves them back.")


@commands.command()
def unshare(names: Names = None, dry_run: DryRun = False, yes: Yes = False, project: Project = None) -> None:
    """Move this project's memories, or those named, out of its repository again."""
    app, place = open_app(project, dry_run=dry_run)
    entries = app.sharing.chosen(place, names or (), shared=True)
    if entries:
        say(f"This deletes {_memories(entries)} from {entries[0].scope.folder}, and keeps them for you alone:")
        _show_titles(entries)
        say("Once you commit that, teammates lose them, those that they wrote too.")
    if dry_run:
        return
    if entries:
        require_consent("Make them private?", yes)
    moved = app.sharing.unshare(place, entries if names else None)
    say(f"Moved {_memories(moved)} to {place.private.folder}. Later ones stay private. Git history is not changed.")
