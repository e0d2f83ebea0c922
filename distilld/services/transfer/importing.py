"""Merging an archive into this machine's memory."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from distilld.core import clock
from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.services.transfer import aliases, archive
from distilld.services.transfer.archive import ArchivedScope, Heading
from distilld.services.transfer.destinations import Destinations
from distilld.services.transfer.merge import (
    Keep,
    KeepBoth,
    Outdated,
    Remove,
    Side,
    Take,
    correction_uid,
    is_rival_version,
    merge,
    state_of,
)
from distilld.services.transfer.sides import KnownArchives, current_entries, local_side, note_exchanged
from distilld.store import project_records
from distilld.store.history import Version
from distilld.store.project_records import Record
from distilld.store.records import CONFIRMED, Purged
from distilld.store.store import Store
from distilld.store.writer import Writer


@dataclass
class Imported:
    """What one of the archive's scopes changed here."""

    scope: Scope
    found: int
    # What it takes before a session gets these memories: nothing, a `clone` or a `relink`.
    needs: str = ""
    new: int = 0
    updated: int = 0
    removed: int = 0
    to_decide: int = 0
    evicted: list[Entry] = field(default_factory=list)

    def describe(self) -> dict[str, Any]:
        where = {"scope": self.scope.kind, "project": self.scope.project, "folder": str(self.scope.folder)}
        counts = {name: getattr(self, name) for name in ("found", "new", "updated", "removed", "to_decide")}
        return where | counts | {"needs": self.needs or None, "evicted": [entry.slug for entry in self.evicted]}


@dataclass
class _Plan:
    puts: dict[str, Entry] = field(default_factory=dict)
    removals: list[Remove] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)


