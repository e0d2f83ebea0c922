"""What the settings and the journal say about withholding turns."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from distilld.config.layers import Config
from distilld.dsh.logs import identify
from distilld.pipeline.journal import Journal
from distilld.privacy.choices import Choices
from distilld.privacy.periods import Period
from distilld.privacy.withheld import IGNORED, WAS_OFF

_KIND_OF_PERIOD = {"enabled": "off", "auto_distill": "manual", "ignored_projects": "ignored"}


def overrides_in(config: Config) -> dict[str, str]:
    """The variable or flag behind each setting that does not come from the file."""
    return {name: source for name, source in config.sources.items() if source.startswith(("DISTILLD_", "--"))}


def choices_in(config: Config) -> Choices:
    settings = config.settings
    try:
        saved = config.path.stat().st_mtime_ns // 1_000_000
    except OSError:
        saved = 0
    overridden = frozenset(_KIND_OF_PERIOD[name] for name in overrides_in(config) if name in _KIND_OF_PERIOD)
    return Choices(settings.enabled, settings.auto_distill, settings.ignored_projects, overridden, saved)


def periods_in(journal: Journal) -> Iterator[Period]:
    """Those that only the journal knows of, as 0.1 kept them nowhere else."""
    turns = journal.live_turns()
    for was_off, run in groupby(turns, lambda turn: turn.reason == WAS_OFF):
        if was_off:
            moments = [turn.ended for turn in run]
            yield Period("off", "", moments[0], moments[-1] + 1)
    for turn in turns:
        if turn.reason == IGNORED and turn.project:
            yield Period("ignored", turn.project, turn.ended, turn.ended + 1)
    for log, last_ignored in journal.cursors.floors().items():
        with suppress(OSError):
            _, directory = identify(log)
            yield Period("ignored", directory, journal.note("first_run") or 0, last_ignored)
