"""A SQLite file with numbered migrations, shared by threads and processes."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from distilld.core import files
from distilld.core.errors import NewerFormat

Parameters = Sequence[object] | Mapping[str, object]


def is_corruption(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """A damaged file is replaced by an empty one when it is opened; `path=None` keeps everything in memory."""

    def __init__(self, path: Path | None, migrations: Sequence[str], *, durable: bool, page_size: int = 4096) -> None:
        self.path = path
        self._page_size = page_size
        self._lock = threading.RLock()
        if path is None:
            self._open(migrations, durable)
            return
        with files.locked(path.parent / "locks" / path.name):
            try:
                # A process that still has a deleted file open also has its write-ahead log, which is not the new one's.
                if self._damage_mark(path).exists() or not path.exists():
                    self._discard(path)
                self._open(migrations, durable)
            except sqlite3.DatabaseError as error:
                if not is_corruption(error):
                    raise
                self.close()
                self._discard(path)
                self._open(migrations, durable)

    @staticmethod
    def _damage_mark(path: Path) -> Path:
        return path.with_suffix(".damaged")

    def _discard(self, path: Path) -> None:
        for leftover in (path, Path(f"{path}-wal"), Path(f"{path}-shm"), self._damage_mark(path)):
            files.remove(leftover)

    def _open(self, migrations: Sequence[str], durable: bool) -> None:
        if self.path and not self.path.exists():
            self.path.touch(0o600)
        self._connection = sqlite3.connect(
            self.path or ":memory:", timeout=60, isolation_level=None, check_same_thread=False
        )
        self._connection.row_factory = sqlite3.Row
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(migrations):
            self.close()
            raise NewerFormat(self.path, version)
        self._connection.execute(f"PRAGMA page_size={self._page_size}")
        self._connection.executescript(
            f"PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA synchronous={'FULL' if durable else 'NORMAL'}"
        )
        for number, script in enumerate(migrations[version:], version + 1):
            self._connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version={number}; COMMIT")
        self._inode = self.path.stat().st_ino if self.path else 0

    @property
    def is_current(self) -> bool:
        """False once the file was deleted or found damaged: a long-lived process must then open it again."""
        if self.path is None:
            return True
        try:
            return self.path.stat().st_ino == self._inode and not self._damage_mark(self.path).exists()
        except FileNotFoundError:
            return False

    def run(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        with self._lock:
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError as error:
                if self.path and is_corruption(error):
                    self._damage_mark(self.path).touch()
                raise

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = self.run(sql, parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.run("BEGIN IMMEDIATE")
            with self._connection:
                yield

    def scrub(self) -> None:
        """Leave no copy of deleted rows in the write-ahead log."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def drop_cache(self) -> None:
        self.run("PRAGMA shrink_memory")

    def close(self) -> None:
        with self._lock:
            self._connection.close()
