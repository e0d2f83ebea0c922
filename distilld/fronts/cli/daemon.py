"""`distilld` and `distilld --replay`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from distilld.core import clock
from distilld.core.errors import Refused
from distilld.core.text import counted
from distilld.fronts.cli.numbers import at_least
from distilld.fronts.cli.options import DryRun, Json, Yes, expanded
from distilld.fronts.cli.output import confirm, say, say_json, warn
from distilld.fronts.cli.root import RootGroup

if TYPE_CHECKING:
    from distilld.app import App
    from distilld.pipeline.estimate import Counts

Model = Annotated[str | None, typer.Option(help='Use this model; "builtin" needs no key and sends nothing.')]


commands = typer.Typer(
    cls=RootGroup,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


class _Lines:
    """Writes the log to standard error. That may be a file on a full disk, which must not end the daemon."""

    def info(self, line: str) -> None:
        with suppress(OSError):
            sys.stderr.write(f"{line}\n")
            sys.stderr.flush()

    warning = error = info


def _without_slug(_logger: object, _level: str, fields: dict[str, Any]) -> dict[str, Any]:
    """A service's log outlives `forget --purge`, so it names no entry."""
    fields.pop("slug", None)
    return fields


def start_logging(*, quiet: bool = False) -> None:
    import logging

    from distilld.core.logs import structlog

    steps: list[Any] = [structlog.processors.add_log_level]
    if sys.stderr.isatty():
        steps.append(structlog.processors.TimeStamper("%H:%M:%S", utc=False))
        steps.append(structlog.dev.ConsoleRenderer(repr_native_str=True))
    else:
        steps += [_without_slug, structlog.processors.TimeStamper("iso"), structlog.processors.JSONRenderer()]
    structlog.configure(
        processors=steps,
        wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR if quiet else logging.INFO),
        logger_factory=lambda *_: _Lines(),
    )


@commands.callback(invoke_without_command=True)
def daemon(
    context: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option(callback=expanded, help="DSH's home. Default: $DSH_HOME, ~/.dsh, or the desktop app's."),
    ] = None,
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
    if home:
        if not home.is_dir():
            raise Refused(f"--home {home} is not a directory")
        os.environ["DSH_HOME"] = str(home.absolute())
    if version:
        from importlib import metadata

        say(f"distilld {metadata.version('distilld')}")
    elif context.invoked_subcommand is None:
        start_logging()
        _open(model).daemon().run()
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
    budget: Annotated[int, typer.Option(callback=at_least(0), help="Stop after this many tokens.")] = 5_000_000,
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
    from distilld.pipeline.selection import Selection

    replay = _open(model, dry_run=dry_run).replay()
    if not dry_run:
        replay.require_enabled()
    estimate = replay.estimate(Selection(paths or (), clock.parse_past(since) if since else 0, project, redo))
    counts = estimate.counts
    report = vars(counts) | {"dry_run": dry_run}
    if estimate.resumes_redo:
        warn("going on with the turns that an earlier --redo left; those that it finished are not paid for again")
    if not as_json:
        _say_counts(counts)
    if not dry_run:
        import asyncio

        if counts.estimated_tokens and not yes:
            confirm(f"Distil {counted(counts.to_distill, 'turn')}{_price(counts)}, stopping at {budget:,}?")
        start_logging(quiet=True)
        with _progress(counts.to_distill) as progress:
            report |= asyncio.run(replay.run(estimate, budget, progress))
    replay.close()
    conclude(report, as_json=as_json)


def _price(counts: "Counts") -> str:
    return f" for about {counts.estimated_tokens:,} tokens" if counts.estimated_tokens else ""


def _say_counts(counts: "Counts") -> None:
    say(
        f"{counted(counts.logs, 'log')}: {counted(counts.to_distill, 'turn')} to distil{_price(counts)}, "
        f"{counts.already_done:,} done before, {counts.skipped.total():,} skipped."
    )
    for directory in counts.untraced:
        warn(f"left out {directory}, which is gone and may have been an ignored project's; --project takes it in")
    for problem in counts.problems:
        warn(problem)


def conclude(report: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        say_json(report)
    elif "calls" in report:
        say(
            f"{report['stored']:,} stored, {report['nothing']:,} with nothing to keep, {report['waiting']:,} waiting, "
            f"{report['failed']:,} failed; {counted(report['calls'], 'call')}, {counted(report['tokens'], 'token')}."
        )
    for remark, turns in report.get("remarks", {}).items():
        warn(f"in {counted(turns, 'stored turn')}: {remark}")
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
