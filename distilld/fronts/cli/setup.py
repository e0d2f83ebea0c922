"""Setting distilld up, and starting its other fronts."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from distilld.core.errors import Refused
from distilld.fronts.cli.options import DryRun, Json, Project, open_app
from distilld.fronts.cli.output import say, say_diff, say_json, table, warn

if TYPE_CHECKING:
    from distilld.services.install import Step

commands = typer.Typer()


def _take(steps: "Sequence[Step]", *, dry_run: bool) -> None:
    for step in steps:
        say(f"Would {step.summary}" if dry_run else step.summary[0].upper() + step.summary[1:])
        if dry_run:
            say_diff(step.detail.splitlines())
        else:
            step.take()


@commands.command()
def install(
    service: Annotated[bool, typer.Option(help="Also run the daemon under systemd or launchd.")] = True,
    dry_run: DryRun = False,
) -> None:
    """Add the bridge to DSH and start the daemon as a user service. Safe to repeat."""
    from distilld.services.install import install_steps, route_warnings

    app, _ = open_app(dry_run=dry_run)
    for warning in route_warnings(app, with_service=service):
        warn(warning)
    _take(install_steps(app, with_service=service), dry_run=dry_run)
    if not dry_run:
        say("Installed. Restart DSH to load the bridge" + ("." if service else ", and run `distilld` to distil turns."))
        say("`distilld --replay` distils earlier sessions, and `distilld import` other plugins' memories.")


@commands.command()
def uninstall(dry_run: DryRun = False) -> None:
    """Remove the bridge and the service. Memories stay."""
    from distilld.app import App
    from distilld.services.install import uninstall_steps

    _take(uninstall_steps(App()), dry_run=dry_run)
    if not dry_run:
        say("Uninstalled. Your memories and settings were kept.")


@commands.command()
def doctor(as_json: Json = False) -> None:
    """Check settings, logs, route, bridge, service and store, and say how to fix each fault."""
    from distilld.app import App
    from distilld.services.doctor import examine

    findings = examine(App())
    if as_json:
        say_json(list(map(vars, findings)))
    else:
        rows = (("ok" if f.ok else "FAULT", f.check, f.detail + (f". Fix: {f.fix}" if f.fix else "")) for f in findings)
        table(("", "", ""), rows)
    if not all(finding.ok for finding in findings):
        raise typer.Exit(1)


@commands.command()
def config(
    words: Annotated[list[str] | None, typer.Argument(metavar="[KEY | KEY VALUE | KEY=VALUE...]")] = None,
    unset: Annotated[list[str] | None, typer.Option(metavar="KEY", help="Restore a default. Repeatable.")] = None,
    as_json: Json = False,
) -> None:
    """Show each setting and its source, or change some. Changes apply at once.

    \b
    distilld config max_tokens 4000
    distilld config base_url=http://localhost:11434/v1 model=qwen3
    distilld config 'ignored_projects=["~/clients"]'
    """
    from distilld.app import App
    from distilld.config.layers import canonical, variable

    app, words = App(), words or []
    if words[:1] in (["set"], ["get"]):
        words = words[1:]
    if len(words) == 2 and "=" not in words[0]:
        words = ["=".join(words)]
    changes: dict[str, object] = dict.fromkeys(unset or ())
    changes |= {canonical(key): value for key, equals, value in (word.partition("=") for word in words) if equals}
    if changes and not all("=" in word for word in words):
        raise Refused("write each change as KEY=VALUE")
    if changes:
        app.config.set(changes)
    asked = {canonical(word.partition("=")[0]) for word in words} | changes.keys()
    shown = {key: row for key, row in app.config.describe().items() if key in asked or not asked}
    if as_json:
        say_json(shown)
    else:
        rows = ((key, json.dumps(row["value"], ensure_ascii=False), row["source"]) for key, row in shown.items())
        table(("Setting", "Value", "Source"), rows)
    for key in changes.keys() & shown.keys():
        if shown[key]["source"] == variable(key):
            warn(f"{variable(key)} is set, and overrides the file")


@commands.command()
def mcp(project: Project = None) -> None:
    """Serve the memory tools to another agent, over MCP on standard input and output."""
    import asyncio

    from distilld.fronts.mcp import serve

    asyncio.run(serve(open_app(project)[0], str((project or Path()).absolute())))
