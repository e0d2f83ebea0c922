"""Exporting memory, and importing archives and other tools' notes."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from distilld.core import system
from distilld.core.errors import NotFound, Refused
from distilld.core.text import counted
from distilld.fronts.cli.options import DryRun, Json, Project, Yes, expanded, open_app
from distilld.fronts.cli.output import require_consent, say, say_json, warn

if TYPE_CHECKING:
    from distilld.core.entry import Entry
    from distilld.services.transfer.importing import Imported
    from distilld.services.transfer.note_stores import NoteStore

commands = typer.Typer()


@commands.command()
def export(
    file: Annotated[Path, typer.Argument(callback=expanded, help="The zip file to write.")],
    scopes: Annotated[
        list[str] | None,
        typer.Argument(help="`user`, or a project's directory. With none, every private scope.", show_default=False),
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Write your private memories and their history to a zip, as a backup or for another machine.

    Example: distilld export ~/memory.zip
    """
    app, _ = open_app()
    if not yes and app.exporting.would_lose(file):
        warn(f"{file} is an export that was neither made nor imported here; `distilld import` it first to keep it")
        require_consent("Overwrite it?", yes)
    report = app.exporting.export(file, scopes or ())
    if as_json:
        say_json([exported.describe() for exported in report])
    else:
        memories = counted(sum(exported.memories for exported in report), "memory", "memories")
        versions = counted(sum(exported.versions for exported in report), "earlier version")
        say(f"Exported {memories} and {versions} from {counted(len(report), 'scope')} to {file}.")
    _fail_on([problem for exported in report for problem in exported.problems])


@commands.command("import")
def import_(
    source: Annotated[
        Path | None,
        typer.Argument(callback=expanded, help="A zip from `export`, or a folder of notes.", show_default=False),
    ] = None,
    scope: Annotated[Literal["user", "project"] | None, typer.Option(help="Where a folder's notes go.")] = None,
    dry_run: DryRun = False,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Import an archive, a folder of Markdown notes, or else what Claude Code and other DSH plugins stored.

    Their files stay as they are, and it is safe to repeat.

    Example: distilld import ~/memory.zip
    """
    from distilld.services.transfer.note_stores import holds_notes

    if source and not source.exists():
        raise NotFound(f"{source} does not exist")
    app, place = open_app(project, dry_run=dry_run)
    if source and holds_notes(source):
        _show_notes([app.note_import.import_folder(source, place, scope or "project")], dry_run, as_json)
    elif scope:
        raise Refused("--scope says where a folder of notes goes; all else has its own scopes")
    elif source:
        _show_archive(app.importing.import_archive(source), dry_run, as_json)
    else:
        _show_notes(app.note_import.import_all((project or Path()).absolute()), dry_run, as_json)


def _show_archive(report: "list[Imported]", dry_run: bool, as_json: bool) -> None:
    if as_json:
        say_json([imported.describe() for imported in report])
        return
    for imported in report:
        name = imported.scope.project or imported.scope.label
        say(f"{name}: {imported.new:,} new, {imported.updated:,} updated, {imported.removed:,} removed")
        if imported.to_decide:
            say(f"  {imported.to_decide:,} changed on both machines. Both texts are kept; see `distilld corrections`.")
        if imported.needs == "clone":
            say("  These go to the first clone of that repository that you use.")
        if imported.needs == "relink":
            say(f"  To use these, run `{system.shell_line(['distilld', 'relink', name])}` in the project.")
        _warn_of(imported.evicted)
    if dry_run:
        say("This was a dry run; nothing was changed.")


def _show_notes(stores: "list[NoteStore]", dry_run: bool, as_json: bool) -> None:
    if as_json:
        say_json([found.describe() for found in stores])
    elif not stores:
        say("Found no other plugin's store, and no memory of Claude Code's.")
    for found in stores:
        if not as_json:
            _show_count(found, dry_run)
        for warning in found.warnings:
            warn(warning)
        _warn_of(found.evicted)
    _fail_on([problem for found in stores for problem in found.problems])


def _show_count(found: "NoteStore", dry_run: bool) -> None:
    if found.scope is None:
        return
    taken = found.new + found.updated
    verb = "to import" if dry_run else "imported"
    target = found.scope.project or found.scope.label
    say(f"{found.folder} ({found.plugin}): {taken:,} {verb} into {target}, {len(found.notes) - taken:,} here before")


def _warn_of(evicted: Sequence["Entry"]) -> None:
    from distilld.services.memories import eviction_remark

    if evicted:
        warn(eviction_remark(evicted))


def _fail_on(problems: list[str]) -> None:
    for problem in problems:
        warn(problem)
    if problems:
        raise typer.Exit(1)
