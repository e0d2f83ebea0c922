"""Reading one session log onwards from a cursor."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from distilld.core import files
from distilld.core.turn import Turn, open_requests
from distilld.dsh import records
from distilld.dsh.amending import Found, with_real_ends, with_sane_times
from distilld.dsh.cursor import Bookmark, Cursor, Session
from distilld.dsh.fold import WANTED, Fold, is_seed_marker
from distilld.dsh.frames import MAGIC
from distilld.dsh.lines import GAP, TOO_LONG, Line, Lines
from distilld.privacy.redact import Redactor

NEWEST_FORMAT = 4
_CHECKED_BYTES = 512

# From a session's turns, oldest first, to those that later ones need.
Needed = Callable[[Sequence[Turn]], Sequence[Turn]]


class LogReader:
    """Call `read` again as the file grows: it goes on from where it stopped.

    Requests that may yet have a result, and the turns that are `needed`, come with each later turn as its `before`.
    The cursor stays in front of them, so a reader that starts from it gives some turns again. Only with a `redactor`
    do turns know their session's secrets.
    """

    def __init__(
        self,
        path: Path,
        cursor: Cursor | None = None,
        *,
        ignores: Callable[[str], bool] = lambda _: False,
        redactor: Redactor | None = None,
        needed: Needed = lambda _: (),
        pause: Callable[[], object] = lambda: None,
    ) -> None:
        self.path = path
        # The last `read` found the file rewritten, and started from its top.
        self.restarted = False
        # Called between chunks of the file.
        self.pause = pause
        self._compressed = path.suffix == ".zstd"
        self._ignores = ignores
        self._redactor = redactor
        self._needed = needed
        self._start(cursor or Cursor())

    def _start(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self._position = cursor.bookmark.position
        self._fold = self._new_fold(cursor.session) if cursor.session else None
        self._last_rest = cursor.bookmark
        self._held: list[Found] = []

    @property
    def at_rest(self) -> bool:
        """The cursor says all that this reader knows."""
        return self._fold is None or (self._fold.at_rest and not self._held)

    @property
    def session_id(self) -> str:
        return self._fold.session.id if self._fold else ""

    @property
    def is_mid_turn(self) -> bool:
        return self._fold is not None and self._fold.is_mid_turn

    def read(self) -> Iterator[Turn]:
        with open(self.path, "rb", buffering=1 << 16) as file:
            self.restarted = self.cursor.checksum != _checksum(file, self.cursor.end)
            if self.restarted:
                self._start(Cursor())
            lines = Lines(file, self._position, WANTED | {b"session"}, self.pause, compressed=self._compressed)
            amended = with_sane_times(with_real_ends(self._folded(file, lines)), lambda: _written(file))
            yield from self._with_context(amended)
            if self._fold is None:
                return
            if self._fold.malformed_lines:
                self._note_problem("a line that is not valid JSON was skipped")
            self._position = lines.after
            self._note_rest(self._fold, lines)
            self.cursor.bookmark = self._held[0].bookmark if self._held else self._last_rest
            self.cursor.end = max(lines.end, self.cursor.end)
            self.cursor.checksum = _checksum(file, self.cursor.end)

    def _folded(self, file: BinaryIO, lines: Lines) -> Iterator[Found]:
        unread = iter(lines)
        fold = self._fold or self._read_header(file, lines, unread)
        if fold is None:
            return
        # It may be set anew for each read.
        fold.pause = self.pause
        lines.wants_every_result = fold.awaits_answer
        for kind, line in unread:
            if fold.takes_undecoded(kind, line):
                continue
            if kind in (GAP, TOO_LONG):
                self._note_damage(kind, line)
                continue
            ended = fold.feed(kind, line)
            lines.wants_every_result = fold.awaits_answer
            if ended:
                found = Found(ended.turn, self._last_rest, ended.inherited)
                self._note_rest(fold, lines)
                yield found

    def _read_header(self, file: BinaryIO, lines: Lines, unread: Iterator[Line]) -> Fold | None:
        """None if there is no header yet, or the log is not one to read."""
        for kind, line in unread:
            if kind in (GAP, TOO_LONG):
                self._note_damage(kind, line)
                continue
            session = self._session_of(file, records.loads(line))
            if session:
                self._fold = self._new_fold(session)
                self._note_rest(self._fold, lines)
            return self._fold
        if self._is_something_else(file, lines):
            self._note_problem("it is not a DSH session log, in UTF-8 with one record a line")
        return None

    def _note_damage(self, kind: bytes, description: bytes) -> None:
        self.cursor.problem = description.decode()
        if self._fold and kind == GAP:
            self._fold.lose_track()

    def _note_problem(self, problem: str) -> None:
        """Damage that was found earlier is the likelier cause, and stays."""
        self.cursor.problem = self.cursor.problem or problem

    def _with_context(self, turns: Iterable[Found]) -> Iterator[Turn]:
        for found in turns:
            # A real end takes the place of an interrupted one.
            earlier = [held for held in self._held if held.turn.id != found.turn.id]
            self.cursor.bookmark = (earlier[0] if earlier else found).bookmark
            before = [held.turn for held in earlier]
            so_far = [*before, found.turn]
            needed = {turn.id for turn in (*open_requests(so_far), *self._needed(so_far))}
            self._held = [held for held in (*earlier, found) if held.turn.id in needed]
            if not found.inherited:
                # A copy, or each held turn would keep all those before it alive.
                yield found.turn.following(before) if before else found.turn

    def _new_fold(self, session: Session) -> Fold:
        return Fold(session, self._redactor, self.pause)

    def _note_rest(self, fold: Fold, lines: Lines) -> None:
        if fold.at_rest:
            self._last_rest = Bookmark(lines.after, fold.session)

    def _is_something_else(self, file: BinaryIO, lines: Lines) -> bool:
        """As against a log whose header is still being written."""
        if lines.after != (0, 0) or b"\r{" in lines.partial:
            return True
        return self._compressed and not MAGIC.startswith(files.read_at(file, len(MAGIC), 0))

    def _session_of(self, file: BinaryIO, header: records.Json) -> Session | None:
        """None if the log is not one to read."""
        session_id = records.string(header.get("id"))
        cwd = records.string(header.get("cwd"))
        version = records.integer(header.get("version"))
        if header.get("type") != "session" or not session_id:
            self._note_problem("it does not start with a session header")
            return None
        if version > NEWEST_FORMAT:
            self.cursor.problem = f"its format {version} is newer than this release reads; upgrade distilld"
            return None
        if self._ignores(cwd) or _is_subagents(header):
            return None
        self.cursor.problem = ""
        session = Session(
            session_id,
            cwd,
            first_cwd=cwd,
            parent=records.string(header.get("parentSession")),
            seed_length=records.integer(header.get("seedLength")),
        )
        return self._with_seed_markers(file, session, is_seeded=bool(header.get("isSeeded")))

    def _with_seed_markers(self, file: BinaryIO, session: Session, *, is_seeded: bool) -> Session | None:
        """None for a fork whose parent's turns are still being copied."""
        is_fork = is_seeded or bool(session.parent)
        if session.seed_length or not is_fork:
            return session
        markers = self._count_seed_markers(file)
        if is_seeded and not markers:
            return None
        return replace(session, seed_markers=markers)

    def _count_seed_markers(self, file: BinaryIO) -> int:
        """A fork of a fork has several, and only the last ends what it inherited."""
        markers = Lines(file, (0, 0), {b"session/end-seed"}, self.pause, compressed=self._compressed)
        return sum(is_seed_marker(line) for _, line in markers)


def _is_subagents(header: records.Json) -> bool:
    return header.get("origin") == "subagent" or records.integer(header.get("delegationDepth")) > 0


def _checksum(file: BinaryIO, end: int) -> int:
    start = max(0, end - _CHECKED_BYTES)
    return zlib.crc32(files.read_at(file, end - start, start))


def _written(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_mtime_ns // 1_000_000
