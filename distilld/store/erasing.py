"""Deleting entries for good, with every copy of them in their scopes. An event would be a trace, so none is logged."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from distilld.core import files
from distilld.core.entry import MAX_FILE_BYTES
from distilld.core.errors import Refused
from distilld.core.scope import Scope
from distilld.store import history, index, leftovers
from distilld.store.catalog import Catalog
from distilld.store.records import Records


def erase(catalog: Catalog, scopes: Sequence[Scope], records: Records, uids: Collection[str]) -> None:
    """The caller holds the scopes' locks."""
    for scope in (history.scope_of(scopes[0]), *scopes):
        own = [entry.file for entry in catalog.with_uids(scope, uids)]
        unread = [scope.folder / name for name in catalog.problems_by_file(scope)]
        for file in (*own, *(file for file in unread if _is_copy(file, own, uids)), *_derived_copies(scope)):
            files.remove(file)
    records.erase(uids)
    for scope in (history.scope_of(scopes[0]), *scopes):
        catalog.refresh(scope)


def _is_copy(file: Path, originals: Sequence[Path], uids: Collection[str]) -> bool:
    if any(leftovers.is_conflict_copy_of(file.name, original.name) for original in originals):
        return True
    with suppress(Refused, OSError):
        text = files.read_text(file, MAX_FILE_BYTES * 2, follow=False)
        return text.startswith(leftovers.OVERVIEW_MARK) or any(f'\nuid: "{uid}"' in text for uid in uids)
    return False


def _derived_copies(scope: Scope) -> Iterator[Path]:
    yield from scope.folder.glob(files.TEMPORARY.format("*"))
    for file in scope.folder.glob("_index?*.json"):
        if index.own_format(file):
            yield file
