"""One note that two machines each gave a uid before they met. Its text shows that once; afterwards it is recorded."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from distilld.core.entry import Entry, content_hash
from distilld.services.transfer.archive import ArchivedScope
from distilld.services.transfer.merge import Side
from distilld.store.records import ALIASES, Records
from distilld.store.titles import topic_of

Pair = tuple[str, str]


class Aliases:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.pairs: set[Pair] = set()
        self._groups: dict[str, frozenset[str]] = {}
        for first, second in pairs:
            self.add(first, second)

    def add(self, first: str, second: str) -> None:
        self.pairs.add((min(first, second), max(first, second)))
        group = self.all_of([first, second])
        self._groups |= dict.fromkeys(group, group)

    def all_of(self, uids: Iterable[str]) -> frozenset[str]:
        """These uids, and every other that their entries have."""
        return frozenset(alias for uid in uids for alias in self._groups.get(uid, (uid,)))

    def add_same_notes(self, here: Side, there: Side) -> None:
        own = {_wording(entry): entry.uid for entry in reversed(self._strangers(here, there))}
        paired: set[str] = set()
        for entry in self._strangers(there, here):
            uid = own.get(_wording(entry))
            if uid and paired.isdisjoint([uid, entry.uid]):
                self.add(uid, entry.uid)
                paired.update([uid, entry.uid])

    def _strangers(self, side: Side, other: Side) -> list[Entry]:
        """The versions of the entries that the other side has never had, current ones first."""
        known = self.all_of(other.uids())
        past = [version.entry for version in side.history if version.fate != "merged"]
        return [entry for entry in (*side.current.values(), *past) if entry.uid not in known and not entry.corrects]

    def in_local_terms(self, archived: ArchivedScope, here: Side) -> ArchivedScope:
        """The archive as if it had this machine's uids."""
        theirs = archived.side.uids()
        ours = here.uids()
        only_here = ours - theirs
        local = {}
        for uid in theirs - ours:
            local[uid] = min(self.all_of([uid]) & only_here, default=uid)
        return _renamed(archived, local)


def recorded(records: Records) -> set[Pair]:
    return {(line["uid"], line["alias"]) for line in records.lines(ALIASES)}


def record(records: Records, pairs: Collection[Pair]) -> None:
    new = sorted(set(pairs) - recorded(records))
    records.append(ALIASES, [{"uid": uid, "alias": alias} for uid, alias in new])


def _wording(entry: Entry) -> tuple[str, str, str]:
    return topic_of(entry.title), content_hash(entry.body), entry.path


def _renamed(archived: ArchivedScope, uids: Mapping[str, str]) -> ArchivedScope:
    def local(uid: str) -> str:
        return uids.get(uid, uid)

    def renamed(entry: Entry) -> Entry:
        return replace(entry, uid=local(entry.uid), corrects=local(entry.corrects))

    side = archived.side
    current = {local(uid): renamed(entry) for uid, entry in side.current.items()}
    history = [replace(version, entry=renamed(version.entry)) for version in side.history]
    exchanged = {(local(uid), state) for uid, state in side.exchanged}
    confirmations = [line.model_copy(update={"uid": local(line.uid)}) for line in archived.heading.confirmations]
    heading = archived.heading.model_copy(update={"confirmations": confirmations})
    return ArchivedScope(heading, Side(current, history, exchanged))
