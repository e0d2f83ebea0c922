"""Which repository a directory is a clone of, so that memory can follow it and never passes to another one."""

import os
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from distilld.core import directories, files, system
from distilld.core.errors import Refused
from distilld.store import git

_GIT_SECONDS = 5
_ORIGIN_SECTION = re.compile(r'^[ \t]*\[(?i:remote)[ \t]+"origin"\](.*?)(?=^[ \t]*\[|\Z)', re.MULTILINE | re.DOTALL)
_URL_LINE = re.compile(r'^[ \t]*(?i:url)[ \t]*=[ \t]*(?:"(.*)"|([^#;\n]*))', re.MULTILINE)
_URL = re.compile(r"[\w+:]+://(?:.*@)?(\[.*?\]|[^/:]*)(?::\d*)?([^?#]*)")
# `git@host:path`. A host has two characters or more, as one is a Windows drive.
_SSH_SHORTHAND = re.compile(r"(?:[^/]*@)?([^/\\:]{2,}):(.*)")
# Hosts that serve SSH under another name than HTTPS.
_SSH_HOST = re.compile(r"^(?:alt)?ssh\.")
_LOCAL = "file:"


@dataclass(frozen=True)
class Repository:
    """What every clone of a repository has in common, on any machine."""

    origin: str = ""
    first_commit: str = ""
    # Where the project lies in it, if not at its top.
    subfolder: str = ""

    @property
    def is_named(self) -> bool:
        return bool(self.origin or self.first_commit)

    def resembles(self, other: "Repository") -> bool:
        """It may be the same one, or a fork, or have started from the same template."""
        same_origin = self.origin != "" and self.origin == other.origin
        same_start = self.first_commit != "" and self.first_commit == other.first_commit
        return self.subfolder == other.subfolder and (same_origin or same_start)

    def is_same_as(self, other: "Repository") -> bool:
        if not self.resembles(other):
            return False
        # A path says only where a clone was copied from, so then the first commit decides.
        return self.origin == other.origin or any(one.origin.startswith(_LOCAL) for one in (self, other))


@dataclass(frozen=True)
class Clone:
    """One copy of a repository on this machine, as it was last seen."""

    repository: Repository = Repository()
    # When `git init` or `git clone` made it, in nanoseconds. It outlasts a new origin, a rebase and a move.
    created: int = 0
    # While this is unchanged, nothing has to be read again.
    stamp: int = 0

    @property
    def is_known(self) -> bool:
        return self.created != 0 or self.repository.is_named

    def is_continued_by(self, now: "Clone") -> bool:
        """Whether what is at its path now is this clone, or a new clone of its repository."""
        if not self.is_known or (self.created and self.created == now.created):
            return True
        return self.repository.is_same_as(now.repository)


class GitFolder:
    """The `.git` that a project's root lies in."""

    def __init__(self, path: Path, subfolder: str) -> None:
        self._path = path
        self._subfolder = subfolder

    @classmethod
    def of(cls, root: Path) -> "GitFolder | None":
        if not directories.exists(root):
            return None
        top = git.top_of(root)
        if top != root and git.is_bare(root):
            return cls(root, "")
        # A repository of dotfiles in the home folder says nothing of the projects below it.
        if top is None or (top != root and top in system.non_projects()):
            return None
        return cls(git.git_dir(top), "/".join(root.relative_to(top).parts))

    def is_unchanged_since(self, seen: Clone) -> bool:
        return seen.stamp == self._stamp(seen.repository)

    def read(self, seen: Clone | None = None) -> Clone:
        """`seen` spares the walk through the history, if it is this very clone."""
        created = self._created()
        first_commit = seen.repository.first_commit if seen and created and seen.created == created else ""
        repository = Repository(self._origin(), first_commit, self._subfolder)
        if not first_commit:
            repository = replace(repository, first_commit=_first_commit(self._path, self._stamp(repository)))
        return Clone(repository, created, self._stamp(repository))

    def _stamp(self, repository: Repository) -> int:
        # Until there is a first commit, any new commit or fetch may bring it.
        watched = ("config",) if repository.first_commit else ("config", "logs/HEAD", "shallow")
        return hash(tuple(files.stamp(self._path / name) for name in watched))

    def _created(self) -> int:
        """Git writes this file once, and never again."""
        try:
            return os.stat(self._path / "description").st_mtime_ns
        except OSError:
            return 0

    def _origin(self) -> str:
        try:
            config = files.read_bytes(self._path / "config", 8 << 20).decode(errors="replace")
        except (OSError, Refused):
            return ""
        section = _ORIGIN_SECTION.search(config)
        line = _URL_LINE.search(section[1]) if section else None
        return canonical_origin(line[1] or line[2] or "") if line else ""


def canonical_origin(url: str) -> str:
    """`host/path`, without credentials, and the same for the SSH and HTTPS forms of one address."""
    url = url.strip()
    if not url:
        return ""
    remote = _URL.match(url) or _SSH_SHORTHAND.fullmatch(url)
    if remote is None or url.startswith(_LOCAL):
        return _LOCAL + _without_suffix(url.removeprefix("file://"))
    host = _SSH_HOST.sub("", remote[1].lower())
    return f"{host}/{_without_suffix(remote[2].lower()).lstrip('/')}"


def _without_suffix(path: str) -> str:
    return path.rstrip("/").removesuffix(".git").rstrip("/")


@lru_cache(256)
def _first_commit(git_dir: Path, stamp: int) -> str:
    """Empty if there is none yet, a shallow clone lacks it, or git cannot be run. `stamp` keys the cache."""
    import shutil
    import subprocess

    if not os.path.exists(git_dir / "HEAD") or os.path.exists(git_dir / "shallow"):
        return ""
    program = shutil.which("git")
    # Windows would also run a `git.exe` that lies in the current directory.
    if program is None or not os.path.isabs(program):
        return ""
    try:
        listed = subprocess.run(
            [program, f"--git-dir={git_dir}", "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"],
            env={name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_GIT_SECONDS,
            creationflags=system.NO_WINDOW,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return listed.stdout.decode().strip()
