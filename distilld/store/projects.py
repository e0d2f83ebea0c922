"""Which memories belong to which directory."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from distilld.core import directories, system
from distilld.core.directories import Directory
from distilld.core.scope import SHARED_FOLDER, Place, Scope
from distilld.store import git, project_records
from distilld.store.project_records import Record, Records
from distilld.store.repository import GitFolder
from distilld.store.worktrees import Worktree, Worktrees

_ROOT_MARKS = (".git", ".svn", ".hg")


class Projects:
    def __init__(
        self, user_folder: Path, workspaces: Callable[[], list[Path]], worktrees: Worktrees, *, dry_run: bool = False
    ) -> None:
        self.user = Scope("user", user_folder)
        self.folder = user_folder.with_name(f"{user_folder.name}-projects")
        self.records = Records(self.folder, dry_run=dry_run)
        self.worktrees = worktrees
        self._workspaces = workspaces

    def place(self, cwd: Directory | None, *, own_session: bool = True) -> Place:
        """`own_session` is false for a directory from a log, which this process's environment does not describe."""
        checkout = self._checkout(cwd, own_session)
        own = self.records.adopt(self.records.find(self._main_checkout(checkout)))
        return self._seen_from(own, checkout)

    def at(self, root: Path | None, checkout: Path | None = None) -> Place:
        return self._seen_from(self.records.find(root), checkout)

    def _seen_from(self, own: Record, checkout: Path | None) -> Place:
        return replace(self.place_of(self.follow(own), checkout), since=own.since)

    def named(self, project: str | None) -> Place:
        """By its root as the journal and events record it."""
        return self.at(Path(project) if project else None)

    def root_of(self, directory: Directory | None) -> Path | None:
        """The project of a directory from a log. Unlike `place`, this does not count as using a clone."""
        root = self._main_checkout(self._checkout(directory, own_session=False))
        return self.follow(self.records.find(root)).root

    def is_traceable(self, directory: Directory) -> bool:
        """Whether the directory, or the project that it was in, is still there to be told from an ignored one."""
        if directories.exists(directory):
            return True
        root = self.root_of(directory)
        return root is not None and directories.exists(root)

    def known(self) -> list[Place]:
        """Each project that has a folder of its own in use."""
        records = [record for record in self.records.all() if not record.moved_to]
        return [self.place_of(record) for record in records if self.follow(record).folder == record.folder]

    def siblings(self, scope: Scope) -> list[Scope]:
        """The user's scope, or a project's private and shared ones."""
        if scope.kind == "user":
            return [self.user]
        return self.place_of(self.record_of(scope)).scopes("project")

    def former_folders(self, root: Path | None) -> list[Path]:
        """The folders that this project's memory was relinked from."""
        moved = [record for record in self.records.all() if record.moved_to]
        return [record.folder for record in moved if self.follow(record).root == root]

    # Records

    def record_of(self, scope: Scope) -> Record:
        saved = project_records.read(scope.private_folder)
        if saved.is_saved:
            return replace(saved, root=scope.root)
        return replace(self.records.find(scope.root), folder=scope.private_folder)

    def record(self, scope: Scope) -> Record:
        """Note the project beside its private memory, before something is written there."""
        record = self.record_of(scope)
        if record.is_saved and not record.moved_to:
            return record
        git_folder = GitFolder.of(scope.root) if scope.root else None
        if git_folder and not record.clone.is_known:
            record = replace(record, clone=git_folder.read())
        # A write that raced with `relink` would otherwise lie in a folder that nothing lists.
        return project_records.save(replace(record, moved_to=None))

    def listed(self) -> list[Record]:
        """Every project that was not relinked, with its repository as it is now."""
        records = []
        for saved in self.records.all():
            if not saved.moved_to:
                current = self.records.find(saved.root)
                records.append(current if current.folder == saved.folder else saved)
        return records

    def is_living(self, record: Record) -> bool:
        """Whether sessions in some directory here still use it."""
        return (record.root is None or directories.exists(record.root)) and self.is_current(record)

    def is_current(self, record: Record) -> bool:
        """False once another repository has taken its path."""
        return self.records.find(record.root).folder == record.folder

    def follow(self, record: Record) -> Record:
        """The record whose memory is used in place of this one's, after each `relink` and `link`."""
        seen = set()
        while record.folder not in seen:
            seen.add(record.folder)
            if record.moved_to:
                record = self.records.find(record.moved_to)
            elif record.linked_to:
                other = project_records.read(self.folder / record.linked_to)
                if other.moved_to or (other.is_saved and self.is_current(other)):
                    record = other
        return record

    def place_of(self, record: Record, checkout: Path | None = None) -> Place:
        private = Scope("project", record.folder, record.root)
        shared = self._shared_scope(record, checkout)
        return Place(self.user, private, shared, checkout or record.root, record.keeps_new_private, record.since)

    def _shared_scope(self, record: Record, checkout: Path | None) -> Scope | None:
        root = record.root
        shared = None
        if root and self._has_shared(root) and (checkout or self.is_current(record)):
            shared = Scope("project", root / SHARED_FOLDER, root, True, record.shared, record.folder)
        if checkout is None or checkout == root or not self._has_shared(checkout):
            return shared
        own = checkout / SHARED_FOLDER
        # On a branch that lacks the folder, the main checkout has at most what git ignores in it.
        if shared and (_is_checked_out(shared.folder) or not _is_checked_out(own)):
            return shared
        # A worktree can vanish, so nothing is written there.
        return Scope("project", own, root, True, writable=False, beside=record.folder)

    # From a directory to the top of its checkout

    def is_marked(self, directory: Path) -> bool:
        """Whether it is a project's root, whatever lies above it."""
        return any(os.path.exists(directory / name) for name in _ROOT_MARKS) or self._has_shared(directory)

    def _has_shared(self, directory: Path) -> bool:
        folder = directory / SHARED_FOLDER
        if directories.is_foreign(directory) or not os.path.isdir(folder):
            return False
        # A clone can hold a link to anywhere, and $DSH_HOME may itself be called .dsh.
        return Path(os.path.realpath(folder)) == folder and folder != self.user.folder

    def _checkout(self, cwd: Directory | None, own_session: bool) -> Path | None:
        if not cwd:
            return None
        directory = directories.typed(cwd) if own_session else directories.resolve(cwd)
        former_root = self._former_root(directory)
        directory = former_root or directory
        chosen = os.environ.get("DSH_MEMORY_PROJECT_DIR")
        if chosen:
            forced = directories.typed(chosen)
            if own_session or directories.relative(directory, forced) is not None:
                return forced
        # A project that is gone does not become part of the one around it.
        if former_root or directories.is_foreign(directory):
            return directory
        return self._nearest_root(directory)

    def _former_root(self, directory: Path) -> Path | None:
        """The relinked project, deleted repository or removed worktree that a directory was in."""
        path = directories.pure(directory)
        for ancestor in map(Path, (path, *path.parents)):
            if directories.exists(ancestor):
                break
            record = self.records.find(ancestor)
            if record.moved_to or record.clone.is_known or self.worktrees.at(ancestor):
                return ancestor
        return None

    def _nearest_root(self, directory: Path) -> Path | None:
        limits = system.non_projects()
        ancestors = []
        for ancestor in (directory, *directory.parents):
            if ancestor in limits or ancestor.parent == ancestor:
                break
            # A repository inside a shared project stays its own, or its memories would be committed to the outer one.
            if self.is_marked(ancestor):
                return ancestor
            ancestors.append(ancestor)
        if not ancestors:
            return None
        workspaces = self._workspaces()
        return next((ancestor for ancestor in ancestors if ancestor in workspaces), directory)

    def _main_checkout(self, checkout: Path | None) -> Path | None:
        if checkout is None or directories.is_foreign(checkout):
            return checkout
        former = [] if directories.exists(checkout) else self.worktrees.at(checkout)
        if former:
            return self._owner_of_removed(checkout, former)
        main = git.main_checkout(checkout)
        if main != checkout:
            self.worktrees.note_around(checkout)
        return main

    def _owner_of_removed(self, top: Path, former: Sequence[Worktree]) -> Path:
        """A person's `relink` comes first, and a path that has served several repositories is none of theirs."""
        if self.records.find(top).moved_to or len(former) > 1:
            return top
        return Path(former[0].main)


def _is_checked_out(shared_folder: Path) -> bool:
    return os.path.exists(shared_folder / ".gitignore")
