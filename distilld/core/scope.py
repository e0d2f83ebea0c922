"""A folder of memories, and the folders that a session can see."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Literal

from distilld.core import directories
from distilld.core.errors import Refused
from distilld.core.text import one_line

ScopeKind = Literal["user", "project"]
SHARED_FOLDER = Path(".dsh/memory")
HISTORY = ".history"


@dataclass(frozen=True)
class Scope:
    kind: ScopeKind
    folder: Path
    root: Path | None = None
    shared: bool = False
    # A teammate's clone is read at once, but written only after their own `share`.
    writable: bool = True
    # For a shared scope, the folder of the private one beside it.
    beside: Path | None = None

    @property
    def private_folder(self) -> Path:
        """Where this scope keeps what must stay out of a repository."""
        return self.beside or self.folder

    @cached_property
    def project(self) -> str | None:
        return directories.text(self.root) if self.root else None

    @cached_property
    def label(self) -> str:
        if self.kind == "user":
            return "user"
        return directories.pure(self.root).name if self.root else "no project"

    @cached_property
    def is_history(self) -> bool:
        return self.folder.name == HISTORY


@dataclass(frozen=True)
class Place:
    """What a session in some directory can see. `root` is None outside any project."""

    user: Scope
    private: Scope
    shared: Scope | None
    # The root as the session sees it, which in a git worktree is not the main checkout.
    checkout: Path | None
    # The person shares only the entries that they chose.
    keeps_new_private: bool = False
    # Before this time, in milliseconds, a different repository had this path.
    since: int = 0

    @property
    def root(self) -> Path | None:
        return self.private.root

    @property
    def project(self) -> Scope:
        """Where the project's new memories go."""
        if self.shared and self.shared.writable and not self.keeps_new_private:
            return self.shared
        return self.private

    def scopes(self, kind: str | None = None) -> list[Scope]:
        """In the order in which they win a clash of names."""
        if kind is not None:
            _check_kind(kind)
        return [scope for scope in (self.private, self.shared, self.user) if scope and kind in (None, scope.kind)]

    def target(self, kind: str) -> Scope:
        _check_kind(kind)
        return self.user if kind == "user" else self.project

    def relative(self, path: Path | str) -> str | None:
        """`path` from the project's root, or None if it lies outside."""
        resolved = directories.resolve(path)
        for root in filter(None, (self.checkout, self.root)):
            inside = directories.relative(resolved, root)
            if inside is not None:
                return inside
        return None


def _check_kind(kind: str) -> None:
    if kind not in ("user", "project"):
        raise Refused("scope is user or project")


def subdirectory(tag: str, root: Path | None) -> str:
    """An entry's `path` as it is stored: from the root and with `/`, so that it means the same on every system."""
    spelled = one_line(tag).replace("\\", "/")
    inside = directories.relative(spelled, root) if root and spelled else None
    path = PurePosixPath(spelled if inside is None else inside)
    if path.is_absolute() or PureWindowsPath(path).drive or ".." in path.parts:
        raise Refused(f"the path {tag!r} is not a subdirectory of the project")
    return "/".join(path.parts)
