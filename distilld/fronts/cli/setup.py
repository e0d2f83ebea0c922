"""Setting distilld up, and starting its other fronts."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from distilld.fronts.cli.options import DryRun, Json, Project, open_app
from distilld.fronts.cli.output import say, say_diff, say_json, table, warn

if TYPE_CHECKING:
    from distilld.services.doctor import Finding
    from distilld.services.steps import Step

commands = typer.Typer()


def _take(steps: "Sequence[Step]", *, dry_run: bool) -> None:
    for step in steps:
        if dry_run:
            say(f"Would {step.summary}")
            say_diff(step.detail.splitlines())
        else:
            step.take()
            say(f"Done: {step.summary}")


@commands.command()
def install(
    service: Annotated[bool, typer.Option(help="Also start the daemon, now and at every login.")] = True,
    dry_run: DryRun = False,
) -> None:
    """Add the bridge to DSH and start the daemon as a user service. Safe to repeat."""
    app, _ = open_app(dry_run=dry_run)
    key_warning = app.installer.key_warning() if service else ""
    if key_warning:
        warn(key_warning)
    _take(app.installer.install_steps(with_service=service), dry_run=dry_run)
    say(app.router.summary())
    if not dry_run:
        say("Installed. Restart DSH to load the bridge" + ("." if service else ", and run `distilld` to distil turns."))
        say("`distilld --replay` distils earlier sessions, and `distilld import` brings in other tools' memories.")
    for line in app.installer.about_homes():
        say(line)


@commands.command()
def uninstall(dry_run: DryRun = False) -> None:
    """Remove the bridge and the service. Memories stay."""
    from distilld.app import App

    _take(App().installer.uninstall_steps(), dry_run=dry_run)
    if not dry_run:
        say("Uninstalled. Your memories and settings were kept.")


@commands.command()
def doctor(
    call: Annotated[bool, typer.Option("--call", help="Also make one small call to the model.")] = False,
    as_json: Json = False,
) -> None:
    """Check everything from the logs to recall, and give each fault's fix."""
    from distilld.app import App

    findings = App().doctor.examine(with_call=call)
    if as_json:
        say_json([vars(finding) for finding in findings])
    else:
        table(("", "", ""), map(_finding_row, findings))
    if not all(finding.ok for finding in findings):
        raise typer.Exit(1)


def _finding_row(finding: "Finding") -> tuple[str, str, str]:
    if finding.ok:
        return "ok", finding.check, finding.detail
    return "FAULT", finding.check, f"{finding.detail}. Fix: {finding.fix}"


@commands.command()
def mcp(project: Project = None) -> None:
    """Serve the memory tools to another agent, over MCP on standard input and output."""
    import asyncio

    from distilld.fronts.mcp import serve

    asyncio.run(serve(open_app(project)[0], str((project or Path()).absolute())))
