"""Which turns a replay is about."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from distilld.core import directories
from distilld.core.errors import NotFound
from distilld.core.outcome import Recorded, State
from distilld.core.turn import Turn
from distilld.distill import gate
from distilld.distill.conversation import Candidate, candidates
from distilld.dsh.logs import find_logs
from distilld.dsh.reader import LogReader
from distilld.pipeline.admission import Admission
from distilld.privacy import withheld


@dataclass(frozen=True)
class Selection:
    paths: Sequence[Path] = ()
    since: int = 0
    project: Path | None = None
    redo: bool = False
    # If any are given, only these.
    turn_ids: Collection[str] = ()

    @property
    def is_everything(self) -> bool:
        return not (self.paths or self.since or self.project or self.turn_ids)

    @property
    def waived(self) -> list[str]:
        """The reasons for withholding that the person overrides by naming what they want."""
        waived = [withheld.UNTRACED] if self.project else []
        if self.redo and (self.project or self.paths) and not self.turn_ids:
            waived += [withheld.WAS_OFF, withheld.WAS_IGNORED]
        return waived

    @property
    def replaces(self) -> list[State]:
        """The recorded outcomes that this replay may set aside."""
        return ["skipped", "stored", "nothing"] if self.redo else ["skipped"]

    def wants(self, recorded: Recorded, obstacle: str) -> bool:
        """Whether the turn is to be recorded anew."""
        if not recorded.state:
            return True
        return not obstacle and recorded.state in self.replaces and recorded.reason != withheld.PURGED

    def logs(self, roots: Sequence[Path]) -> list[str]:
        logs = set() if self.paths else set(find_logs(roots))
        for path in self.paths:
            if path.is_dir():
                logs.update(find_logs([path]))
            elif path.is_file():
                logs.add(str(path))
            else:
                raise NotFound(f"{path} is not a session log or a folder of them")
        return sorted(set(map(os.path.abspath, logs)))

    def candidates(self, reader: LogReader, admission: Admission) -> Iterator[Candidate]:
        """If the log cannot be read to its end, the reader's cursor says why."""
        root = admission.root_of(directories.typed(self.project)) if self.project else None
        try:
            for candidate in candidates(filter(self._includes, reader.read())):
                if not self.project or admission.place_of(candidate.turn).root == root:
                    yield self._resumed_if_named(candidate)
        except OSError as error:
            reader.cursor.problem = error.strerror or str(error)

    def _includes(self, turn: Turn) -> bool:
        if self.turn_ids:
            return turn.id in self.turn_ids
        return turn.ended >= self.since

    def _resumed_if_named(self, candidate: Candidate) -> Candidate:
        """To name an unfinished turn is to ask for its words."""
        turn = candidate.turn
        if self.turn_ids and turn.human and not gate.is_answered(turn):
            return Candidate(turn, resumed=True)
        return candidate
