"""The event log, as a person asks to see it."""

from collections.abc import AsyncIterator, Callable, Iterator
from itertools import islice

from distilld.core.errors import Refused
from distilld.events.log import Event, EventLog, Filter


class EventFeed:
    """`sweep` first scrubs the log of scopes whose folder was deleted."""

    def __init__(self, events: EventLog, sweep: Callable[[], object], wanted: Filter) -> None:
        if wanted.type:
            _check_type(wanted.type)
        sweep()
        self._events = events
        self._wanted = wanted
        self._last_seq = events.last_seq()

    def so_far(self, limit: int | None) -> list[Event]:
        """The last `limit` events, oldest first."""
        newest_first = (event for event in self._events.newest_first() if event["seq"] <= self._last_seq)
        return list(islice(filter(self._wanted, newest_first), limit))[::-1]

    async def from_now_on(self) -> AsyncIterator[Event]:
        async for event in self._events.follow(self._last_seq):
            if self._wanted(event):
                yield event

    def faults(self) -> Iterator[str]:
        """For each event, what is wrong with its payload; empty if nothing is."""
        from distilld.events.models import validate_line

        for line in self._events.lines():
            try:
                validate_line(line)
            except ValueError as error:
                yield str(error)
            else:
                yield ""


def _check_type(name: str) -> None:
    from distilld.events.models import PAYLOADS

    types = [known.removeprefix("memory/") for known in PAYLOADS]
    if name.removeprefix("memory/") not in types:
        raise Refused(f"--type is one of {', '.join(types)}")
