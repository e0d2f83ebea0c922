"""The changes that people and agents make on purpose."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from distilld.core import clock
from distilld.core.entry import (
    MAX_FILE_BYTES,
    MAX_TITLE_CHARS,
    Entry,
    check_category,
    content_hash,
    is_uid,
    parse_until,
    split_list,
    tidy_list,
    title_from,
)
from distilld.core.errors import Conflict, NotFound, Refused
from distilld.core.scope import Place, Scope, subdirectory
from distilld.core.text import counted, one_line, printable
from distilld.privacy.redact import MASK
from distilld.store.history import Version
from distilld.store.repeats import updated_by
from distilld.store.sightings import split_location
from distilld.store.store import Store
from distilld.store.writer import Cause, Writer

_CHANGED = "This memory was changed or removed since you opened it."
_NAMED_EVICTIONS = 10

Words = Sequence[str] | str


@dataclass
class Saved:
    entry: Entry
    existed: bool = False
    # The person's entry that an agent's save now stands beside, as a correction.
    corrected: Entry | None = None
    evicted: list[Entry] = field(default_factory=list)

    def remarks(self) -> list[str]:
        remarks = []
        if self.corrected:
            remarks.append(f"A person wrote {self.corrected.slug}, so this is kept beside it as a correction.")
        if self.evicted:
            remarks.append(eviction_remark(self.evicted))
        return remarks


def eviction_remark(evicted: Sequence[Entry]) -> str:
    names = ", ".join(entry.slug for entry in evicted[:_NAMED_EVICTIONS])
    if len(evicted) > _NAMED_EVICTIONS:
        names += f" and {len(evicted) - _NAMED_EVICTIONS:,} more"
    return (
        f"The scope is full, so {counted(len(evicted), 'memory was', 'memories were')} evicted to history: {names}. "
        "Raise max_entries to keep more; `distilld restore` brings one back."
    )


@dataclass(frozen=True)
class _Given:
    """The fields that a save or an edit names. None keeps what the entry has."""

    title: str | None = None
    body: str | None = None
    category: str | None = None
    keywords: Words | None = None
    path: str | None = None
    until: str | None = None

    def onto(self, entry: Entry) -> Entry:
        entry = replace(entry)
        if self.body is not None:
            entry.body = self.body
        if self.title is not None and self.title != entry.title:
            entry.title, entry.derived_title = self.title, False
        if self.category:
            entry.category = self.category
        if self.keywords is not None:
            entry.keywords = split_list(self.keywords)
        if self.path is not None:
            entry.path = self.path
        if self.until is not None:
            entry.until = parse_until(self.until) if self.until.strip() else 0
        return entry


class Memories:
    def __init__(self, store: Store) -> None:
        self._store = store

    # Saving

    def save(
        self,
        place: Place,
        title: str,
        body: str,
        *,
        scope: str = "project",
        category: str | None = None,
        keywords: Words | None = None,
        path: str | None = None,
        until: str | None = None,
        append: bool = False,
        by_agent: bool = False,
        session: str | None = None,
    ) -> Saved:
        """Add an entry, or update the one with this title."""
        store = self._store
        given = _Given(title if title.strip() else None, body, category, keywords, path, until)
        blank = Entry(place.target(scope), "", "", "", manual=not by_agent, by_agent=by_agent)
        draft = self._vetted(given.onto(blank))
        scopes = place.scopes(scope)
        titled = given.title is not None
        # The writer refreshes its own scope.
        store.refresh([other for other in scopes if other != draft.scope], quick=True)
        writable = [other for other in scopes if other.writable]
        listed = updated_by(store.catalog, writable, draft, titled=titled, append=append)
        # An entry is updated where it is, be it left private after a `share`.
        stays = listed is not None and not _needs_correction(listed, draft, append=append)
        with store.writing(listed.scope if listed and stays else draft.scope) as writer:
            listed = updated_by(store.catalog, writable, draft, titled=titled, append=append)
            old = listed and store.catalog.unmasked(listed)
            cause = Cause(session=session)
            if old is None:
                saved = Saved(writer.put(replace(draft, slug=writer.free_slug(draft, scopes)), "saved", cause))
            elif _needs_correction(old, draft, append=append):
                saved = Saved(self._correct(writer, old, draft, scopes, cause), corrected=listed)
            elif old.scope != writer.scope:
                raise Conflict(f"{old.slug} was moved just now; save it again")
            else:
                saved = Saved(self._update(writer, old, _saved_over(old, draft, given, append=append), cause), True)
        saved.evicted = writer.evicted
        return saved

    def _correct(self, writer: Writer, original: Entry, draft: Entry, scopes: Sequence[Scope], cause: Cause) -> Entry:
        """An entry has one correction, which a later one replaces."""
        correction = replace(draft, corrects=original.uid, corrects_slug=original.slug)
        for earlier in self._store.catalog.corrections_of([writer.scope], original):
            if not earlier.manual:
                return writer.put(correction, "saved", cause, replacing=writer.unchanged(earlier))
        return writer.put(replace(correction, slug=writer.free_slug(correction, scopes)), "saved", cause)

    def _update(self, writer: Writer, old: Entry, entry: Entry, cause: Cause) -> Entry:
        if entry != old:
            return writer.put(replace(entry, said=0), "saved", cause, replacing=old)
        if not cause.session and old.manual:
            writer.confirm(old, clock.now())
        return old

    # Editing

    def as_seen(self, scope: Scope, slug: str, version: str) -> Entry:
        """The entry, if it is still the version that someone saw."""
        self._store.refresh([scope], quick=True)
        listed = self._store.catalog.by_slug([scope], slug)
        written = listed and self._store.catalog.unmasked(listed)
        if listed is None or written is None or written.version != version:
            raise Conflict(_CHANGED)
        return listed

    def hides_secret(self, entry: Entry) -> bool:
        """Whether a mask stands for something in the file. One that the distiller wrote is only text."""
        return self._store.redactor.has_secret(_editable_text(self._store.read(entry)))

    def edit(
        self,
        entry: Entry,
        *,
        title: str | None = None,
        body: str | None = None,
        category: str | None = None,
        keywords: Words | None = None,
        path: str | None = None,
        until: str | None = None,
    ) -> Entry:
        """A person's change to some fields of the version that they saw."""
        given = _Given(title, body, category, keywords, path, until)
        edited = given.onto(entry)
        if MASK in _editable_text(edited) and self.hides_secret(entry):
            raise Refused(
                f"Not saved: {MASK} would replace a secret in the file. Take it out, or edit the file itself."
            )
        if path is None and not entry.manual:
            edited.path = ""
        return self.rewrite(replace(edited, extra=""))

    def rewrite(self, edited: Entry) -> Entry:
        """Store a person's whole new text of an entry, unless its `version` is no longer the current one."""
        draft = self._vetted(replace(edited, manual=True, by_agent=False, said=0))
        with self._store.writing(edited.scope) as writer:
            old = writer.unchanged(edited)
            draft.extra = draft.extra or old.extra
            draft.created = draft.created or old.created
            if draft.corrects and not is_uid(draft.corrects):
                draft.corrects = old.corrects
            return writer.put(draft, "saved", replacing=old)

    def _vetted(self, entry: Entry) -> Entry:
        if len(entry.body) > MAX_FILE_BYTES:
            raise Refused(f"the text has {len(entry.body):,} characters; an entry holds {MAX_FILE_BYTES:,} bytes")
        if self._store.redactor.has_secret("\n".join([_editable_text(entry), entry.path, entry.extra])):
            raise Refused("not saved: the text holds a secret or <private> text. Say where the secret is kept instead")
        check_category(entry.category)
        body = printable(entry.body).strip("\n").rstrip()
        if not body:
            raise Refused("not saved: the text is empty")
        return replace(
            entry,
            title=one_line(entry.title, MAX_TITLE_CHARS) or title_from(body),
            body=body,
            keywords=tidy_list(entry.keywords),
            path=subdirectory(entry.path, entry.scope.root) if entry.scope.kind == "project" else "",
        )

    # Forgetting and restoring

    def forget(self, entries: Sequence[Entry]) -> list[Entry]:
        """Returns those that were still there. None of a scope's is forgotten if one was changed since it was read."""
        forgotten = []
        for scope, listed in groupby(sorted(entries, key=lambda entry: entry.scope.folder), lambda entry: entry.scope):
            with self._store.writing(scope) as writer:
                by_uid = {entry.uid: entry for entry in listed}
                present = [by_uid[uid] for uid in self._store.catalog.by_uids([scope], by_uid)]
                writer.remove_many([writer.unchanged(entry) for entry in present], "forgotten")
                forgotten += present
        return forgotten

    def versions(self, scopes: Sequence[Scope], name: str) -> list[Version]:
        """Oldest first, and masked. The last is the current one, unless the entry is gone."""
        try:
            entry = self._store.find(scopes, name)
        except NotFound:
            gone = self._store.find_removed(scopes, name)
            if gone is None:
                raise
            return self._store.history(self._holder(gone.entry)).listed([gone.entry.uid])
        return [*self._store.history(entry.scope).listed([entry.uid]), Version(entry, "current")]

    def restore(self, scopes: Sequence[Scope], name: str, number: int | None = None) -> Entry:
        """Bring back version `number`, counted from 1; by default the last one in history."""
        versions = self.versions(scopes, name)
        current = versions.pop().entry if versions[-1].fate == "current" else None
        if not versions and number is None:
            # Another entry has taken the name.
            gone = self._store.find_removed(scopes, name)
            if gone:
                return self._bring_back(gone.entry, None)
        if number is None:
            own = [version for version in versions if version.fate != "merged"] or versions
            chosen = own[-1:]
        else:
            chosen = versions[number - 1 : number] if number > 0 else []
        if not chosen:
            raise NotFound(f"{name} has {counted(len(versions), 'earlier version')}; `distilld history` lists them")
        return self._bring_back(chosen[0].entry, current)

    def undo_forget(self, scope: Scope, uids: Sequence[str]) -> list[Entry]:
        """Restores those of the entries that are gone."""
        self._store.refresh(self._store.projects.siblings(scope), quick=True)
        return [self._bring_back(gone.entry, None) for gone in self._store.history(scope).removed(uids)]

    def restore_deleted(self, scopes: Sequence[Scope]) -> list[Entry]:
        """The shared entries whose files were deleted, as by `git clean`."""
        gone = self._store.removed(scopes)
        return [self._bring_back(version.entry, None) for version in gone if version.fate == "deleted"]

    def _bring_back(self, listed: Entry, current: Entry | None) -> Entry:
        store = self._store
        version = store.read(listed)
        scope = current.scope if current else self._holder(version)
        # What enters a repository is masked, as it is by `share`.
        version = replace(store.masked(version) if scope.shared else version, scope=scope)
        with store.writing(scope) as writer:
            there = store.catalog.by_uid([scope], version.uid)
            if there is None:
                slug = writer.free_slug(version, store.projects.siblings(scope))
                return store.masked(writer.put(replace(version, slug=slug), "restored"))
            if current is None:
                return there
            restored = writer.put(version, "restored", replacing=writer.unchanged(current))
            # The person has just chosen it over what was said since.
            writer.confirm(restored, clock.now())
            return store.masked(restored)

    def _holder(self, version: Entry) -> Scope:
        """Where a version belongs: in a shared scope only if it was there, and the person still shares."""
        history = version.scope
        private = Scope(history.kind, history.folder.parent, history.root)
        was_shared = split_location(version.came_from)[0]
        shared = (scope for scope in self._store.projects.siblings(private) if scope.shared and scope.writable)
        return next(shared, private) if was_shared else private

    def prune(self, scopes: Sequence[Scope], before: int, keep: int, name: str | None = None) -> int:
        """Delete the versions that ended before a time, but for each entry's last `keep`."""
        self._store.refresh(scopes)
        uids = [self.versions(scopes, name)[-1].entry.uid] if name else None
        pruned = 0
        for history in self._store.histories(scopes):
            by_uid: dict[str, list[Version]] = {}
            for version in history.listed(uids):
                by_uid.setdefault(version.entry.uid, []).append(version)
            old = [version for past in by_uid.values() for version in past[: -keep or None] if version.ended < before]
            history.delete(version.entry.file for version in old)
            pruned += len(old)
        return pruned


