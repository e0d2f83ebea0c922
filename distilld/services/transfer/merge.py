"""What becomes of one entry when two machines' memories meet. Either machine comes to the same result."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from distilld.core import clock
from distilld.core.entry import UID_LENGTH, Entry, content_hash
from distilld.core.text import short_hash
from distilld.store.history import Version

# The other machine follows these. An eviction only says that one machine's cap was reached.
_DELIBERATE_ENDS = ("forgotten", "retracted", "merged")
_ENDS = (*_DELIBERATE_ENDS, "evicted", "deleted")


def state_of(entry: Entry) -> str:
    """Equal for two copies that say the same, whenever they were written."""
    about = (entry.title, entry.category, entry.origin, entry.keywords, entry.path, entry.last_day, entry.corrects)
    return short_hash(f"{content_hash(entry.body)} {about}")


def correction_uid(entry: Entry) -> str:
    """The uid that this version gets on every machine where it must stand beside a person's."""
    return short_hash(f"beside {state_of(entry)}", UID_LENGTH)


def is_rival_version(correction: Entry) -> bool:
    """Whether it is another machine's version of the entry that it corrects, and so is purged with that."""
    return bool(correction.corrects) and correction.uid == correction_uid(replace(correction, corrects=""))


@dataclass
class Side:
    """One machine's memory of one scope."""

    current: dict[str, Entry] = field(default_factory=dict)
    history: list[Version] = field(default_factory=list)
    # Each uid and state that it has exported or imported. An edit by hand leaves no other trace of the text before it.
    exchanged: set[tuple[str, str]] = field(default_factory=set)

    @cached_property
    def _versions(self) -> dict[str, list[Version]]:
        by_uid: dict[str, list[Version]] = {}
        for version in self.history:
            by_uid.setdefault(version.entry.uid, []).append(version)
        return by_uid

    @cached_property
    def _merged(self) -> dict[tuple[int, str], Version]:
        """These are kept under the uid of the entry that they became part of."""
        merged = [version for version in self.history if version.fate == "merged"]
        return {(version.entry.created, content_hash(version.entry.body)): version for version in merged}

    def entries(self) -> list[Entry]:
        """Every version, the current ones first."""
        return [*self.current.values(), *(version.entry for version in self.history)]

    def uids(self) -> set[str]:
        return {entry.uid for entry in self.entries()}

    def has_had(self, entry: Entry) -> bool:
        """Whether this very version was here once, so that what is here now was written knowing it."""
        state = state_of(entry)
        if (entry.uid, state) in self.exchanged:
            return True
        if correction_uid(entry) in self.current or correction_uid(entry) in self._versions:
            return True
        return any(state_of(version.entry) == state for version in self._versions.get(entry.uid, ()))

    def end_of(self, entry: Entry) -> Version | None:
        """How the entry last left this side."""
        ends = [version for version in self._versions.get(entry.uid, ()) if version.fate in _ENDS]
        own = [version for version in ends if version.fate != "merged"]
        merged = self._merged.get((entry.created, content_hash(entry.body)))
        return max(own, key=lambda version: version.ended, default=merged)

    def chosen_at(self, entry: Entry) -> int:
        """When a person last wrote or restored it; 0 if none did."""
        if entry.manual:
            return max(entry.said, entry.updated)
        for version in self._versions.get(entry.uid, ()):
            if version.ended <= entry.updated and state_of(version.entry) == state_of(entry):
                return entry.updated
        return 0

    def outlives(self, entry: Entry, end: Version) -> bool:
        """A person can undo any end. So does saying something later, unless that only repeats what was forgotten."""
        if self.chosen_at(entry) > end.ended:
            return True
        if end.fate == "forgotten" and content_hash(entry.body) == content_hash(end.entry.body):
            return False
        return entry.last_said > end.ended


@dataclass(frozen=True)
class Keep:
    """Nothing changes here."""


@dataclass(frozen=True)
class Take:
    entry: Entry


@dataclass(frozen=True)
class Outdated:
    """Theirs goes straight to history."""

    version: Version


@dataclass(frozen=True)
class Remove:
    entry: Entry
    end: Version


@dataclass(frozen=True)
class KeepBoth:
    """A person's text stays, and the later statement stands beside it until they decide."""

    original: Entry
    later: Entry


Outcome = Keep | Take | Outdated | Remove | KeepBoth


def merge(uid: str, here: Side, there: Side) -> Outcome:
    mine = here.current.get(uid)
    theirs = there.current.get(uid)
    if mine and theirs:
        return _both_have(mine, theirs, here, there)
    if theirs:
        return _only_there(theirs, here, there)
    if mine:
        return _only_here(mine, here, there)
    return Keep()


def _only_there(theirs: Entry, here: Side, there: Side) -> Outcome:
    end = here.end_of(theirs)
    if end is None or there.outlives(theirs, end):
        return Take(theirs)
    if here.has_had(theirs) or end.fate == "merged":
        return Keep()
    return Outdated(replace(end, entry=theirs))


def _only_here(mine: Entry, here: Side, there: Side) -> Outcome:
    end = there.end_of(mine)
    if end is None or mine.scope.shared:
        return Keep()
    if end.fate in _DELIBERATE_ENDS and not here.outlives(mine, end):
        return Remove(mine, end)
    return Keep()


def _both_have(mine: Entry, theirs: Entry, here: Side, there: Side) -> Outcome:
    if state_of(mine) == state_of(theirs):
        return Keep()
    knew_theirs = here.has_had(theirs)
    knew_mine = there.has_had(mine)
    mine_stays = Keep() if knew_theirs else Outdated(Version(theirs, "replaced", max(mine.updated, theirs.updated)))
    if mine.scope.shared:
        return mine_stays  # Git carries these.
    # What a person wrote on top of the other's version follows it, whatever the two clocks say.
    # Nor may a date in the future win again at each import.
    if (mine.manual or theirs.manual or theirs.last_said > clock.now()) and knew_theirs != knew_mine:
        return Keep() if knew_theirs else Take(theirs)
    if _rank(theirs, there) > _rank(mine, here):
        return KeepBoth(mine, theirs) if mine.manual and not knew_mine else Take(theirs)
    return KeepBoth(theirs, mine) if theirs.manual and not knew_theirs else mine_stays


def _rank(entry: Entry, side: Side) -> tuple[int, int, str]:
    return max(entry.last_said, side.chosen_at(entry)), entry.updated, state_of(entry)
