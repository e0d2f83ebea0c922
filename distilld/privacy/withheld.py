"""The one place that says whether a turn may be sent to a model or indexed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Protocol

from distilld.core import clock, directories, files, outcome
from distilld.core.text import short_hash
from distilld.core.turn import Turn
from distilld.privacy import periods
from distilld.privacy.choices import Choices, Update
from distilld.privacy.footprint import Footprint
from distilld.privacy.periods import Period

IGNORED = "in an ignored project"
WAS_IGNORED = "its project was ignored at the time"
WAS_OFF = "enabled was off"
SESSION_OFF = "its session is under /memory off"
PURGED = outcome.PURGED
UNTRACED = "its directory is gone, and may have been an ignored project's"

# Whether any of the directories lies in one of the folders.
LiesIn = Callable[[Sequence[str], Iterable[Path | str | None]], bool]


class Worktrees(Protocol):
    def owners_of(self, paths: Iterable[Path], moment: int) -> set[str]: ...


class Projects(Protocol):
    @property
    def worktrees(self) -> Worktrees: ...

    def root_of(self, directory: str) -> Path | None: ...

    def is_traceable(self, directory: str) -> bool: ...


class Withheld:
    """`inherited` gives the periods to start from, when there is no file of them yet."""

    def __init__(
        self,
        folder: Path,
        choices: Callable[[], Choices],
        lies_in: LiesIn,
        projects: Projects,
        note_worktrees: Callable[[Sequence[str]], None],
        purged: Callable[[], frozenset[str]],
        inherited: Callable[[], Iterable[Period]] = tuple,
        *,
        dry_run: bool = False,
    ) -> None:
        self._file = folder / "periods.json"
        self._lock = folder.parent / "locks" / "withheld"
        self._choices = choices
        self._lies_in = lies_in
        self._projects = projects
        self._note_worktrees = note_worktrees
        self._purged = purged
        self._inherited = inherited
        self._dry_run = dry_run
        self._cached: tuple[int, list[Period]] = (0, [])
        # Only the daemon's environment says what held while turns ran.
        self.in_daemon = False

    def rules(self) -> "Rules":
        """A snapshot, for one pass over some turns."""
        return Rules(self._choices().ignored, self.observe(), self._purged(), self._lies_in, self._projects)

    def observe(self) -> list[Period]:
        """Start and end periods to match the settings, and note ignored projects' worktrees while git lists them."""
        self._note_worktrees(self._choices().ignored)
        return self._update(lambda recorded: Update(self._choices(), self.in_daemon).applied_to(recorded))

    def is_off(self, session: str) -> bool:
        return Period("session", session, 0) in self._read()

    def turn_off(self, session: str) -> None:
        """For the whole session, with its turns so far."""
        self.add([Period("session", session, 0)])

    def turn_on(self, session: str) -> None:
        """For later turns only."""
        off = Period("session", session, 0)
        self._update(lambda recorded: [replace(off, end=clock.now()) if one == off else one for one in recorded])

    def add(self, more: Sequence[Period]) -> None:
        self._update(lambda recorded: list(dict.fromkeys([*recorded, *more])))

    def _read(self) -> list[Period]:
        stamp = files.stamp(self._file)
        if stamp != self._cached[0]:
            self._cached = stamp, periods.read(self._file)
        return self._cached[1]

    def _update(self, change: Callable[[list[Period]], list[Period]]) -> list[Period]:
        recorded = self._read()
        is_new = not self._cached[0]
        inherited = list(self._inherited()) if is_new else []
        changed = change([*inherited, *recorded])
        if self._dry_run or (changed == recorded and not is_new):
            return changed
        with files.locked(self._lock):
            changed = change(periods.read(self._file) if self._file.exists() else inherited)
            periods.write(self._file, changed)
        return changed


class Rules:
    def __init__(
        self, ignored: Sequence[str], past: list[Period], purged: frozenset[str], lies_in: LiesIn, projects: Projects
    ) -> None:
        self.purged = purged
        self._ignored = tuple(ignored)
        self._lies_in = lies_in
        self._root_of = lru_cache(4096)(projects.root_of)
        self._is_traceable = lru_cache(4096)(projects.is_traceable)
        self._worktrees = projects.worktrees
        self._resolve = lru_cache(4096)(directories.resolve)
        self._covers = lru_cache(4096)(self._covers_directory)
        self._off = [period for period in past if period.kind == "off"]
        self._manual = [period for period in past if period.kind == "manual"]
        self._ignoring = [period for period in past if period.kind == "ignored"]
        self._sessions: dict[str, list[Period]] = {}
        for period in past:
            if period.kind == "session":
                self._sessions.setdefault(period.subject, []).append(period)

    @cached_property
    def sessions_off(self) -> frozenset[str]:
        return frozenset(session for session, past in self._sessions.items() if any(one.end is None for one in past))

    @cached_property
    def ignoring_stamp(self) -> str:
        """Changes whenever turns of any session may be judged otherwise."""
        return short_hash(repr((self._ignored, self._off, self._ignoring)))

    def ignores(self, directory: str) -> bool:
        """Whether a session that begins there is not to be read at all."""
        return self._lies_in(self._ignored, [directory])

    def was_left_to_replay(self, turn: Turn) -> bool:
        """Whether `auto_distill` is off, or was when it ended. It is withheld from the daemon only."""
        return any(period.end is None or period.overlaps(turn.ended, turn.ended) for period in self._manual)

    def reason_for(self, turn: Footprint, *, waived: Sequence[str] = ()) -> str:
        """Why the turn may be neither sent nor indexed; empty if it may.

        A person can waive `WAS_OFF`, `WAS_IGNORED` and `UNTRACED` by naming the turns.
        """
        return next((reason for reason in self._reasons(turn) if reason not in waived), "")

    def _reasons(self, turn: Footprint) -> Iterable[str]:
        if turn.id in self.purged:
            yield PURGED
        if _during(self._sessions.get(turn.session, ()), turn):
            yield SESSION_OFF
        if self._touches(self._ignored, turn):
            yield IGNORED
        if _during(self._off, turn):
            yield WAS_OFF
        ignored_then = {period.subject for period in _during(self._ignoring, turn)}
        if self._touches(tuple(sorted(ignored_then.difference(self._ignored))), turn):
            yield WAS_IGNORED
        if self._ignored and not all(map(self._is_traceable, turn.directories)):
            yield UNTRACED

    def _touches(self, folders: tuple[str, ...], turn: Footprint) -> bool:
        if not folders:
            return False
        if any(self._covers(folders, directory) for directory in turn.directories):
            return True
        paths = set(map(directories.resolve, turn.full_paths()))
        # Outside the turn's own directories, a path may lead into a worktree of an ignored repository.
        if self._lies_in(folders, paths) or any(self._covers(folders, str(path.parent)) for path in paths):
            return True
        # Something else may be where such a worktree was.
        owners = self._worktrees.owners_of([*map(self._resolve, turn.directories), *paths], turn.started)
        return any(self._covers(folders, owner) for owner in owners)

    def _covers_directory(self, folders: tuple[str, ...], directory: str) -> bool:
        return bool(folders and directory) and self._lies_in(folders, [directory, self._root_of(directory)])


def _during(periods: Iterable[Period], turn: Footprint) -> list[Period]:
    return [period for period in periods if period.overlaps(turn.started, turn.ended)]