class Importing:
    def __init__(
        self, store: Store, state_folder: Path, purge: Callable[[Scope, Purged], object], *, dry_run: bool
    ) -> None:
        self._store = store
        self._known = KnownArchives(state_folder)
        self._purge = purge
        self._dry_run = dry_run

    def import_archive(self, file: Path) -> list[Imported]:
        """Each step can be repeated, so running it again finishes one that was interrupted."""
        scopes = archive.read(file)
        destinations = Destinations(self._store.projects, [archived.heading for archived in scopes])
        reports = [self._prepare(archived, destinations) for archived in scopes]
        private = [scope for scope in self._store.every_scope() if not scope.shared]
        self._store.refresh(private)
        for archived, report in zip(scopes, reports, strict=True):
            admitted = self._admitted(archived, report.scope)
            for scope, side in self._by_holder(admitted.side, report.scope, private).items():
                self._merge(scope, side, admitted.heading, report)
        # Last, or the rerun of an interrupted import would take these turns' other notes for purged ones.
        for archived, report in zip(scopes, reports, strict=True):
            self._carry_out(report.scope, Purged(turns=frozenset(archived.heading.purged_turns)))
        if not self._dry_run:
            self._known.add(file)
        return reports

    def _prepare(self, archived: ArchivedScope, destinations: Destinations) -> Imported:
        """Find or make the scope, and carry out the other machine's purges."""
        heading = archived.heading
        projects = self._store.projects
        report = Imported(projects.user, len(archived.side.current))
        if heading.kind == "project":
            record = destinations.of(heading)
            if not self._dry_run and record != project_records.read(record.folder):
                project_records.save(record)
            report.scope = projects.place_of(record).private
            report.needs = self._needs(record)
        purged_uids = self._aliases(heading, report.scope).all_of(heading.purged_uids)
        scopes = projects.siblings(report.scope)
        self._store.refresh(scopes)
        report.removed = len(self._store.catalog.by_uids(scopes, purged_uids))
        self._carry_out(report.scope, Purged(purged_uids))
        return report

    def _carry_out(self, scope: Scope, purged: Purged) -> None:
        if not self._dry_run and purged - self._store.records(scope).purged():
            self._purge(scope, purged)

    def _needs(self, record: Record) -> str:
        if record.awaits_clone:
            return "clone"
        return "" if self._store.projects.is_living(record) else "relink"

    def _aliases(self, heading: Heading, scope: Scope) -> aliases.Aliases:
        return aliases.Aliases([*aliases.recorded(self._store.records(scope)), *heading.aliases])

    def _admitted(self, archived: ArchivedScope, scope: Scope) -> ArchivedScope:
        """Without what was purged here, with this machine's keys masked, and under this machine's uids."""
        known = self._aliases(archived.heading, scope)
        there = self._masked(_without(archived.side, known.all_of(self._store.purged().uids)))
        here = local_side(self._store, scope)
        known.add_same_notes(here, there)
        aliases.record(self._store.records(scope), known.pairs)
        local = known.in_local_terms(ArchivedScope(archived.heading, there), here)
        from_purged_turns = _distilled_anew(local.side, here, self._store.records(scope).purged().turns)
        return replace(local, side=_without(local.side, from_purged_turns))

    def _masked(self, side: Side) -> Side:
        masked = self._store.masked
        current = {uid: masked(entry) for uid, entry in side.current.items()}
        history = [replace(old, entry=masked(old.entry)) for old in side.history]
        return Side(current, history, side.exchanged)

    def _by_holder(self, side: Side, target: Scope, private: list[Scope]) -> dict[Scope, Side]:
        """An entry that one machine moved to another scope is merged where this one has it."""
        catalog = self._store.catalog
        created = {entry.uid: entry.created for entry in (*(old.entry for old in side.history), *side.current.values())}
        absent = created.keys() - catalog.by_uids([target], created).keys()
        elsewhere = catalog.by_uids(private, absent)
        holders = {uid: entry.scope for uid, entry in elsewhere.items() if entry.created == created[uid]}
        sides = {scope: Side(exchanged=side.exchanged) for scope in (target, *holders.values())}
        for uid, entry in side.current.items():
            sides[holders.get(uid, target)].current[uid] = entry
        for version in side.history:
            sides[holders.get(version.entry.uid, target)].history.append(version)
        return sides

    def _merge(self, scope: Scope, there: Side, heading: Heading, report: Imported) -> None:
        if self._dry_run:
            self._plan(local_side(self._store, scope), there, report)
            return
        with self._store.writing(scope) as writer:
            # Read again, as the archive was admitted without the lock.
            here = local_side(self._store, scope)
            plan = self._plan(here, there, report)
            self._add_confirmations(scope, heading, there)
            self._write(writer, plan, here)
            self._add_versions(scope, [*there.history, *plan.versions])
            now_here = current_entries(self._store, scope)
            same = [mine for uid, mine in now_here.items() if uid in there.current or uid in plan.puts]
            note_exchanged(self._store.records(scope), same)
        report.evicted += writer.evicted

    def _plan(self, here: Side, there: Side, report: Imported) -> _Plan:
        plan = _Plan()
        for uid in here.current | there.current:
            match merge(uid, here, there):
                case Keep():
                    pass
                case Take(entry):
                    plan.puts[uid] = entry
                case Outdated(version):
                    plan.versions.append(version)
                case Remove() as removal:
                    plan.removals.append(removal)
                case KeepBoth(original, later):
                    plan.puts |= self._side_by_side(original, later, here)
                    report.to_decide += 1
        report.new += len(plan.puts.keys() - here.current.keys())
        report.updated += len(plan.puts.keys() & here.current.keys())
        report.removed += len(plan.removals)
        return plan

    def _side_by_side(self, original: Entry, later: Entry, here: Side) -> dict[str, Entry]:
        """The entries to write, by uid, so that `later` stands beside `original` as its correction."""
        puts = {}
        if original is not here.current[original.uid]:
            puts[original.uid] = original
            later = self._store.read(later)
        beside = correction_uid(self._store.masked(later))
        puts[beside] = replace(later, uid=beside, corrects=original.uid)
        return puts

    def _write(self, writer: Writer, plan: _Plan, here: Side) -> None:
        for removal in plan.removals:
            end = removal.end
            into = end.entry.uid if end.fate == "merged" else ""
            writer.remove_many([writer.unchanged(removal.entry)], end.fate, ended=end.ended, into=into)
        replacing = {uid: writer.unchanged(here.current[uid]) for uid in plan.puts if uid in here.current}
        # A text that is to stand beside another is written before that one takes its place.
        in_order = sorted(plan.puts.values(), key=lambda entry: entry.uid in replacing)
        writer.put_many(in_order, "imported", replacing=replacing)

    def _add_confirmations(self, scope: Scope, heading: Heading, there: Side) -> None:
        records = self._store.records(scope)
        known = {(line["uid"], line["said"], *line["turns"]) for line in records.lines(CONFIRMED)}
        lines = [line for line in heading.confirmations if line.uid in there.current and line.said <= clock.now()]
        new = [line.model_dump() for line in lines if (line.uid, line.said, *line.turns) not in known]
        records.append(CONFIRMED, new)

    def _add_versions(self, scope: Scope, versions: list[Version]) -> None:
        history = self._store.history(scope)
        known = set(map(_version_key, history.listed()))
        new = {_version_key(version): version for version in versions if _version_key(version) not in known}
        entries = {history.file_for(old.entry, old.fate, old.ended): old.entry for old in new.values()}
        history.write(entries)


def _without(side: Side, purged: frozenset[str]) -> Side:
    purged |= {entry.uid for entry in side.entries() if entry.corrects in purged and is_rival_version(entry)}
    current = {uid: entry for uid, entry in side.current.items() if uid not in purged}
    history = [old for old in side.history if old.entry.uid not in purged]
    return Side(current, history, side.exchanged)


def _distilled_anew(there: Side, here: Side, purged_turns: frozenset[str]) -> frozenset[str]:
    """The uids of what the other machine made of its own copy of turns that were purged here."""
    doubtful = set()
    sound = here.uids()
    for entry in there.entries():
        if entry.turns and not entry.manual and purged_turns.issuperset(entry.turns):
            doubtful.add(entry.uid)
        else:
            sound.add(entry.uid)
    return frozenset(doubtful - sound)


def _version_key(version: Version) -> tuple[str, str, str, int]:
    """Two machines replace the same version at different times."""
    time = version.entry.said if version.fate == "replaced" else version.ended
    return version.entry.uid, state_of(version.entry), version.fate, time
