"""From a turn in a log to a row in the journal."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

from distilld.core import directories
from distilld.core.scope import Place
from distilld.core.turn import Turn
from distilld.distill import conversation, gate
from distilld.distill.conversation import Candidate
from distilld.distill.excerpting import excerpt_of
from distilld.dsh.cursor import Cursor
from distilld.dsh.reader import LogReader
from distilld.pipeline.journal import Arrival, Journal
from distilld.privacy import withheld
from distilld.privacy.footprint import Footprint
from distilld.privacy.redact import Redactor
from distilld.store.projects import Projects

FORMER_REPOSITORY = "another repository had this path at the time"
# A transaction takes this many turns, which bounds both memory and the wait of other processes.
BATCH_TURNS = 200
_MAX_KEPT_PATHS = 1000

Pause = Callable[[], object]


class Admission:
    """Made for one pass over some logs: it remembers what is withheld, and which project each directory is in."""

    def __init__(
        self,
        journal: Journal,
        rules: withheld.Rules,
        projects: Projects,
        redactor: Redactor,
        waived: Sequence[str] = (),
    ) -> None:
        self._journal = journal
        self._rules = rules
        self._redactor = redactor
        self._waived = waived
        self._exists = lru_cache(1024)(directories.exists)
        self._place = lru_cache(1024)(lambda directory: projects.place(directory, own_session=False))
        self.root_of = lru_cache(1024)(projects.root_of)

    def reader(self, log: str, cursor: Cursor | None = None, *, to_send: bool = True) -> LogReader:
        """Only turns that are read `to_send` know their session's secrets, which take time to find."""
        redactor = self._redactor if to_send else None
        return LogReader(
            Path(log), cursor, ignores=self._rules.ignores, redactor=redactor, needed=conversation.needed_later
        )

    def place_of(self, turn: Turn) -> Place:
        return self._place(self._recorded_project(turn) or turn.cwd)

    def _recorded_project(self, turn: Turn) -> str:
        """Once a worktree is removed, only the journal knows which project it belonged to."""
        return "" if self._exists(turn.cwd) else self._journal.project_of(turn.id)

    def obstacle(self, candidate: Candidate) -> str:
        """Why the turn is not sent; empty if it is."""
        return self._withheld(candidate.turn) or candidate.skip_reason

    def was_left_to_replay(self, turn: Turn) -> bool:
        return self._rules.was_left_to_replay(turn)

    def _withheld(self, turn: Turn) -> str:
        footprint = Footprint.of(turn)
        waived = self._waived
        project = self._recorded_project(turn)
        if project:
            footprint.directories.append(project)
            if self._exists(project):
                waived = (*waived, withheld.UNTRACED)
        reason = self._rules.reason_for(footprint, waived=waived)
        if not reason and turn.ended < self.place_of(turn).since:
            return FORMER_REPOSITORY
        return reason

    def arrival(self, turn: Turn, obstacle: str, pause: Pause) -> Arrival:
        place = self.place_of(turn)
        project = place.private.project or ""
        arrival = Arrival(turn.id, turn.session, turn.number, turn.ended, project, turn.provider, turn.model)
        if obstacle:
            return replace(arrival, state="skipped", reason=obstacle)
        try:
            return self._with_excerpt(arrival, turn, place, pause)
        except Exception as error:
            if not self._journal.db.is_current:
                raise
            # One turn must not stop the rest of its log. Only the error's type is sure to hold none of its text.
            return replace(arrival, state="skipped", reason=f"a fault in distilld ({type(error).__name__})")

    def _with_excerpt(self, arrival: Arrival, turn: Turn, place: Place, pause: Pause) -> Arrival:
        def mask(texts: Sequence[str]) -> list[str]:
            pause()
            return self._redactor.mask_together(texts, turn.secrets, pause)

        earlier = self._context_of(turn, place)
        sent = [turn, earlier] if earlier else [turn]
        excerpt = excerpt_of(turn, earlier, place, mask)
        if any(self._roots(each) - {place.root, None} for each in sent):
            excerpt.only_about = place.private.label
        footprints = [asdict(self._lasting_footprint(each, mask)) for each in sent]
        return replace(
            arrival,
            reason=gate.hold_reason(turn),
            chars=excerpt.chars,
            excerpt=excerpt.dumps(),
            footprints=json.dumps(footprints),
        )

    def _context_of(self, turn: Turn, place: Place) -> Turn | None:
        """Only what may be sent itself, to this provider, about this project."""
        earlier = conversation.context_of(turn)
        if earlier is None or earlier.provider != turn.provider or self.place_of(earlier).root != place.root:
            return None
        # Only the journal knows the session of a turn that a fork inherited from further back than its parent.
        was_turned_off = self._journal.recorded(earlier.id).reason == withheld.SESSION_OFF
        return None if was_turned_off or self._withheld(earlier) else earlier

    def _roots(self, turn: Turn) -> set[Path | None]:
        return {self.place_of(turn).root, *map(self.root_of, turn.visited)}

    def _lasting_footprint(self, turn: Turn, mask: Callable[[Sequence[str]], list[str]]) -> Footprint:
        """To be kept while the turn waits. A command's words that name no file may be secrets, and are left out."""
        footprint = Footprint.of(turn)
        existing = list(islice(filter(self._exists, footprint.full_paths()), _MAX_KEPT_PATHS))
        footprint.paths = mask(["\n".join(existing)])[0].split("\n") if existing else []
        footprint.directories += [str(root) for root in self._roots(turn) if root]
        return footprint
