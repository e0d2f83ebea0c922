"""Long work in a thread steps aside while a live turn gets through, as threads share one interpreter."""

import time
from collections.abc import Callable

# Work counts as long once it has taken this many seconds.
_SHORT_SECONDS = 0.03
# Steady traffic may slow long work down, but not stop it.
_LONGEST_WAIT_SECONDS = 0.2


class Stopped(BaseException):
    """Unwinds a thread whose task was cancelled."""


class Precedence:
    def __init__(self) -> None:
        self._until = 0.0
        self.stopped = False

    def claim(self, seconds: float) -> None:
        self._until = max(self._until, time.monotonic() + seconds)

    def stop(self) -> None:
        self.stopped = True

    def give_way(self) -> None:
        latest = time.monotonic() + _LONGEST_WAIT_SECONDS
        while time.monotonic() < min(self._until, latest):
            time.sleep(0.01)

    def pauser(self) -> Callable[[], None]:
        """For work that starts now, to be called often."""
        is_long_at = time.monotonic() + _SHORT_SECONDS

        def pause() -> None:
            if self.stopped:
                raise Stopped
            if time.monotonic() > is_long_at:
                self.give_way()

        return pause