def _needs_correction(old: Entry, draft: Entry, *, append: bool) -> bool:
    """An agent may add to what a person wrote, but not replace it."""
    return draft.by_agent and old.manual and not append and content_hash(old.body) != content_hash(draft.body)


def _saved_over(old: Entry, draft: Entry, given: _Given, *, append: bool) -> Entry:
    is_same_text = not append and content_hash(old.body) == content_hash(draft.body)
    entry = replace(old, body=f"{old.body}\n\n{draft.body}" if append else draft.body)
    if given.title is not None and draft.title != old.slug:
        entry.title = draft.title
        entry.derived_title = old.derived_title and is_same_text
    if given.category:
        entry.category = draft.category
    if given.keywords is not None:
        entry.keywords = draft.keywords
    if given.until is not None or old.is_expired(clock.now()):
        entry.until = draft.until
    if draft.by_agent and (old.manual or is_same_text):
        # Repeating or adding to an entry does not make it the agent's.
        entry.path = draft.path or old.path
        return entry
    # A path that the distiller inferred would confine a saved entry.
    if given.path is not None or old.origin == "distilled":
        entry.path = draft.path
    return replace(entry, manual=draft.manual, by_agent=draft.by_agent, quoted=False, retracts=False)


def _editable_text(entry: Entry) -> str:
    return "\n".join([entry.title, entry.body, *entry.keywords])
