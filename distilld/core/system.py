"""All that differs between Linux, macOS and Windows, but for the service managers."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from distilld.core.errors import Refused

WINDOWS = sys.platform == "win32"
# `subprocess.CREATE_NO_WINDOW`: without it, a child of a process that has no console opens one.
NO_WINDOW = 0x0800_0000 if WINDOWS else 0

_DEVICE_NAME = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")

if sys.platform == "win32":

    @contextmanager
    def hold_lock(path: Path, *, wait: bool) -> Iterator[None]:
        import filelock

        lock = filelock.FileLock(path)
        try:
            lock.acquire(blocking=wait, poll_interval=0.005)
        except filelock.Timeout:
            raise BlockingIOError(f"{path} is locked") from None
        try:
            yield
        finally:
            lock.release()

    def sync(descriptor: int) -> None:
        os.fsync(descriptor)

    def sync_dir(path: Path) -> None:
        """Windows cannot open a directory to flush it. NTFS journals a rename itself."""

    @contextmanager
    def listing(folder: Path) -> Iterator[Iterator[os.DirEntry[str]]]:
        with os.scandir(folder) as items:
            yield items

    def stamp_of(stat: os.stat_result) -> int:
        # A listing has no inode numbers here, and `st_ctime` is when the file was created.
        return hash((stat.st_mtime_ns, stat.st_size))

else:
    import fcntl

    @contextmanager
    def hold_lock(path: Path, *, wait: bool) -> Iterator[None]:
        # Not `filelock`, which polls where the kernel can queue, and adds 35 ms to every command's start.
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
        finally:
            os.close(descriptor)

    def sync(descriptor: int) -> None:
        """macOS's `fsync` leaves the data in the drive's cache."""
        if hasattr(fcntl, "F_FULLFSYNC"):
            try:
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
            except OSError:
                pass  # Network file systems lack it.
        os.fsync(descriptor)

    @contextmanager
    def _opened_dir(path: Path) -> Iterator[int]:
        descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield descriptor
        finally:
            os.close(descriptor)

    def sync_dir(path: Path) -> None:
        with _opened_dir(path) as descriptor:
            sync(descriptor)

    @contextmanager
    def listing(folder: Path) -> Iterator[Iterator[os.DirEntry[str]]]:
        # From a descriptor, each `stat` is spared the walk down the path.
        with _opened_dir(folder) as descriptor, os.scandir(descriptor) as items:
            yield items

    def stamp_of(stat: os.stat_result) -> int:
        return hash((stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino))


def is_absolute_anywhere(path: str) -> bool:
    return path.startswith("/") or PureWindowsPath(path).is_absolute()


def non_projects() -> set[Path]:
    """The home and temporary folders, where unrelated work meets."""
    if WINDOWS:
        temporary = [os.environ.get("TEMP"), os.environ.get("TMP"), Path.home() / "AppData/Local/Temp"]
    else:
        temporary = ["/", "/tmp", os.environ.get("TMPDIR") or "/var/tmp"]
    return {Path(os.path.realpath(folder)) for folder in (Path.home(), *temporary) if folder}


def is_reserved_name(stem: str) -> bool:
    """Windows takes these for devices, so no system may use them in a folder that a mixed team shares."""
    return _DEVICE_NAME.fullmatch(stem) is not None


def on_stop_signal(callback: Callable[[], object]) -> None:
    """Have the running event loop call this on Ctrl-C, SIGTERM or Ctrl-Break."""
    import asyncio
    import signal

    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, callback)


def edit(file: Path) -> None:
    """Open the file in the user's editor, and wait. The variable is a shell command; the file's name stays text."""
    import subprocess

    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if WINDOWS else "vi")
    quoted_name = '"%DISTILLD_DRAFT%"' if WINDOWS else '"$DISTILLD_DRAFT"'
    finished = subprocess.run(f"{editor} {quoted_name}", shell=True, env=os.environ | {"DISTILLD_DRAFT": str(file)})
    if finished.returncode:
        raise Refused("the editor failed")


def shell_line(command: list[str]) -> str:
    """A command as a person would type it here."""
    import shlex
    import subprocess

    return subprocess.list2cmdline(command) if WINDOWS else shlex.join(command)


def python_command(module: str) -> list[str]:
    # -E and -P: a project's PYTHONPATH, or a file in its directory, must not stand in for a library.
    return [sys.executable, "-E", "-P", "-m", module]
