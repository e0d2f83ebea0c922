"""Durable writes, locks and careful reads."""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from distilld.core.errors import Refused

TEMPORARY = ".distilld-{}.tmp"


def private_dir(path: Path) -> Path:
    if not path.is_dir():
        private_dir(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)
    return path


def private_opener(path: str | Path, flags: int) -> int:
    return os.open(path, flags, 0o600)


def stamp_of(stat: os.stat_result) -> int:
    return hash((stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino))


def stamp(path: Path | str) -> int:
    """A number that changes whenever the file does; 0 if there is no file."""
    try:
        return stamp_of(os.stat(path))
    except OSError:
        return 0


def decode(data: bytes, name: object) -> str:
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(f"{name}, line {line}: not UTF-8; save the file as UTF-8") from None


def read_bytes(path: Path, limit: int, *, follow: bool = True) -> bytes:
    if not follow and path.is_symlink():
        raise Refused(f"{path} is a symbolic link, which is not followed")
    size = path.stat().st_size
    if not path.is_file():
        raise Refused(f"{path} is not a regular file")
    if size > limit:
        raise Refused(f"{path} has {size:,} bytes; the limit is {limit:,}")
    return path.read_bytes()


def read_text(path: Path, limit: int = 8 << 20, *, follow: bool = True) -> str:
    return decode(read_bytes(path, limit, follow=follow), path)


def sync_dir(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def stage(path: Path, data: bytes) -> Path:
    """Put `data` on disk beside `path`, ready to be renamed over it with its permissions."""
    staged = path.with_name(TEMPORARY.format(os.urandom(6).hex()))
    try:
        with open(staged, "xb", opener=private_opener) as file:
            with suppress(FileNotFoundError):
                os.fchmod(file.fileno(), path.stat().st_mode & 0o777)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        staged.unlink(missing_ok=True)
        raise
    return staged


def write_atomic(path: Path, data: str | bytes) -> None:
    private_dir(path.parent)
    os.replace(stage(path, data.encode() if isinstance(data, str) else data), path)


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Exclude other threads and processes. The kernel lets go when the holder dies, so no lock goes stale."""
    private_dir(path.parent)
    with open(path, "ab", opener=private_opener) as file:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield


def is_locked(path: Path) -> bool:
    try:
        with open(path, "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    return False
