"""Where a git repository keeps its parts. This reads the files itself, as it runs on every prompt."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from distilld.core import directories, files
from distilld.core.errors import Refused


def top_of(directory: Path) -> Path | None:
    """The top of the working tree that holds the directory."""
    for ancestor in (directory, *directory.parents):
        if os.path.exists(ancestor / ".git"):
            return ancestor
    return None


def git_dir(top: Path) -> Path:
    """In a worktree or a submodule, `.git` is a file that names it."""
    own = top / ".git"
    if os.path.isdir(own):
        return own
    return _named_in(own) or own


def main_checkout(directory: Path) -> Path:
    """For a directory in a worktree, its place in the main checkout; for a bare clone's, in the repository."""
    top = top_of(directory)
    if top is None or not os.path.isfile(top / ".git"):
        return directory
    common = _named_in(git_dir(top) / "commondir")
    if common is None:
        return directory  # A submodule, which is a project of its own.
    return _checkout_of(common) / directory.relative_to(top)


def is_worktree_of(top: Path, main: Path) -> bool:
    return os.path.isfile(top / ".git") and directories.key(main_checkout(top)) == directories.key(main)


def worktrees_of(root: Path) -> Iterator[tuple[Path, Path]]:
    """Each one's top and main checkout. Git lists one whose folder was deleted until it is pruned."""
    common = root if is_bare(root) else git_dir(root)
    for pointer in glob.glob("worktrees/*/gitdir", root_dir=common):
        git_file = _named_in(common / pointer)
        # Git may be about to write the name, and an empty one would stand for the pointer's own folder.
        if git_file and git_file.name == ".git":
            yield git_file.parent, _checkout_of(Path(os.path.realpath(common)))


def _checkout_of(common: Path) -> Path:
    return common.parent if common.name == ".git" else common


def is_bare(directory: Path) -> bool:
    return os.path.isfile(directory / "HEAD") and os.path.isdir(directory / "objects")


def exclude(directory: Path, patterns: Iterable[str]) -> None:
    """Have git pass over these files on every branch, which a committed `.gitignore` cannot do."""
    top = top_of(directory)
    if top:
        add_patterns(git_dir(top) / "info/exclude", patterns)


def add_patterns(file: Path, patterns: Iterable[str]) -> None:
    # As bytes, because that is how git reads the user's own lines.
    lines = files.read_bytes(file, 8 << 20, follow=False).splitlines() if os.path.lexists(file) else []
    missing = [line for line in map(str.encode, patterns) if line not in lines]
    if missing:
        files.write_atomic(file, b"\n".join([*lines, *missing, b""]))


def _named_in(pointer: Path) -> Path | None:
    try:
        named = files.read_text(pointer, 4096).removeprefix("gitdir:").strip()
    except (OSError, Refused):
        return None
    return Path(os.path.realpath(pointer.parent / named))
