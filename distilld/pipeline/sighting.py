"""Reading many logs for just what it takes to count and price their turns, in several processes if that pays."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from distilld.core.text import estimate_tokens
from distilld.distill import gate
from distilld.distill.excerpting import rough_text
from distilld.pipeline.admission import Admission
from distilld.pipeline.selection import Selection
from distilld.privacy import withheld

# Less than this is read sooner than helpers start. A larger log is streamed, as a helper returns all its turns at once.
_HELPER_BYTES = 16 << 20
_MAX_HELPERS = 4

# From the waived reasons to an admission. One that is handed to a helper must be picklable.
Admit = Callable[[tuple[str, ...]], Admission]


class Sighting(NamedTuple):
    id: str
    eligible: bool
    obstacle: str
    # Turns that agree in this may share a call.
    lane: tuple[str, str, str]
    cwd: str
    chars: int
    tokens: int


def sight(
    logs: Sequence[str], selection: Selection, admit: Admit, admit_in_helper: Admit, problems: dict[str, str]
) -> Iterator[tuple[str, Iterable[Sighting]]]:
    """Each log with its turns. What is wrong with a log is added to `problems`."""
    helpers = min(_MAX_HELPERS, os.cpu_count() or 1)
    shared = _worth_sharing(logs) if helpers > 1 else []
    if shared:
        from multiprocessing import Pool

        with Pool(helpers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            results = pool.imap(partial(_help_with, admit_in_helper, selection), shared, 2)
            for log, (sightings, its_problems) in zip(shared, results, strict=True):
                problems.update(its_problems)
                yield log, sightings
    admission = admit(tuple(selection.waived))
    for log in sorted(set(logs) - set(shared)):
        yield log, _sightings(admission, selection, log, problems)


def _worth_sharing(logs: Sequence[str]) -> list[str]:
    sizes = {}
    for log in logs:
        with suppress(OSError):
            sizes[log] = os.path.getsize(log)
    small = {log: size for log, size in sizes.items() if size < _HELPER_BYTES}
    return list(small) if sum(small.values()) > _HELPER_BYTES else []


def _help_with(admit: Admit, selection: Selection, log: str) -> tuple[list[Sighting], dict[str, str]]:
    problems: dict[str, str] = {}
    return list(_sightings(admit(tuple(selection.waived)), selection, log, problems)), problems


def _sightings(admission: Admission, selection: Selection, log: str, problems: dict[str, str]) -> Iterator[Sighting]:
    reader = admission.reader(log, to_send=False)
    for candidate in selection.candidates(reader, admission):
        turn = candidate.turn
        obstacle = admission.obstacle(candidate)
        eligible = obstacle != withheld.IGNORED and gate.is_eligible(turn)
        lane = (admission.place_of(turn).private.project or "", turn.provider, turn.model)
        text = rough_text(turn)
        yield Sighting(turn.id, eligible, obstacle, lane, turn.cwd, len(text), estimate_tokens(text))
    if reader.cursor.problem:
        problems[log] = reader.cursor.problem
