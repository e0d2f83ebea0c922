"""Directories as logs and people name them.

A directory that is not absolute on this system is foreign: `D:\\shop` on Linux, `/home/me/shop` on Windows, or `src`.
It is handled as text. Asking the file system about it would place it under this process's own directory.
"""

import ntpath
import os
import posixpath
import sys
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath

from distilld.core import system

Directory = Path | str


def is_foreign(directory: Directory) -> bool:
    return not Path(directory).is_absolute()


def exists(directory: Directory) -> bool:
    return not is_foreign(directory) and os.path.exists(directory)


def pure(directory: Directory) -> PurePath:
    """The path by the rules of the system that it is from."""
    if not is_foreign(directory):
        return Path(directory)
    windows = PureWindowsPath(directory)
    return windows if windows.drive else PurePosixPath(Path(directory).as_posix())


def text(directory: Directory) -> str:
    return str(pure(directory))


def resolve(directory: Directory, *more: str) -> Path:
    """One spelling for a directory from a log, with `more` joined to it."""
    path = pure(_without_long_prefix(directory))
    for part in map(_without_long_prefix, more):
        path = pure(part) if system.is_absolute_anywhere(part) and not path.drive else path / part
    if not is_foreign(str(path)):
        # A log can hold any text, and no real path has a null in it.
        return Path(os.path.realpath(str(path).replace("\0", "\ufffd")))
    if isinstance(path, PureWindowsPath):
        spelled = ntpath.normpath(path)
        return Path(spelled[0].upper() + spelled[1:])
    return Path(posixpath.normpath(path))


def _without_long_prefix(directory: Directory) -> str:
    """Windows programs add it to get past the limit on a path's length."""
    return os.fspath(directory).replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\")


def typed(directory: Directory) -> Path:
    """A directory as a person gave it: from this process's own, unless it is spelled as another system's."""
    spelled = os.path.expanduser(text(directory))
    if system.is_absolute_anywhere(spelled) and not os.path.exists(spelled):
        return resolve(spelled)
    return resolve(os.path.join(os.getcwd(), spelled) if is_foreign(spelled) else spelled)


def key(directory: Directory) -> str:
    """Equal for two resolved directories that are the same place."""
    path = pure(directory)
    if isinstance(path, PureWindowsPath) or (sys.platform == "darwin" and path.is_absolute()):
        return path.as_posix().lower()
    return str(path)


def relative(path: Directory, folder: Directory) -> str | None:
    """A resolved path from a resolved folder, with `/` between its parts; None if it lies outside."""
    if not f"{key(path)}/".startswith(key(folder).rstrip("/") + "/"):
        return None
    return "/".join(pure(path).parts[len(pure(folder).parts) :])
