"""Starting and ending periods as the settings change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from distilld.core import clock
from distilld.privacy.periods import Period

# A file's time lags the clock by up to a tick of the kernel.
_FILE_TIME_LAG = 10
_JUST_NOW = 200


@dataclass(frozen=True)
class Choices:
    """What the settings say now."""

    enabled: bool
    auto_distill: bool
    ignored: Sequence[str]
    # The kinds of period that this process takes from its environment rather than from the settings file.
    overridden: frozenset[str]
    # When the settings file was last saved.
    saved: int


class Update:
    """Brings the recorded periods into step with the choices."""

    def __init__(self, choices: Choices, in_daemon: bool) -> None:
        self._choices = choices
        self._in_daemon = in_daemon
        self._now = clock.now()
        # Nothing may have been running when the file was edited.
        self._saved = min(choices.saved or self._now, self._now)

    def applied_to(self, recorded: list[Period]) -> list[Period]:
        # Each is called for now, and has no start yet.
        wanted = [period for period in self._called_for() if self._is_known_here(period)]
        kept = [self._ended_unless(wanted, self._not_in_future(period)) for period in recorded]
        lasting = {replace(period, start=0) for period in kept}
        return kept + [self._started(period) for period in wanted if period not in lasting]

    def _called_for(self) -> list[Period]:
        choices = self._choices
        periods = [Period("ignored", folder, 0) for folder in dict.fromkeys(choices.ignored)]
        if not choices.enabled:
            periods.append(Period("off", "", 0))
        if not choices.auto_distill:
            periods.append(Period("manual", "", 0))
        return [replace(period, daemons_own=period.kind in choices.overridden) for period in periods]

    def _is_known_here(self, period: Period) -> bool:
        """Whether this process can see the setting behind it."""
        if period.daemons_own:
            return self._in_daemon
        return period.kind != "session" and period.kind not in self._choices.overridden

    def _not_in_future(self, period: Period) -> Period:
        """The clock may have been ahead when it was recorded."""
        if period.start > self._now:
            period = replace(period, start=self._saved)
        if period.end is not None and period.end > self._now:
            period = replace(period, end=self._now)
        return period

    def _ended_unless(self, wanted: list[Period], period: Period) -> Period:
        if period.end is not None or not self._is_known_here(period) or replace(period, start=0) in wanted:
            return period
        if period.daemons_own or self._saved < period.start:
            return replace(period, end=self._now)
        return replace(period, end=self._saved)

    def _started(self, period: Period) -> Period:
        if period.daemons_own:
            return replace(period, start=self._now)
        # A change that the daemon sees as it is made errs towards withholding the turn that ends at that moment.
        if self._in_daemon and self._now - self._saved < _JUST_NOW:
            return replace(period, start=self._saved)
        return replace(period, start=min(self._saved + _FILE_TIME_LAG, self._now))
