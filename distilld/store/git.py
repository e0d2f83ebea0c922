"""What distilld needs to know of a git repository. It reads the files itself, as this runs on every prompt."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from distilld.core import files
from distilld.core.errors import Refused


def main_checkout(directory: Path) -> Path:
    """For a directory in a worktree, its place in the main checkout; for a bare clone's, in the repository."""
    top = _top(directory)
    if top is None or not os.path.isfile(top / ".git"):
        return directory
    # A submodule has no `commondir`, and is a project of its own.
    if not (common := _named_in(_git_dir(top) / "commondir")):
        return directory
    return (common.parent if common.name == ".git" else common) / directory.relative_to(top)


def is_bare(directory: Path) -> bool:
    return (directory / "HEAD").is_file() and (directory / "objects").is_dir()


def exclude(directory: Path, patterns: Iterable[str]) -> None:
    """Have git pass over these files on every branch, which a committed `.gitignore` cannot do."""
    if top := _top(directory):
        add_patterns(_git_dir(top) / "info/exclude", patterns)


def add_patterns(file: Path, patterns: Iterable[str]) -> None:
    # As bytes, because that is how git reads the user's own lines.
    lines = files.read_bytes(file, 8 << 20, follow=False).splitlines() if os.path.lexists(file) else []
    if missing := [line for line in map(str.encode, patterns) if line not in lines]:
        files.write_atomic(file, b"\n".join([*lines, *missing, b""]))


def _top(directory: Path) -> Path | None:
    return next((d for d in (directory, *directory.parents) if os.path.exists(d / ".git")), None)


def _git_dir(top: Path) -> Path:
    return _named_in(top / ".git") or top / ".git"


def _named_in(pointer: Path) -> Path | None:
    with suppress(OSError, Refused):
        return (pointer.parent / files.read_text(pointer, 4096).removeprefix("gitdir:").strip()).resolve()
    return None
