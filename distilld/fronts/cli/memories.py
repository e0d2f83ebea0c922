"""Reading and changing memories."""

import gc
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from distilld.core import files, system
from distilld.core.errors import Refused
from distilld.core.text import counted
from distilld.fronts.cli import corrections, history
from distilld.fronts.cli.listing import chosen_scopes, say_entries, say_entry
from distilld.fronts.cli.options import Category, Everywhere, Json, Kind, Project, Slug, Yes, open_app
from distilld.fronts.cli.output import confirm, say, say_json, warn

commands = typer.Typer()
commands.add_typer(history.commands)
commands.add_typer(corrections.commands)


@commands.command("list")
def list_entries(
    kind: Kind = None,
    category: Category = None,
    everywhere: Everywhere = False,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """List your own and this project's memories, newest first.

    Example: distilld list --scope user --category preference
    """
    # All that it makes is in use until it ends.
    gc.disable()
    app, place = open_app(project)
    entries = app.store.entries(chosen_scopes(app, place, kind, everywhere), category, brief=not as_json)
    say_entries(entries, as_json=as_json, empty="No memories here. `--everywhere` lists other projects' too.")
    has_own = any(entry.scope == place.private for entry in entries)
    hint = None if has_own else app.project_list.hint(place)
    if hint:
        warn(hint.text)


@commands.command()
def search(
    query: Annotated[list[str], typer.Argument(show_default=False)],
    past: Annotated[bool, typer.Option("--all", help="The versions in history too.")] = False,
    limit: Annotated[int, typer.Option(min=1, max=100_000)] = 20,
    kind: Kind = None,
    everywhere: Everywhere = False,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Search memories, best match first.

    Example: distilld search staging port
    """
    app, place = open_app(project)
    found = app.store.search(chosen_scopes(app, place, kind, everywhere), " ".join(query), limit, past=past)
    say_entries(found, as_json=as_json, empty="Nothing found. `--all` searches history, `--everywhere` other projects.")


@commands.command()
def show(slug: Slug, kind: Kind = None, project: Project = None, as_json: Json = False) -> None:
    """Print one memory, with any correction of it."""
    app, place = open_app(project)
    entry = app.store.find(place.scopes(kind), slug)
    if as_json:
        say_json(entry.describe())
    else:
        say_entry(entry)


@commands.command()
def save(
    title: Annotated[str, typer.Argument(help="The topic. Saving it again updates the entry.", show_default=False)],
    text: Annotated[str | None, typer.Argument(help="Default: standard input if piped, else the title.")] = None,
    scope: Annotated[Literal["user", "project"], typer.Option(help="user: for all projects.")] = "project",
    category: Category = None,
    tags: Annotated[list[str] | None, typer.Option("--tag", help="A word to find it by. Repeatable.")] = None,
    path: Annotated[str | None, typer.Option(help="Recall it only when a session works in this subdirectory.")] = None,
    until: Annotated[str | None, typer.Option(help="The last day on which to recall it.", metavar="DATE")] = None,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Save a memory.

    Example: distilld save "Package manager" "Use pnpm, never npm." --scope user --category preference
    """
    app, place = open_app(project)
    if text in (None, "-") and not sys.stdin.isatty():
        text = _piped_text() or None
    body = title if text is None else text
    saved = app.memories.save(place, title, body, scope=scope, category=category, keywords=tags, path=path, until=until)
    if as_json:
        say_json(saved.entry.describe() | {"evicted": [entry.slug for entry in saved.evicted]})
        return
    say(f"Saved {saved.entry.label} in {saved.entry.file}")
    if saved.replaced:
        say(f"It replaces an earlier text. `distilld restore {saved.entry.slug}` brings that back.")
    for remark in saved.remarks():
        say(remark)


def _piped_text() -> str:
    from distilld.core.entry import MAX_FILE_BYTES

    piped = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(piped) > MAX_FILE_BYTES:
        raise Refused(f"standard input has more than the {MAX_FILE_BYTES:,} bytes that an entry holds")
    return files.decode(piped, "standard input")


@commands.command()
def edit(slug: Slug, kind: Kind = None, project: Project = None) -> None:
    """Change a memory in $VISUAL or $EDITOR. The old version goes to history."""
    app, place = open_app(project)
    entry = app.store.find(place.scopes(kind), slug)
    draft = app.home.drafts / f"{entry.slug}.{os.getpid()}.md"
    stored = entry.file.read_bytes()
    files.write_atomic(draft, stored)
    try:
        system.edit(draft)
        edited = draft.read_bytes()
        if edited == stored:
            say("Unchanged.")
            return
        doubts = app.memories.rewrite_file(entry, edited)
        stored = edited
    finally:
        if draft.read_bytes() == stored:
            files.remove(draft)
        else:
            warn(f"your edit is kept in {draft}")
    for doubt in doubts:
        warn(doubt)
    say(f"Saved {entry.label}.")


@commands.command()
def forget(
    slug: Slug,
    purge: Annotated[
        bool, typer.Option("--purge", help="Remove every trace: history, indexes, journal, events.")
    ] = False,
    yes: Yes = False,
    kind: Kind = None,
    project: Project = None,
) -> None:
    """Move a memory to history.

    Example: distilld forget staging-port
    """
    app, place = open_app(project)
    scopes = place.scopes(kind)
    if not purge:
        entry = app.store.find(scopes, slug)
        app.memories.forget([entry])
        say(f"Forgot {entry.label}. `distilld restore {entry.slug}` brings it back.")
        return
    target = app.purging.find(scopes, slug)
    if not yes:
        confirm(f"Delete every version of {target.label} for good?")
    turns = app.purging.purge(target).turns
    say(f"Purged {target.label}. DSH's own logs, and any git history, are not changed.")
    if turns:
        say(f"Replays and session search now leave out the {counted(len(turns), 'turn')} that it came from.")
    if app.store.find_removed(scopes, target.slug):
        say("History has an earlier, separate memory of that name. Repeat the command to purge it too.")


@commands.command()
def recall(
    prompt: Annotated[list[str] | None, typer.Argument(help="The session's first prompt.")] = None,
    project: Project = None,
) -> None:
    """Print what a new session here would be given.

    In a pipe it leaves out the last session, as the reader may be another agent.

    Example: distilld recall deploy this to staging
    """
    app, _ = open_app(project)
    cwd = (project or Path()).absolute()
    text = app.recall.preview(str(cwd), " ".join(prompt or ()), for_person=sys.stdout.isatty()).text
    if text:
        say(text)
    else:
        warn("nothing: see the settings enabled, inject_budget_chars and ignored_projects")
