"""`distilld` and `distilld --replay`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from distilld.core import clock
from distilld.core.errors import Refused
from distilld.core.text import counted
from distilld.fronts.cli.options import DryRun, Json, Yes, expanded
from distilld.fronts.cli.output import confirm, say, say_json, warn

if TYPE_CHECKING:
    from distilld.app import App

Model = Annotated[str | None, typer.Option(help='Use this model; "builtin" needs no key and sends nothing.')]


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A group's options cannot be followed by free arguments, so the flag stands for a command.
        if "--replay" in args and args[0] not in self.commands:
            args = ["replay", *(arg for arg in args if arg != "--replay")]
        return super().parse_args(ctx, args)


commands = typer.Typer(
    cls=_Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def start_logging(*, quiet: bool = False) -> None:
    import logging

    import structlog

    on_terminal = sys.stderr.isatty()
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            # A service's log outlives `forget --purge`, so it names no entry.
            lambda _, __, fields: {key: value for key, value in fields.items() if on_terminal or key != "slug"},
            structlog.processors.TimeStamper("%H:%M:%S" if on_terminal else "iso", utc=not on_terminal),
            structlog.dev.ConsoleRenderer(repr_native_str=True) if on_terminal else structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR if quiet else logging.INFO),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )


@commands.callback(invoke_without_command=True)
def daemon(
    context: typer.Context,
    model: Model = None,
    replay: Annotated[bool, typer.Option("--replay", help="Distil old logs and exit; see `--replay --help`.")] = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Long-term memory for DeepSeek Harness. With no command, the daemon runs in the foreground.

    \b
    distilld install              set up the bridge and the service
    distilld --replay --dry-run   see what distilling old sessions would cost
    distilld turns                find out why something was not remembered
    """
    if version:
        from importlib import metadata

        say(f"distilld {metadata.version('distilld')}")
    elif context.invoked_subcommand is None:
        from distilld.pipeline import daemon as serve

        start_logging()
        serve.run(_open(model))
    elif model:
        raise Refused("--model goes with the daemon or with --replay")


def _open(model: str | None, *, dry_run: bool = False) -> "App":
    from distilld.app import App

    return App(flags={"model": model} if model else {}, dry_run=dry_run)


@commands.command("replay")
def replay_logs(
    paths: Annotated[list[Path] | None, typer.Argument(help="Logs or folders of them. Default: all of DSH's.")] = None,
    dry_run: DryRun = False,
    since: Annotated[str | None, typer.Option(help="Only turns since a date, or an age such as 30d.")] = None,
    project: Annotated[
        Path | None, typer.Option(callback=expanded, help="Only the turns of this directory's project.")
    ] = None,
    budget: Annotated[int, typer.Option(min=0, help="Stop after this many tokens.")] = 5_000_000,
    redo: Annotated[bool, typer.Option("--redo", help="Also distil turns that already have an outcome.")] = False,
    model: Model = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Distil old session logs. The same as `distilld --replay`.

    \b
    distilld --replay --since 30d --project ~/work/shop
    distilld --replay --model builtin old-logs/
    """
    from distilld.pipeline.survey import Selection, Survey

    app = _open(model, dry_run=dry_run)
    if not app.settings.enabled and not dry_run:
        raise Refused("distilld is off; `distilld config enabled=true` turns it on")
    moment = clock.parse_past(since) if since else 0
    survey = Survey(app, Selection(paths or (), moment, project, redo))
    if redo and app.journal.is_part_way_through_redo():
        warn("going on with the turns that an earlier --redo left; those that it finished are not paid for again")
        survey = Survey(app, Selection(paths or (), moment, project))
    found = survey.counts
    report = vars(found) | {"dry_run": dry_run}
    price = f" for about {found.estimated_tokens:,} tokens" * bool(found.estimated_tokens)
    if not as_json:
        say(
            f"{counted(found.logs, 'log')}, {counted(found.eligible, 'eligible turn')}: "
            f"{found.already_done:,} done before, {found.to_distill:,} to distil{price}."
        )
        for problem in found.problems:
            warn(problem)
    if not dry_run:
        import asyncio

        from distilld.pipeline import replay

        if price and not yes:
            confirm(f"Distil {counted(found.to_distill, 'turn')}{price}, stopping at {budget:,}?")
        start_logging(quiet=True)
        with _progress(found.to_distill) as progress:
            replay.queue(app, survey)
            report |= asyncio.run(replay.distill_chosen(app, budget, progress))
        if survey.selection.is_everything:
            app.journal.set_note("old_logs", 0)
    app.journal.db.close()
    conclude(report, as_json=as_json)


def conclude(report: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        say_json(report)
    elif "calls" in report:
        say(
            f"{report['stored']:,} stored, {report['nothing']:,} with nothing to keep, {report['waiting']:,} waiting, "
            f"{report['failed']:,} failed; {counted(report['calls'], 'call')}, {counted(report['tokens'], 'token')}."
        )
    for reason, turns in report.get("reasons", {}).items():
        warn(f"{counted(turns, 'turn')} {reason}")
    if report.get("reasons"):
        raise typer.Exit(1)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], object]]:
    import signal

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
            task = bar.add_task("Distilling", total=total)
            yield lambda remaining: bar.update(task, completed=total - remaining)
    except KeyboardInterrupt:
        warn("stopped; the same command goes on from here")
        raise
