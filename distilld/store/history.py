"""Versions that were replaced, evicted or forgotten, as `.history/<slug>.<time>.<why>.md`."""

import difflib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from distilld.core import files
from distilld.core.entry import Entry
from distilld.core.errors import Refused
from distilld.core.scope import HISTORY, Scope
from distilld.store import markdown
from distilld.store.catalog import topic_of
from distilld.store.slug import SUFFIX_GLOB

_TIME = "%Y%m%dT%H%M%S%fZ"


@dataclass(frozen=True)
class Version:
    entry: Entry
    # What ended it: replaced, evicted, forgotten or moved; or `current`.
    fate: str


def scope_of(scope: Scope) -> Scope:
    """A scope's history, in the shape that the catalog can index."""
    return replace(scope, folder=scope.folder / HISTORY, writable=False)


def fate_of(file: Path) -> str:
    return file.stem.rpartition(".")[2] if file.parent.name == HISTORY else "current"


def path_for(entry: Entry, fate: str) -> Path:
    """Named after the file's own time, so that archiving it again after a crash adds nothing."""
    written = datetime.fromtimestamp(entry.file.stat().st_ctime, UTC).strftime(_TIME)
    return _folder(entry.scope) / f"{entry.slug}.{written}{entry.version[:4]}.{fate}.md"


def _folder(scope: Scope) -> Path:
    folder = scope.folder / HISTORY
    if folder.is_symlink():
        raise Refused(f"{folder} is a symbolic link, which is not followed")
    return files.private_dir(folder)


def carry(source: Scope, slug: str, target: Scope, new_slug: str) -> None:
    for file in files_of(source, slug):
        shutil.move(file, _folder(target) / f"{new_slug}.{file.name.partition('.')[2]}")


def files_of(scope: Scope, slug: str = "*") -> list[Path]:
    """Oldest first."""
    folder = scope.folder / HISTORY
    return [] if folder.is_symlink() else sorted(folder.glob(f"{slug}.*.*.md"))


def versions(scope: Scope, slug: str) -> list[Version]:
    return [Version(markdown.read(scope_of(scope), file, slug), fate_of(file)) for file in files_of(scope, slug)]


def last_holder(scopes: Sequence[Scope], slug: str) -> tuple[Scope, str] | None:
    """Where an entry that is no longer current was last, and its slug there, which sharing may have lengthened."""
    found = [
        (file.name.split(".")[1], scope, file.name.partition(".")[0])
        for scope in scopes
        for pattern in (slug, slug + SUFFIX_GLOB)[: 1 + scope.shared]
        for file in files_of(scope, pattern)
    ]
    return max(found, key=lambda version: version[0])[1:] if found else None


def lineage(scope: Scope, slug: str, current: Sequence[Entry], private: Scope) -> list[Version]:
    """An entry's earlier versions. Those from before it was shared stay in the private scope, under its name there."""
    own = versions(scope, slug)
    created = {entry.created for entry in (*current, *(version.entry for version in own))}
    before = versions(private, slug.rpartition("-")[0] or slug) if scope.shared else []
    return [*(version for version in before if version.entry.created in created), *own]


def is_anothers(scope: Scope, slug: str, entry: Entry) -> bool:
    """Whether the slug's history is that of a different entry, which `restore` must still be able to bring back."""
    for file in files_of(scope, slug)[-1:]:
        last = markdown.read(scope_of(scope), file, slug)
        return last.created != entry.created and topic_of(last.title) != topic_of(entry.title)
    return False


def diff(before: Entry | None, after: Entry) -> list[str]:
    old, new = (f"# {entry.title}\n{entry.body}".split("\n") if entry else [] for entry in (before, after))
    return [line for line in difflib.unified_diff(old, new, lineterm="") if not line.startswith("@@")][2:]
