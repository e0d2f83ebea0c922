"""Durable writes, locks and careful reads."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import webencodings

from distilld.core import system
from distilld.core.errors import Refused

TEMPORARY = ".distilld-{}.tmp"
# How long an editor, a virus scanner or a sync tool may keep a file from being replaced on Windows.
HELD_OPEN_SECONDS = 2.0

stamp_of = system.stamp_of
sync = system.sync
sync_dir = system.sync_dir


def private_dir(path: Path) -> Path:
    if not path.is_dir():
        private_dir(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)
    return path


def private_opener(path: str | Path, flags: int) -> int:
    return os.open(path, flags, 0o600)


def stamp(path: Path | str) -> int:
    """A number that changes whenever the file does; 0 if there is no file."""
    try:
        return stamp_of(os.stat(path))
    except OSError:
        return 0


def stamps_in(folder: Path, wanted: Callable[[str], object]) -> dict[str, int]:
    """The stamp of each wanted name in the folder. Links are not followed."""
    stamps = {}
    with suppress(FileNotFoundError, NotADirectoryError), system.listing(folder) as items:
        for item in items:
            if not wanted(item.name):
                continue
            try:
                stamps[item.name] = stamp_of(item.stat(follow_symlinks=False))
            except FileNotFoundError:
                continue
    return stamps


def decode(data: bytes, name: object) -> str:
    try:
        text: str = webencodings.decode(data, webencodings.UTF8, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(f"{name}, line {line}: not UTF-8; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_at(file: BinaryIO, size: int, offset: int) -> bytes:
    file.seek(offset)
    return file.read(size)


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


def stage(path: Path, data: bytes) -> Path:
    """Put `data` on disk beside `path`, ready to be renamed over it with its permissions."""
    staged = path.with_name(TEMPORARY.format(os.urandom(6).hex()))
    try:
        with open(staged, "xb", opener=private_opener) as file:
            with suppress(FileNotFoundError):
                staged.chmod(path.stat().st_mode & 0o777)
            file.write(data)
            file.flush()
            sync(file.fileno())
    except OSError:
        staged.unlink(missing_ok=True)
        raise
    return staged


def write_atomic(path: Path, data: str | bytes) -> None:
    private_dir(path.parent)
    staged = stage(path, data.encode() if isinstance(data, str) else data)
    try:
        replace(staged, path)
    except OSError:
        remove(staged)
        raise


def replace(source: Path, target: Path) -> None:
    _once_released(lambda: os.replace(source, target))


def remove(path: Path) -> None:
    _once_released(lambda: path.unlink(missing_ok=True))


def _once_released(change: Callable[[], None]) -> None:
    """Windows refuses to replace or delete a file while any process has it open."""
    if not system.WINDOWS:
        change()
        return
    import tenacity

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(PermissionError),
        stop=tenacity.stop_after_delay(HELD_OPEN_SECONDS),
        wait=tenacity.wait_exponential(0.005, max=0.2),
        reraise=True,
    )
    retrying(change)


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Exclude other threads and processes, or without `wait` raise `BlockingIOError`.

    The kernel lets go when the holder dies, so no lock goes stale.
    """
    private_dir(path.parent)
    with system.hold_lock(path, wait=wait):
        yield


def is_locked(path: Path) -> bool:
    """To find out, this holds a free lock for an instant."""
    if not path.exists():
        return False
    try:
        with system.hold_lock(path, wait=False):
            return False
    except BlockingIOError:
        return True
