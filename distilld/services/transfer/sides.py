"""This machine's side of an exchange."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from distilld.core import files
from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.services.transfer.merge import Side, state_of
from distilld.store.records import EXCHANGED, Records
from distilld.store.store import Store


def local_side(store: Store, scope: Scope) -> Side:
    """Masked, as an archive is."""
    return Side(current_entries(store, scope), store.history(scope).listed(), exchanged_by(store.records(scope)))


def current_entries(store: Store, scope: Scope) -> dict[str, Entry]:
    """By uid. A project's shared entries count as here."""
    scopes = store.projects.siblings(scope)
    return {entry.uid: entry for sibling in reversed(scopes) for entry in store.catalog.newest([sibling])}


def exchanged_by(records: Records) -> set[tuple[str, str]]:
    return {(line["uid"], line["state"]) for line in records.lines(EXCHANGED)}


def note_exchanged(records: Records, entries: Iterable[Entry]) -> None:
    """Only a person's entries need it: between any others, time decides."""
    states = {(entry.uid, state_of(entry)) for entry in entries if entry.manual}
    new = sorted(states - exchanged_by(records))
    records.append(EXCHANGED, [{"uid": uid, "state": state} for uid, state in new])


class KnownArchives:
    """The archives that this machine wrote or imported, and so can overwrite without losing anything."""

    def __init__(self, state_folder: Path) -> None:
        self._folder = state_folder / "archives"

    def add(self, file: Path) -> None:
        files.private_dir(self._folder)
        self._mark(file).touch(0o600)

    def __contains__(self, file: Path) -> bool:
        return self._mark(file).exists()

    def _mark(self, file: Path) -> Path:
        with open(file, "rb") as stream:
            return self._folder / hashlib.file_digest(stream, "sha256").hexdigest()[:32]
