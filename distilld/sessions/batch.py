"""Turns on their way into the index, written many logs to a transaction."""

from dataclasses import dataclass, field

from distilld.dsh.reader import NEWEST_FORMAT, LogReader
from distilld.privacy.footprint import Footprint
from distilld.privacy.redact import MASKING_VERSION
from distilld.privacy.withheld import Rules, Withheld
from distilld.sessions import words
from distilld.sessions.index import Index
from distilld.sessions.record import Record
from distilld.sessions.stretch import Setting

# This bounds both memory and the wait of other processes.
_BATCH_CHARS = 500_000
# The many small objects of even a short log take as much memory as this much text.
_CHARS_FOR_A_LOG = 8_000
# A reader that is not kept starts again from its cursor.
KEPT_READERS = 8


def edition(rules: Rules) -> str:
    """An index of another edition has to be built anew, since any of its turns may be affected."""
    return f"{words.edition()} {MASKING_VERSION} {NEWEST_FORMAT} {rules.ignoring_stamp}"


@dataclass(frozen=True)
class Taken:
    footprint: Footprint
    setting: Setting
    record: Record


@dataclass
class Progress:
    """What was read of one log since its cursor was last saved."""

    log: str
    before: str
    is_first: bool = True
    turns: list[Taken] = field(default_factory=list)
    chars: int = _CHARS_FOR_A_LOG
    after: str = ""
    # 0 until the log has been read to its end.
    stamp: int = 0
    # The log was rewritten, so what was indexed of it is void.
    from_scratch: bool = False

    def take(self, turn: Taken) -> None:
        self.turns.append(turn)
        # This also works the words out now, rather than while other processes wait for the transaction.
        self.chars += len(turn.record.searched)


class Batch:
    """Several processes may index at once, so a log's progress is saved only if nobody else has moved its cursor."""

    def __init__(self, index: Index, withheld: Withheld) -> None:
        self._index = index
        self._withheld = withheld
        self.rules = withheld.rules()
        self.overtaken: set[str] = set()
        self._pending: list[Progress] = []
        self._chars = 0
        self._readers: dict[tuple[str, str], LogReader] = {}

    def is_full_with(self, progress: Progress) -> bool:
        return self._chars + progress.chars >= _BATCH_CHARS

    def add(self, progress: Progress, reader: LogReader, stamp: int) -> Progress:
        """Returns the progress to go on with."""
        progress.after = reader.cursor.dumps()
        progress.stamp = stamp
        progress.from_scratch = reader.restarted and progress.is_first
        self._pending.append(progress)
        if stamp and not reader.at_rest and len(self._readers) < KEPT_READERS:
            self._readers[progress.log, progress.after] = reader
        self._chars += progress.chars
        if self._chars >= _BATCH_CHARS:
            self.save()
        return Progress(progress.log, progress.after, is_first=False)

    def save(self) -> None:
        pending = self._pending
        self._pending = []
        self._chars = 0
        with self._index.db.transaction():
            # A purge may have come since these turns were read.
            now = self._withheld.rules()
            is_same_edition = edition(self.rules) == edition(now) == self._index.note("edition")
            for progress in pending:
                if is_same_edition and self._index.cursor(progress.log) == progress.before:
                    self._save(progress, now)
                else:
                    self.overtaken.add(progress.log)

    def readers_to_keep(self) -> dict[tuple[str, str], LogReader]:
        """By log and cursor. Ask after `save`: a reader will not give the same turns again."""
        return {key: reader for key, reader in self._readers.items() if key[0] not in self.overtaken}

    def _save(self, progress: Progress, now: Rules) -> None:
        turns = progress.turns
        if (now.purged, now.sessions_off) != (self.rules.purged, self.rules.sessions_off):
            turns = [turn for turn in turns if not now.reason_for(turn.footprint)]
        if progress.from_scratch:
            self._index.remove_log(progress.log)
        self._index.add(progress.log, [(turn.setting, turn.record) for turn in turns])
        self._index.save_progress(progress.log, progress.stamp, progress.after)
