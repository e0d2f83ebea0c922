"""What a replay would do: counting and pricing the turns of old logs, without changing anything."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from distilld.core.outcome import Recorded
from distilld.core.text import estimate_tokens
from distilld.distill import prompts
from distilld.distill.requests import kept_room
from distilld.pipeline.admission import BATCH_TURNS
from distilld.pipeline.chosen import Chosen
from distilld.pipeline.packing import Load
from distilld.pipeline.selection import Selection
from distilld.pipeline.sighting import Sighting
from distilld.privacy import withheld

_CALL_TOKENS = estimate_tokens(prompts.DISTILL) + kept_room(1) // 3
# A turn's share of the merge candidates, its tags and the reply.
_TURN_TOKENS = 100


@dataclass
class Counts:
    logs: int = 0
    eligible: int = 0
    already_done: int = 0
    to_distill: int = 0
    estimated_tokens: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    # Directories that are gone, and were left out as they may have been an ignored project's.
    untraced: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class Estimate:
    """The turns that it counts become the journal's chosen ones."""

    def __init__(self, selection: Selection, chosen: Chosen) -> None:
        self.selection = selection
        self.counts = Counts()
        # An earlier redo stopped part-way, and this one finishes it.
        self.resumes_redo = False
        self.logs_with_news: dict[str, None] = {}
        # For each log, what is wrong with it; empty if nothing is.
        self.log_problems: dict[str, str] = {}
        self._chosen = chosen
        self._open_packs: dict[tuple[str, str, str], Load] = {}

    def add_log(self, log: str, sightings: Iterable[Sighting]) -> None:
        self.counts.logs += 1
        unread = iter(sightings)
        while batch := list(islice(unread, BATCH_TURNS)):
            # Copies of a log hold the same turns, which count once.
            new = self._chosen.add([turn.id for turn in batch])
            for turn in batch:
                if turn.id in new:
                    self._count(log, turn, new.pop(turn.id))
        if self.log_problems.setdefault(log, ""):
            self.counts.problems.append(f"{log}: {self.log_problems[log]}")

    def _count(self, log: str, turn: Sighting, recorded: Recorded) -> None:
        counts = self.counts
        is_wanted = self.selection.wants(recorded, turn.obstacle)
        is_done = recorded.state in ("stored", "nothing") or recorded.reason == withheld.PURGED
        if is_wanted:
            self.logs_with_news[log] = None
        if turn.eligible:
            counts.eligible += 1
        if is_done and not is_wanted:
            counts.already_done += 1
        elif turn.obstacle:
            counts.skipped[turn.obstacle] += 1
        else:
            counts.to_distill += 1
            counts.estimated_tokens += self._price(turn)
        if turn.obstacle == withheld.UNTRACED and turn.cwd not in counts.untraced:
            counts.untraced.append(turn.cwd)

    def _price(self, turn: Sighting) -> int:
        tokens = turn.tokens + _TURN_TOKENS
        pack = self._open_packs.get(turn.lane)
        if pack and pack.take(turn.chars):
            return tokens
        self._open_packs[turn.lane] = Load(1, turn.chars)
        return tokens + _CALL_TOKENS
