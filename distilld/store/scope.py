"""Which memories belong to which directory."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Literal

from .. import files
from ..errors import Refused
from ..text import digest, one_line
from . import git
from .slug import slugify

ScopeKind = Literal["user", "project"]
SHARED_FOLDER = Path(".dsh/memory")
HISTORY = ".history"
_RECORD = "_project.json"
_NO_PROJECT = "no-project"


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


class Projects:
    def __init__(self, user_folder: Path, workspaces: Callable[[], list[Path]]) -> None:
        self.user = Scope("user", user_folder)
        self.folder = user_folder.with_name(f"{user_folder.name}-projects")
        self._workspaces = workspaces

    def place(self, cwd: Path | str | None, *, own_session: bool = True) -> Place:
        """`own_session` is false for sessions read from logs, which this process's environment does not describe."""
        if cwd and not os.path.exists(cwd):
            path = Path(os.path.realpath(cwd))
            cwd = next((gone for gone in (path, *path.parents) if self._moved_to(gone)), cwd)
        checkout = self._checkout(Path(os.path.realpath(cwd)), own_session) if cwd else None
        return self.at(checkout and git.main_checkout(checkout), checkout)

    def at(self, root: Path | None, checkout: Path | None = None) -> Place:
        if root and (moved_to := self._moved_to(root)):
            return self.at(moved_to, checkout)
        private = Scope("project", self.private_folder(root), root)
        shared = None
        if root and self._has_shared(root):
            shared = Scope("project", root / SHARED_FOLDER, root, True, self.shares(private))
        # On a branch that lacks the folder, the main checkout has at most what git ignores in it.
        if checkout and checkout != root and self._has_shared(checkout):
            own = checkout / SHARED_FOLDER
            if not shared or ((own / ".gitignore").exists() and not (shared.folder / ".gitignore").exists()):
                # A worktree can vanish, so nothing is written there.
                shared = Scope("project", own, root, True, writable=False)
        return Place(self.user, private, shared, checkout or root)

    def named(self, project: str | None) -> Place:
        """By its root as the journal and events record it."""
        return self.at(Path(project) if project else None)

    def siblings(self, scope: Scope) -> list[Scope]:
        """The user's scope, or a project's private and shared ones."""
        return self.at(scope.root).scopes(scope.kind)

    def private_folder(self, root: Path | None) -> Path:
        return self.folder / (f"{slugify(root.name)}-{digest(str(root))}" if root else _NO_PROJECT)

    def _moved_to(self, root: Path) -> Path | None:
        """Old logs name the old root, which leads to the relinked project for as long as nothing else is there."""
        moved_to = not os.path.exists(root) and _record(self.private_folder(root)).get("moved_to")
        return Path(str(moved_to)) if moved_to else None

    def former_folders(self, root: Path | None) -> list[Path]:
        return [
            f
            for f in self.folder.glob("*")
            if (to := _record(f).get("moved_to")) and self.at(Path(str(to))).root == root
        ]

    def known(self) -> list[Place]:
        records = (_record(folder) for folder in sorted(self.folder.glob("*")))
        return [self.at(Path(str(r["root"])) if r["root"] else None) for r in records if "root" in r]

    def record(self, root: Path | None, *, shared: bool | None = None) -> None:
        """Note the root beside its private memory, and whether this user shares it."""
        folder = self.at(root).private.folder
        if shared is not None or "root" not in _record(folder):
            record = {"format": 1, "root": root and str(root), "shared": bool(shared)}
            files.write_atomic(folder / _RECORD, json.dumps(record) + "\n")

    def shares(self, private: Scope) -> bool:
        return _record(private.folder).get("shared") is True

    def record_move(self, private: Scope, new_root: Path) -> None:
        files.write_atomic(private.folder / _RECORD, json.dumps({"format": 1, "moved_to": str(new_root)}) + "\n")

    def is_marked(self, directory: Path) -> bool:
        """Whether it is a project's root, whatever lies above it."""
        return any(os.path.exists(directory / name) for name in (".git", ".svn", ".hg")) or self._has_shared(directory)

    def _has_shared(self, directory: Path) -> bool:
        folder = directory / SHARED_FOLDER
        # A clone can hold a link to anywhere, and $DSH_HOME may itself be called .dsh.
        return os.path.isdir(folder) and os.path.realpath(folder) == str(folder) and folder != self.user.folder

    def _checkout(self, cwd: Path, own_session: bool) -> Path | None:
        if chosen := os.environ.get("DSH_MEMORY_PROJECT_DIR"):
            forced = Path(chosen).expanduser().resolve()
            if own_session or cwd.is_relative_to(forced):
                return forced
        limits = {Path(os.path.realpath(p)) for p in (Path.home(), "/", "/tmp", os.environ.get("TMPDIR") or "/var/tmp")}
        ancestors = []
        for directory in (cwd, *cwd.parents):
            if directory in limits:
                break
            ancestors.append(directory)
        # A repository inside a shared project stays its own, or its memories would be committed to the outer one.
        if marked := next(filter(self.is_marked, ancestors), None):
            return marked
        workspaces = self._workspaces()
        return next((d for d in ancestors if d in workspaces), ancestors[0] if ancestors else None)


def _record(folder: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / _RECORD).read_bytes()))
    return {}
