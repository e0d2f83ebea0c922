"""What a replay would do: counting and pricing the turns of old logs, without changing anything."""

import os
import signal
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from distilld.app import App
from distilld.config.settings import BUILTIN
from distilld.core.errors import NotFound
from distilld.core.outcome import State
from distilld.core.text import estimate_tokens
from distilld.core.turn import Turn
from distilld.distill import gate, prompts
from distilld.distill.excerpt import rough_text
from distilld.dsh.logs import find_logs
from distilld.pipeline.admission import BATCH_TURNS, Admission, reader_of
from distilld.pipeline.journal import PACK_CHARS, PACK_TURNS, PURGED

_CALL_TOKENS = estimate_tokens(prompts.DISTILL) + prompts.kept_room(1) // 3
# A turn's share of the merge candidates, its tags and the reply.
_TURN_TOKENS = 100
# Less than this is read sooner than helpers start. A larger log is streamed, as a helper returns all its turns at once.
_HELPER_BYTES = 16 << 20
_MAX_HELPERS = 4


@dataclass(frozen=True)
class Selection:
    paths: Sequence[Path] = ()
    since: int = 0
    project: Path | None = None
    redo: bool = False

    @property
    def is_everything(self) -> bool:
        return not (self.paths or self.since or self.project)

    def logs(self, app: App) -> list[str]:
        logs = set() if self.paths else set(find_logs(app.session_roots()))
        for path in self.paths:
            if not path.is_dir() and not path.is_file():
                raise NotFound(f"{path} is not a session log or a folder of them")
            logs |= set(find_logs([path])) if path.is_dir() else {str(path)}
        return sorted(set(map(os.path.abspath, logs)))

    def turns(
        self, app: App, admission: Admission, log: str, problems: list[str], *, to_send: bool = False
    ) -> Iterator[Turn]:
        root = self.project and admission.place(str(self.project.resolve())).root
        reader = reader_of(app, log, to_send=to_send)
        try:
            for turn in reader.read():
                if turn.ended >= self.since and (not self.project or admission.place_of(turn).root == root):
                    yield turn
        except OSError as error:
            reader.cursor.problem = error.strerror or str(error)
        if reader.cursor.problem:
            problems.append(f"{log}: {reader.cursor.problem}")

    @property
    def replaces(self) -> list[State]:
        """The recorded outcomes that this replay may set aside."""
        return ["skipped", "stored", "nothing"] if self.redo else ["skipped"]

    def wants(self, state: str, reason: str, obstacle: str) -> bool:
        """Whether a turn that the journal has in this state, or lacks, is to be recorded anew."""
        again = state in self.replaces and (state == "skipped" or reason != PURGED)
        return not state or (again and not obstacle)


@dataclass
class Counts:
    logs: int = 0
    eligible: int = 0
    already_done: int = 0
    to_distill: int = 0
    estimated_tokens: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


class _Sighting(NamedTuple):
    id: str
    obstacle: str
    chars: int
    tokens: int


class Survey:
    """Afterwards the journal's `chosen` table holds the selected turns."""

    def __init__(self, app: App, selection: Selection) -> None:
        self.selection, self.counts = selection, Counts()
        self.logs_with_news: dict[str, None] = {}
        self._app = app
        app.journal.choose([], afresh=True)
        for log, sightings in self._read(selection.logs(app)):
            self._count(log, iter(sightings))
        if selection.is_everything:
            # Their logs may be gone, but the journal still has their text.
            self.counts.to_distill += app.journal.choose_unfinished()
        if app.settings.model == BUILTIN:
            self.counts.estimated_tokens = 0

    def _read(self, logs: list[str]) -> Iterator[tuple[str, Iterable[_Sighting]]]:
        sizes = {}
        for log in logs:
            with suppress(OSError):
                sizes[log] = os.path.getsize(log)
        shared = [log for log, size in sizes.items() if size < _HELPER_BYTES]
        if (
            sum(sizes[log] for log in shared) > _HELPER_BYTES
            and (helpers := min(_MAX_HELPERS, os.cpu_count() or 1)) > 1
        ):
            from multiprocessing import Pool

            with Pool(helpers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
                results = pool.imap(partial(_help_with, self._app.home.dsh, self.selection), shared, 2)
                for log, (sightings, problems) in zip(shared, results, strict=True):
                    self.counts.problems += problems
                    yield log, sightings
            logs = sorted(set(logs) - set(shared))
        admission = Admission(self._app)
        for log in logs:
            yield log, _sightings(self._app, admission, self.selection, log, self.counts.problems)

    def _count(self, log: str, sightings: Iterator[_Sighting]) -> None:
        counts, journal = self.counts, self._app.journal
        counts.logs += 1
        pack_turns, pack_chars = PACK_TURNS, 0
        while batch := list(islice(sightings, BATCH_TURNS)):
            unseen = journal.choose([turn.id for turn in batch])
            for turn in batch:
                if (recorded := unseen.pop(turn.id, None)) is None:
                    continue
                if wanted := self.selection.wants(*recorded, turn.obstacle):
                    self.logs_with_news[log] = None
                counts.eligible += turn.obstacle in ("", gate.PLEASANTRY)
                if turn.obstacle:
                    counts.skipped[turn.obstacle] += 1
                elif recorded[0] in ("stored", "nothing") and not wanted:
                    counts.already_done += 1
                else:
                    if pack_turns >= PACK_TURNS or pack_chars + turn.chars > PACK_CHARS:
                        pack_turns, pack_chars = 0, 0
                        counts.estimated_tokens += _CALL_TOKENS
                    pack_turns, pack_chars = pack_turns + 1, pack_chars + turn.chars
                    counts.to_distill += 1
                    counts.estimated_tokens += turn.tokens + _TURN_TOKENS


def _sightings(
    app: App, admission: Admission, selection: Selection, log: str, problems: list[str]
) -> Iterator[_Sighting]:
    for turn in selection.turns(app, admission, log, problems):
        text = rough_text(turn)
        yield _Sighting(turn.id, admission.obstacle(turn), len(text), estimate_tokens(text))


@cache
def _helpers_own(dsh_home: Path) -> tuple[App, Admission]:
    app = App(dsh_home, {"model": BUILTIN}, dry_run=True)
    return app, Admission(app)


def _help_with(dsh_home: Path, selection: Selection, log: str) -> tuple[list[_Sighting], list[str]]:
    problems: list[str] = []
    return list(_sightings(*_helpers_own(dsh_home), selection, log, problems)), problems
