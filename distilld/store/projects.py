"""Which memories belong to which directory."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from distilld.core import files
from distilld.core.scope import SHARED_FOLDER, Place, Scope
from distilld.core.text import digest
from distilld.store import git
from distilld.store.slug import slugify

_RECORD = "_project.json"
_NO_PROJECT = "no-project"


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
