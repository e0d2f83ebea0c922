"""A project's memory as a whole: importing, sharing and relinking it."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from distilld.core.text import counted
from distilld.fronts.cli.options import DryRun, Json, Project, Yes, expanded, open_app
from distilld.fronts.cli.output import confirm, say, say_json, table, warn

commands = typer.Typer()


@commands.command()
def projects(as_json: Json = False) -> None:
    """List the projects that have memory."""
    store = open_app()[0].store
    found = []
    for place in store.projects.known():
        store.refresh(scopes := place.scopes("project"))
        state = "missing" if place.root and not place.root.is_dir() else "shared" if place.project.shared else "private"
        count = sum(map(store.catalog.count, scopes))
        found.append(
            {"project": place.private.project, "state": state, "memories": count, "folder": str(place.project.folder)}
        )
    if as_json:
        say_json(found)
    else:
        rows = ((row["project"] or "(no project)", row["state"], row["memories"], row["folder"]) for row in found)
        table(("Project", "State", "Memories", "Folder"), rows, "No project has memory yet.")


@commands.command()
def relink(
    old_root: Annotated[Path, typer.Argument(callback=expanded, help="Where the project was, as `projects` lists it.")],
    project: Project = None,
) -> None:
    """Give this project the memory that it had before it was moved or renamed.

    Example: cd ~/work/store && distilld relink ~/work/shop
    """
    from distilld.store import moving

    app, place = open_app(project)
    say(f"Moved {counted(len(moving.relink(app.store, old_root, place)), 'memory', 'memories')} to {place.root}.")


@commands.command()
def share(dry_run: DryRun = False, yes: Yes = False, project: Project = None) -> None:
    """Move this project's memory to .dsh/memory in its repository, to be committed."""
    from distilld.store import moving

    app, place = open_app(project, dry_run=dry_run)
    folder, entries = moving.shared_scope(app.store, place).folder, moving.preview_share(app.store, place)
    for entry in entries:
        say(f"# {entry.title} ({entry.slug}.md)\n{entry.body}\n")
    say(f"{counted(len(entries), 'memory', 'memories')}, and the project's later ones, will be visible in {folder}.")
    if not dry_run:
        if not yes:
            confirm("Share them?")
        moving.share(app.store, place)
        say("Shared. Commit that folder; `distilld unshare` moves it back.")


@commands.command()
def unshare(project: Project = None) -> None:
    """Move this project's memory out of its repository again."""
    from distilld.store import moving

    app, place = open_app(project)
    moved = moving.unshare(app.store, place)
    say(f"Moved {counted(len(moved), 'memory', 'memories')} to {place.private.folder}. Git history is not changed.")


@commands.command("import")
def import_stores(dry_run: DryRun = False, project: Project = None, as_json: Json = False) -> None:
    """Import what other DSH memory plugins stored. Their files stay as they are.

    Example: distilld import --dry-run
    """
    from distilld.dsh.logs import find_logs, identify
    from distilld.dsh.workspaces import workspaces
    from distilld.services import importers

    app, _ = open_app(project, dry_run=dry_run)
    directories = {(project or Path()).absolute(), *workspaces(app.home.dsh)}
    for log in find_logs(app.session_roots()):
        with suppress(OSError):
            directories.update(map(Path, filter(None, identify(log)[1:])))
    stores = importers.find_stores(app.store, directories)
    importers.take_in(app.store, stores, dry_run=dry_run)
    for found in stores:
        if found.beyond_cap:
            warn(f"max_entries leaves no room for {found.beyond_cap:,}; the least used go to history (`search --all`)")
    report = [
        {"plugin": s.plugin, "folder": str(s.folder), "found": len(s.entries), "new": s.new, "problems": s.problems}
        for s in stores
    ]
    if as_json:
        say_json(report)
    else:
        for found in stores:
            say(
                f"{found.folder} ({found.plugin}): {found.new:,} "
                f"of {len(found.entries):,} {'to import' if dry_run else 'imported'}"
            )
        if not stores:
            say("Found no other plugin's store.")
    for problem in (problems := [problem for found in stores for problem in found.problems]):
        warn(problem)
    if problems:
        raise typer.Exit(1)
