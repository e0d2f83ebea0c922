"""Keeping the index true to the logs, and to what is withheld."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from distilld.core import directories
from distilld.core.scope import Place
from distilld.core.turn import Turn
from distilld.dsh.cursor import Cursor
from distilld.dsh.listing import Listing
from distilld.dsh.reader import LogReader
from distilld.privacy.footprint import Footprint
from distilld.privacy.redact import Redactor
from distilld.privacy.withheld import Withheld
from distilld.sessions import helper
from distilld.sessions.batch import KEPT_READERS, Batch, Progress, Taken, edition
from distilld.sessions.index import Index
from distilld.sessions.record import record_of
from distilld.sessions.stretch import Setting
from distilld.store.projects import Projects

# A round leaves out a log that another process is found to be indexing too.
_ROUNDS = 5
_RESULT_WITHIN_TURNS = 30

Stopping = Callable[[], bool]


class Indexer:
    def __init__(
        self,
        index: Index,
        roots: Callable[[], list[Path]],
        projects: Callable[[], Projects],
        withheld: Withheld,
        redactor: Redactor,
        recorded_project: Callable[[str], str],
    ) -> None:
        self.index = index
        self._projects = projects
        self._withheld = withheld
        self._redactor = redactor
        self._roots = roots
        self._recorded_project = recorded_project
        self._listing = Listing()
        # Those that know more than their cursor says, by log and saved cursor.
        self._readers: dict[tuple[str, str], LogReader] = {}
        self._last_checked: object = None

    def update(
        self, stopping: Stopping, folders: list[str] | None = None, since: int = 0, helper_command: Sequence[str] = ()
    ) -> bool:
        """For the logs in `folders`, or all, that were written `since`. Returns whether it came to the end."""
        for _ in range(_ROUNDS):
            changed = self._changed_logs(folders, since)
            if helper_command and helper.is_worth_it(list(changed)):
                self._read_with_helper(changed, helper_command, stopping)
                helper_command = ()
            elif not changed or self._read(changed, stopping):
                return True
            if stopping():
                break
        return False

    def _changed_logs(self, folders: list[str] | None, since: int) -> dict[str, int]:
        """With their stamps, newest first. What is withheld, or whose log is gone, is removed on the way."""
        self.remove_withheld()
        # In this order, so that a log which another process has just indexed is not taken for a deleted one.
        known = self.index.stamps()
        found = self._listing.stamps(self._roots() if folders is None else folders)
        if found == known:
            return {}
        self._drop(_within(folders, known.keys() - found.keys()))
        changed = [log for log, stamp in found.items() if stamp != known.get(log)]
        return {log: found[log] for log in _newest_first(changed, since)}

    def drop_caches(self) -> None:
        self._listing = Listing()
        self.index.drop_caches()

    # Taking out

    def remove_withheld(self) -> None:
        """Remove what has become withheld, or known for a secret, since it was indexed."""
        rules = self._withheld.rules()
        keys = self._redactor.fingerprint()
        state = rules.purged, rules.sessions_off, keys
        if state == self._last_checked and self.index.note("edition") == edition(rules):
            return
        with self.index.db.transaction():
            rules = self._withheld.rules()
            if self.index.note("edition") != edition(rules):
                self.index.clear()
                self.index.set_note("edition", edition(rules))
                self._readers.clear()
            self.remove(rules.purged, rules.sessions_off)
            if not self.index.note(f"masked {keys}"):
                self._drop_logs_that_show_a_key()
                self.index.set_note(f"masked {keys}", "yes")
        self._last_checked = state

    def remove(self, turns: Collection[str], sessions: Collection[str]) -> None:
        with self.index.db.transaction():
            self.index.remove(self.index.keys_of(turns))
            for stretch in self.index.stretches_of(sessions):
                self.index.remove(stretch.turn_keys())

    def _drop(self, logs: Iterable[str]) -> None:
        for log in logs:
            with self.index.db.transaction():
                self.index.remove_log(log)

    def _drop_logs_that_show_a_key(self) -> None:
        """A key may have been pasted before it was configured. Its log is read again, now that it is known."""
        logs = set()
        for stretch in self.index.stretches():
            text = "\n".join(record.joined for record in self.index.records(stretch.turn_keys()).values())
            if self._redactor.mask_known(text) != text:
                logs.add(self.index.log_of(stretch))
        self._drop(logs)

    # Putting in

    def _read(self, stamps: Mapping[str, int], stopping: Stopping) -> bool:
        """Read what is new in these logs, in this order. False if it was stopped, or another process got ahead."""
        place_of = cache(partial(self._projects().place, own_session=False))
        batch = Batch(self.index, self._withheld)
        is_whole = True
        for log, stamp in stamps.items():
            # A log that cannot be read now is tried again next time. `status` names it.
            with suppress(OSError):
                is_whole = not stopping() and self._read_log(log, stamp, batch, place_of, stopping)
            if not is_whole:
                break
        batch.save()
        self._keep(batch.readers_to_keep())
        return is_whole and not batch.overtaken

    def _read_with_helper(self, stamps: Mapping[str, int], command: Sequence[str], stopping: Stopping) -> None:
        logs = list(stamps)
        with suppress(OSError), helper.indexing(command, logs[1::2]):
            self._read({log: stamps[log] for log in logs[::2]}, stopping)

    def _read_log(
        self, log: str, stamp: int, batch: Batch, place_of: Callable[[str], Place], stopping: Stopping
    ) -> bool:
        """Returns False if it was stopped."""
        progress = Progress(log, self.index.cursor(log))
        reader = self._readers.pop((log, progress.before), None) or self._new_reader(log, progress.before)
        # In the daemon, asking is what gives way to live turns.
        reader.pause = stopping
        for turn in reader.read():
            is_new = reader.restarted or not self.index.has(log, turn.id, turn.reason)
            if is_new and self._is_wanted(turn, batch):
                progress.take(self._taken(turn, place_of(self._directory_of(turn)), stopping))
            is_stopped = stopping()
            if is_stopped or batch.is_full_with(progress):
                progress = batch.add(progress, reader, stamp=0)
            if is_stopped or log in batch.overtaken:
                return not is_stopped
        batch.add(progress, reader, stamp)
        return True

    def _new_reader(self, log: str, cursor: str) -> LogReader:
        return LogReader(
            Path(log),
            Cursor.loads(cursor) if cursor else None,
            ignores=lambda directory: self._withheld.rules().ignores(directory),
            redactor=self._redactor,
            needed=_awaiting_results,
        )

    def _keep(self, readers: Mapping[tuple[str, str], LogReader]) -> None:
        self._readers = dict([*self._readers.items(), *readers.items()][-KEPT_READERS:])

    def _is_wanted(self, turn: Turn, batch: Batch) -> bool:
        # A subagent's or a goal's result is withheld with the request for it.
        requests = [earlier for earlier in turn.before if turn.reports_on in earlier.delegated]
        footprints = map(self._footprint_of, [turn, *requests])
        return bool(turn.human or turn.answer) and not any(map(batch.rules.reason_for, footprints))

    def _footprint_of(self, turn: Turn) -> Footprint:
        footprint = Footprint.of(turn)
        directory = self._directory_of(turn)
        if directory != turn.cwd:
            footprint.directories.append(directory)
        return footprint

    def _directory_of(self, turn: Turn) -> str:
        """Once a worktree is removed, only the journal may know which project it belonged to."""
        return turn.cwd if directories.exists(turn.cwd) else self._recorded_project(turn.id) or turn.cwd

    def _taken(self, turn: Turn, place: Place, pause: Stopping) -> Taken:
        project = directories.text(place.root) if place.root else ""
        setting = Setting(turn.session, turn.provider, project, (turn.cwd, *sorted(turn.visited)))
        return Taken(Footprint.of(turn), setting, record_of(turn, place.checkout, self._redactor, pause))


def _awaiting_results(turns: Sequence[Turn]) -> list[Turn]:
    latest = turns[-1]

    def awaits(turn: Turn) -> bool:
        return latest.number - turn.number < _RESULT_WITHIN_TURNS or latest.reports_on in turn.delegated

    return [turn for turn in turns if turn.delegated and awaits(turn)]


def _within(folders: list[str] | None, logs: Iterable[str]) -> list[str]:
    if folders is None:
        return list(logs)
    beginnings = tuple(os.path.join(folder, "") for folder in folders)
    return [log for log in logs if log.startswith(beginnings)]


def _newest_first(logs: Iterable[str], since: int) -> list[str]:
    """The latest sessions are the likeliest to be asked about."""
    written = {}
    for log in logs:
        with suppress(OSError):
            written[log] = os.path.getmtime(log) * 1000
    return sorted((log for log in written if written[log] >= since), key=written.__getitem__, reverse=True)
