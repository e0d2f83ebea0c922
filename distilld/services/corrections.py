"""Entries that contradict what a person wrote, and that person's decision between the two."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from distilld.core.entry import Dispute, Entry, joined_turns, tidy_list
from distilld.core.errors import Conflict, NotFound, Refused
from distilld.core.scope import Scope
from distilld.services.memories import Memories
from distilld.store.history import Version
from distilld.store.store import Store

Keep = Literal["mine", "correction", "both"]


class Corrections:
    def __init__(self, store: Store, memories: Memories) -> None:
        self._store = store
        self._memories = memories

    def pending(self, scopes: Sequence[Scope]) -> list[Dispute]:
        """Newest first."""
        self._store.refresh(scopes, quick=True)
        return self._store.catalog.disputes(scopes)

    def about(self, scopes: Sequence[Scope], entry: Entry) -> list[Dispute]:
        """Those in which it is either side."""
        disputes = self._store.catalog.disputes(scopes)
        return [dispute for dispute in disputes if entry.uid in (dispute.original.uid, dispute.correction.uid)]

    def find(self, scopes: Sequence[Scope], name: str) -> Dispute:
        """By the name of either side."""
        entry = self._store.find(scopes, name)
        disputes = self.about(scopes, entry)
        if not disputes:
            raise NotFound(f"{entry.slug} has no correction to decide; `distilld corrections` lists those that do")
        if len(disputes) > 1:
            slugs = ", ".join(dispute.correction.slug for dispute in disputes)
            raise Refused(f"{entry.slug} has several corrections; name one of {slugs}")
        return disputes[0]

    def decide(self, dispute: Dispute, keep: Keep) -> Entry | None:
        """Returns the entry that the decision leaves, if any. Neither side may have changed since it was read."""
        original, correction = (
            self._memories.as_seen(entry.scope, entry.slug, entry.version)
            for entry in (dispute.original, dispute.correction)
        )
        if correction.corrects != original.uid:
            raise Conflict("This memory was changed or removed since you opened it.")
        if keep == "mine":
            self._memories.forget([correction])
            return original
        if keep == "both" and correction.retracts:
            raise Refused(f"{correction.slug} only takes {original.slug} back, so both cannot be kept")
        if keep == "both":
            return self._unlink(correction)
        if correction.retracts:
            # The original first, as it may be in a scope that this person cannot write to.
            self._memories.forget([original])
            self._memories.forget([correction])
            return None
        return self._accept(original, correction)

    def reopen(self, dispute: Dispute) -> None:
        """Undo a decision on this dispute, as it was before. Both sides keep their dates."""
        store = self._store
        store.refresh([dispute.original.scope, dispute.correction.scope])
        steps = []
        for before in (dispute.original, dispute.correction):
            now = store.catalog.by_uid([before.scope], before.uid)
            if now and now.version == before.version:
                continue
            if now and now.body not in (before.body, dispute.correction.body):
                raise Conflict(f"{before.slug} was changed again since the decision.")
            steps.append((before, now, self._version_of(before, dispute.original.uid)))
        for before, now, version in steps:
            written = replace(store.read(version.entry), uid=before.uid)
            with store.writing(before.scope) as writer:
                writer.put(written, "restored", replacing=now and writer.unchanged(now))
                if version.fate == "merged":
                    store.history(before.scope).delete([version.entry.file])

    def _version_of(self, entry: Entry, merged_into: str) -> Version:
        for version in reversed(self._store.history(entry.scope).listed([entry.uid, merged_into])):
            past = version.entry
            if (past.body, past.corrects, past.manual) == (entry.body, entry.corrects, entry.manual):
                return version
        raise NotFound(f"History no longer has {entry.slug} as it was.")

    def _unlink(self, correction: Entry) -> Entry:
        with self._store.writing(correction.scope) as writer:
            old = writer.unchanged(correction)
            # It is the person's now, so that no later turn is taken for a new correction of it.
            free = replace(old, manual=True, corrects="", corrects_slug="", overrules="", path="")
            return self._store.masked(writer.put(free, "saved", replacing=old))

    def _accept(self, original: Entry, correction: Entry) -> Entry:
        """Under the original's name, so that its history shows the change."""
        accepted = self._memories.rewrite(
            replace(
                original,
                title=correction.title,
                derived_title=correction.derived_title,
                body=correction.body,
                until=correction.until,
                keywords=tidy_list([*original.keywords, *correction.keywords]),
                sources=correction.sources or original.sources,
                turns=joined_turns(original.turns, correction.turns),
            )
        )
        with self._store.writing(correction.scope) as writer:
            if correction.scope.private_folder == original.scope.private_folder:
                writer.absorb(writer.unchanged(correction), accepted)
            else:
                writer.remove(writer.unchanged(correction), "forgotten")
        return self._store.masked(accepted)
