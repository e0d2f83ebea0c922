"""Reading and changing memories."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from distilld.core import clock, files
from distilld.core.errors import Refused
from distilld.core.text import counted
from distilld.fronts.cli.options import Category, Everywhere, Json, Kind, Project, Slug, Yes, open_app
from distilld.fronts.cli.output import confirm, say, say_diff, say_json, table, warn

if TYPE_CHECKING:
    from distilld.app import App
    from distilld.core.entry import Entry
    from distilld.core.scope import Place, Scope

commands = typer.Typer()


def _scopes(app: "App", place: "Place", kind: str | None, everywhere: bool) -> "list[Scope]":
    scopes = [*place.scopes(), *(app.store.every_scope() if everywhere else ())]
    return [scope for scope in dict.fromkeys(scopes) if kind in (None, scope.kind)]


def _show_all(entries: "Sequence[Entry]", *, as_json: bool, empty: str) -> None:
    from distilld.store.history import fate_of

    if as_json:
        say_json([entry.describe() for entry in entries])
        return
    rows = (
        (
            entry.slug + (f" ({fate_of(entry.file)})" if entry.scope.is_history else ""),
            entry.scope.label,
            entry.category,
            clock.day(entry.said),
            f"{entry.title}: {entry.summary(100)}" if not entry.repeats_title else entry.summary(130),
        )
        for entry in entries
    )
    table(("Slug", "Scope", "Category", "Said", "Memory"), rows, empty)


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
    app, place = open_app(project)
    entries = app.store.entries(_scopes(app, place, kind, everywhere), category)
    _show_all(entries, as_json=as_json, empty="No memories here. `--everywhere` lists other projects' too.")


@commands.command()
def search(
    query: Annotated[list[str], typer.Argument(show_default=False)],
    past: Annotated[bool, typer.Option("--all", help="Replaced, evicted and forgotten versions too.")] = False,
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
    found = app.store.search(_scopes(app, place, kind, everywhere), " ".join(query), limit, past=past)
    _show_all(found, as_json=as_json, empty="Nothing found. `--all` searches history, `--everywhere` other projects.")


@commands.command()
def show(slug: Slug, kind: Kind = None, project: Project = None, as_json: Json = False) -> None:
    """Print one memory."""
    app, place = open_app(project)
    entry = app.store.find(place.scopes(kind), slug)
    if as_json:
        say_json(entry.describe())
    else:
        facts = [entry.scope.kind, entry.category, entry.origin, f"said {clock.day(entry.said)}", entry.path]
        say(f"# {entry.title}\n\n{entry.body}\n\n{', '.join(filter(None, facts))}\n{entry.file}")


@commands.command()
def save(
    title: Annotated[str, typer.Argument(help="The topic. Saving it again updates the entry.", show_default=False)],
    text: Annotated[str | None, typer.Argument(help="Default: standard input if piped, else the title.")] = None,
    scope: Annotated[Literal["user", "project"], typer.Option(help="user: for all projects.")] = "project",
    category: Category = None,
    tags: Annotated[list[str] | None, typer.Option("--tag", help="A word to find it by. Repeatable.")] = None,
    path: Annotated[str | None, typer.Option(help="Recall it only when a session works in this subdirectory.")] = None,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Save a memory.

    Example: distilld save "Package manager" "Use pnpm, never npm." --scope user --category preference
    """
    from distilld.core.entry import MAX_FILE_BYTES

    app, place = open_app(project)
    if text in (None, "-") and not sys.stdin.isatty():
        if len(piped := sys.stdin.buffer.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
            raise Refused(f"standard input has more than the {MAX_FILE_BYTES:,} bytes that an entry holds")
        text = files.decode(piped, "standard input") or None
    entry = app.store.save(
        place, title, title if text is None else text, scope=scope, category=category, keywords=tags, path=path
    )
    if as_json:
        say_json(entry.describe())
    else:
        say(f"Saved {entry.slug} in {entry.file}")


@commands.command()
def edit(slug: Slug, kind: Kind = None, project: Project = None) -> None:
    """Change a memory in $VISUAL or $EDITOR. The old version goes to history."""
    import os
    import subprocess
    from dataclasses import replace

    from distilld.store import markdown

    app, place = open_app(project)
    entry = app.store.find(place.scopes(kind), slug)
    draft = app.home.drafts / f"{entry.slug}.{os.getpid()}.md"
    files.write_atomic(draft, before := entry.file.read_bytes())
    try:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        if subprocess.run(["sh", "-c", f'{editor} "$1"', "editor", draft]).returncode:
            raise Refused("the editor failed")
        if draft.read_bytes() == before:
            say("Unchanged.")
            return
        doubts: list[str] = []
        edited = markdown.read(entry.scope, draft, entry.slug, doubts)
        app.store.update(replace(edited, version=entry.version))
        before = draft.read_bytes()
    finally:
        if draft.read_bytes() == before:
            draft.unlink()
        else:
            warn(f"your edit is kept in {draft}")
    for doubt in doubts:
        warn(doubt)
    say(f"Saved {entry.slug}.")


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
    if not purge:
        app.store.forget(entry := app.store.find(place.scopes(kind), slug))
        say(f"Forgot {entry.slug}. `distilld restore {entry.slug}` brings it back.")
        return
    target = app.purging.find(place.scopes(kind), slug)
    if not yes:
        confirm(f"Delete every version of {slug} for good?")
    app.purging.purge(target)
    say(f"Purged {slug}. DSH's own logs, and any git history, are not changed.")


@commands.command()
def history(
    slug: Annotated[str | None, typer.Argument(help="Default: every earlier version here.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Delete old versions.")] = False,
    older_than: Annotated[str, typer.Option(help="With --prune: a date, or an age such as 30d.")] = "90d",
    keep: Annotated[int, typer.Option(min=0, help="With --prune: spare each entry's last few versions.")] = 0,
    kind: Kind = None,
    everywhere: Everywhere = False,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Show, or prune, replaced, evicted and forgotten versions.

    \b
    distilld history staging-port
    distilld history --prune --older-than 30d --keep 1 --everywhere
    """
    from distilld.store.history import scope_of

    app, place = open_app(project)
    scopes = _scopes(app, place, kind, everywhere)
    if prune:
        before = clock.parse_past(older_than)
        pruned = app.memories.prune(scopes, before, keep, slug)
        say(f"Deleted {counted(pruned, 'version')} from before {clock.second(before)}.")
    elif slug is None:
        _show_all(app.store.entries(list(map(scope_of, scopes))), as_json=as_json, empty="History is empty.")
    elif as_json:
        say_json(app.provenance.versions(scopes, slug))
    else:
        say_versions(app.provenance.versions(scopes, slug))


def say_versions(versions: "Sequence[dict[str, Any]]") -> None:
    for version in versions:
        written = clock.second(clock.parse(version["updated"]))
        say(f"Version {version['number']}, {written}, {version['origin']} ({version['fate']})")
        say_diff(version["diff"])


@commands.command()
def restore(
    slug: Slug,
    version: Annotated[int | None, typer.Argument(help="Its number in `history`. Default: the last one there.")] = None,
    kind: Kind = None,
    project: Project = None,
) -> None:
    """Bring back an earlier version.

    Example: distilld restore staging-port 2
    """
    app, place = open_app(project)
    say(f"Restored {app.store.restore(place.scopes(kind), slug, version).file}")


@commands.command()
def recall(
    prompt: Annotated[list[str] | None, typer.Argument(help="The session's first prompt.")] = None,
    project: Project = None,
) -> None:
    """Print exactly what a new session here would be given.

    Example: distilld recall deploy this to staging
    """
    from distilld.dsh.step import Step
    from distilld.recall import digest

    app, _ = open_app(project)
    cwd = (project or Path()).absolute()
    if text := digest.recall(app, str(cwd), Step(prompt=" ".join(prompt or ()))).text:
        say(text)
    else:
        warn("nothing: see the settings enabled, inject_budget_chars and ignored_projects")
