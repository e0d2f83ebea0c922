"""The changes that people and agents make on purpose."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from distilld.core import clock
from distilld.core.entry import (
    Entry,
    content_hash,
    is_uid,
)
from distilld.core.errors import Conflict, Refused
from distilld.core.scope import Place, Scope
from distilld.core.text import counted
from distilld.privacy.redact import MASK
from distilld.services.drafts import Given, Words, editable_text, needs_correction, saved_over, vetted
from distilld.services.versions import Versions
from distilld.store import markdown
from distilld.store.repeats import updated_by
from distilld.store.writer import Cause, Writer

_CHANGED = "This memory was changed or removed since you opened it."
_NAMED_EVICTIONS = 10


@dataclass
class Saved:
    entry: Entry
    existed: bool = False
    # An earlier text went to history.
    replaced: bool = False
    # The entry that could not be replaced, and that this one stands beside as a correction.
    corrected: Entry | None = None
    evicted: list[Entry] = field(default_factory=list)

    def remarks(self) -> list[str]:
        remarks = []
        if self.corrected:
            why = "is a person's" if self.corrected.scope.writable else "is shared by your team"
            remarks.append(f"{self.corrected.label} {why}, so this is kept beside it as a correction.")
        if self.evicted:
            remarks.append(eviction_remark(self.evicted))
        return remarks


def eviction_remark(evicted: Sequence[Entry]) -> str:
    names = ", ".join(entry.label for entry in evicted[:_NAMED_EVICTIONS])
    if len(evicted) > _NAMED_EVICTIONS:
        names += f" and {len(evicted) - _NAMED_EVICTIONS:,} more"
    return (
        f"The scope is full, so {counted(len(evicted), 'memory was', 'memories were')} evicted to history: {names}. "
        "Raise max_entries to keep more; `distilld restore` brings one back."
    )


class Memories(Versions):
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
        given = Given(title if title.strip() else None, body, category, keywords, path, until)
        blank = Entry(place.target(scope), "", "", "", manual=not by_agent, by_agent=by_agent)
        draft = vetted(given.onto(blank), store.redactor)
        scopes = place.scopes(scope)
        same_topic = partial(updated_by, store.catalog, scopes, draft, titled=given.title is not None, append=append)
        # The writer refreshes its own scope.
        store.refresh([other for other in scopes if other != draft.scope], quick=True)
        with store.writing(_scope_to_write(same_topic(), draft, append=append)) as writer:
            # Again, now that nothing can arrive in between.
            listed = same_topic()
            old = listed and store.catalog.unmasked(listed)
            cause = Cause(session=session)
            if old is None:
                saved = Saved(writer.put(replace(draft, slug=writer.free_slug(draft, scopes)), "saved", cause))
            elif needs_correction(old, draft, append=append):
                saved = Saved(self._correct(writer, old, draft, scopes, cause), corrected=listed)
            else:
                entry = saved_over(old, draft, given, append=append)
                saved = Saved(self._update(writer, old, entry, cause, by_agent=by_agent), existed=True)
                saved.replaced = not append and content_hash(entry.body) != content_hash(old.body)
        saved.evicted = writer.evicted
        return saved

    def _update(self, writer: Writer, old: Entry, entry: Entry, cause: Cause, *, by_agent: bool) -> Entry:
        if not old.scope.writable:
            # A teammate's entry already says this.
            return self._store.masked(old)
        if old.scope != writer.scope:
            raise Conflict(f"{old.slug} was moved just now; save it again")
        if entry != old:
            return writer.put(replace(entry, said=0), "saved", cause, replacing=old)
        # An agent that repeats what it was given does not make it any newer.
        if not by_agent:
            writer.confirm(old, clock.now())
        return old

    def _correct(self, writer: Writer, original: Entry, draft: Entry, scopes: Sequence[Scope], cause: Cause) -> Entry:
        """An entry has one correction, which a later one replaces."""
        correction = replace(draft, corrects=original.uid, corrects_slug=original.slug)
        for earlier in self._store.catalog.corrections_of([writer.scope], original):
            if not earlier.manual:
                return writer.put(correction, "saved", cause, replacing=writer.unchanged(earlier))
        return writer.put(replace(correction, slug=writer.free_slug(correction, scopes)), "saved", cause)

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
        return self._store.redactor.has_secret(editable_text(self._store.read(entry)))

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
        given = Given(title, body, category, keywords, path, until)
        edited = given.onto(entry)
        if MASK in editable_text(edited) and self.hides_secret(entry):
            raise Refused(
                f"Not saved: {MASK} would replace a secret in the file. Take it out, or edit the file itself."
            )
        if edited.keywords != entry.keywords and replace(edited, keywords=entry.keywords) == entry:
            # Other words to find it by do not make it the person's statement.
            return self._put_over(replace(edited, extra=""))
        # A path that the distiller inferred would confine a person's entry.
        if path is None and entry.origin == "distilled":
            edited.path = ""
        return self.rewrite(replace(edited, extra=""))

    def rewrite_file(self, entry: Entry, data: bytes) -> list[str]:
        """Store the entry's file as a person edited it. Returns what could not be read in its front matter."""
        doubts: list[str] = []
        edited = markdown.parse(entry.scope, entry.filename, data, doubts)
        self.rewrite(replace(edited, slug=entry.slug, version=entry.version))
        return doubts

    def rewrite(self, edited: Entry) -> Entry:
        """Store a person's whole new text of an entry, unless its `version` is no longer the current one."""
        return self._put_over(replace(edited, manual=True, by_agent=False, said=0))

    def _put_over(self, edited: Entry) -> Entry:
        draft = vetted(edited, self._store.redactor)
        with self._store.writing(edited.scope) as writer:
            old = writer.unchanged(edited)
            draft.extra = draft.extra or old.extra
            draft.created = draft.created or old.created
            if draft.corrects and not is_uid(draft.corrects):
                draft.corrects = old.corrects
            return writer.put(draft, "saved", replacing=old)

    # Forgetting

    def forget(self, entries: Sequence[Entry]) -> list[Entry]:
        """Returns those that were still there. None of a scope's is forgotten if one was changed since it was read."""
        forgotten = []
        for scope, listed in groupby(sorted(entries, key=lambda entry: entry.scope.folder), lambda entry: entry.scope):
            with self._store.writing(scope) as writer:
                by_uid = {entry.uid: entry for entry in listed}
                present = [by_uid[uid] for uid in self._store.catalog.by_uids([scope], by_uid)]
                writer.remove_many([writer.unchanged(entry) for entry in present], "forgotten")
                forgotten += present
        for scope in {entry.scope for entry in forgotten}:
            self._forget_remains(scope, {entry.uid for entry in forgotten})
        return forgotten

    def _forget_remains(self, scope: Scope, uids: set[str]) -> None:
        """A retraction says nothing without its entry, and an outdated private copy would take the entry's place."""
        catalog = self._store.catalog
        writable = [own for own in self._store.projects.siblings(scope) if own.writable]
        self.forget(catalog.retractions_of(writable, uids))
        private = Scope(scope.kind, scope.private_folder, scope.root)
        copies = catalog.with_uids(private, uids) if scope.shared else []
        if copies:
            with self._store.writing(private) as writer:
                writer.remove_many([writer.unchanged(copy) for copy in copies], "merged")


def _scope_to_write(old: Entry | None, draft: Entry, *, append: bool) -> Scope:
    """An entry is updated where it is, be it left private after a `share`."""
    if old is None or not old.scope.writable or needs_correction(old, draft, append=append):
        return draft.scope
    return old.scope
