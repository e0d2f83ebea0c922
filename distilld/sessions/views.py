"""Which turns an asker may see."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from distilld.core import directories
from distilld.core.scope import Place
from distilld.sessions.index import Index
from distilld.sessions.ranking import Corpus
from distilld.sessions.stretch import Setting, Stretch
from distilld.store.projects import Projects

# A directory can change project without a word in any log: `git init`, `distilld relink`.
_ROOTS_FRESH_SECONDS = 30


@dataclass(frozen=True)
class View:
    """By default, everything."""

    place: Place | None = None
    provider: str | None = None
    # Leave out turns that also worked in another project.
    unmixed: bool = False
    without_session: str = ""


class Views:
    """Keeps the last few views, as working one out means looking at every session."""

    def __init__(self, projects: Callable[[], Projects]) -> None:
        self._projects = projects
        self._roots: dict[str, str] = {}
        self._places: set[Place | None] = set()
        self._fresh_until = 0.0
        self._version: object = None
        self._corpora: dict[View, Corpus] = {}

    def corpus(self, index: Index, view: View) -> Corpus:
        if view.place not in self._places or time.monotonic() > self._fresh_until:
            self._places.add(view.place)
            self._fresh_until = time.monotonic() + _ROOTS_FRESH_SECONDS
            self._roots = {}
            self._corpora = {}
        version = index, index.version()
        if version != self._version:
            self._version = version
            self._corpora = {}
        if view not in self._corpora:
            project = _text(view.place.root) if view.place else None
            self._corpora[view] = Corpus([each for each in index.stretches() if self._shows(view, project, each)])
        return self._corpora[view]

    def project_of(self, setting: Setting) -> str:
        """The root as it is today. Once a worktree is gone, only the index knows whose it was."""
        cwd = setting.directories[0]
        if cwd not in self._roots:
            self._roots[cwd] = self._root_of(cwd if directories.exists(cwd) else setting.project or cwd)
        return self._roots[cwd]

    def _root_of(self, directory: str) -> str:
        return _text(self._projects().root_of(directory)) if directory else ""

    def _shows(self, view: View, project: str | None, stretch: Stretch) -> bool:
        setting = stretch.setting
        if setting.session == view.without_session or view.provider not in (None, setting.provider):
            return False
        if view.place is None:
            return True
        if self.project_of(setting) != project or stretch.started < view.place.since:
            return False
        return not view.unmixed or all(self._root_of(other) in (project, "") for other in setting.directories[1:])


def _text(root: Path | None) -> str:
    return directories.text(root) if root else ""
