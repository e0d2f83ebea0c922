"""A folder of memories, and the folders that a session can see."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Literal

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

    @cached_property
    def project(self) -> str | None:
        return str(self.root) if self.root else None

    @cached_property
    def label(self) -> str:
        return "user" if self.kind == "user" else self.root.name if self.root else "no project"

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

    @property
    def root(self) -> Path | None:
        return self.private.root

    @property
    def project(self) -> Scope:
        """Where the project's new memories go."""
        return self.shared if self.shared and self.shared.writable else self.private

    def scopes(self, kind: str | None = None) -> list[Scope]:
        """In the order in which they win a clash of names."""
        if kind is not None:
            _check_kind(kind)
        return [s for s in (self.private, self.shared, self.user) if s and kind in (None, s.kind)]

    def target(self, kind: str) -> Scope:
        _check_kind(kind)
        return self.user if kind == "user" else self.project

    def relative(self, path: Path | str) -> str | None:
        """`path` from the project's root, or None if it lies outside."""
        for root in filter(None, (self.checkout, self.root)):
            with suppress(ValueError):
                return "/".join(Path(os.path.realpath(path)).relative_to(root).parts)
        return None


def _check_kind(kind: str) -> None:
    if kind not in ("user", "project"):
        raise Refused("scope is user or project")


def subdirectory(tag: str, root: Path | None) -> str:
    path = PurePosixPath(one_line(tag).replace("\\", "/"))
    if root and path.is_relative_to(root):
        path = path.relative_to(root)
    if path.is_absolute() or ".." in path.parts:
        raise Refused(f"the path {tag!r} is not a subdirectory of the project")
    return "/".join(path.parts)
