"""The reading that comes before a call or a decision. Everything here blocks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product, zip_longest

from distilld.core.entry import Entry
from distilld.core.scope import Place, Scope, ScopeKind
from distilld.distill import replaced, requests, values
from distilld.distill.decide import Found, may_rewrite
from distilld.distill.decide_endings import is_outdated
from distilld.distill.excerpt import Excerpt
from distilld.distill.similarity import may_describe, may_share_topic, share_found, whole_text
from distilld.store.repeats import repeat_of
from distilld.store.search import Search
from distilld.store.store import Store

_CANDIDATES_A_TURN = 5
_LATEST_CANDIDATES = 4
_LOOKALIKES = 3
_SHORT_MESSAGE_CHARS = 200
# With less of an agent's note in another than this, the two are not worth a call.
_MIN_SHARED_WORDS = 1 / 3
# The most calls that one change costs beyond its own fusion.
MAX_REVISIONS = 5
_HOLDERS_READ = 100


@dataclass
class Seen:
    """The entries that the model had its chance to name: it was shown them, or wrote them in the same reply."""

    versions: set[str]
    # When the request was made. It could have been shown none that was written since.
    asked: int | None


class Lookup:
    def __init__(self, store: Store, place: Place, kind: ScopeKind | None = None) -> None:
        """With a `kind`, only among the project's entries or only among the user's."""
        self._store = store
        self._catalog = store.catalog
        self._place = place
        self._scopes = place.scopes(kind)

    def by_slug(self, slug: str) -> Entry | None:
        return self._catalog.by_slug(self._scopes, slug) if slug else None

    def by_uid(self, uid: str) -> Entry | None:
        return self._catalog.by_uid(self._scopes, uid)

    def candidates(self, pack: Sequence[Excerpt]) -> list[Entry]:
        """The entries to show with these turns: each turn's best first, then the latest, which "that" may mean."""
        search = Search(self._catalog, self._scopes)
        by_turn = [search.related(_subject_of(turn), _CANDIDATES_A_TURN) for turn in pack]
        ranked = chain(*zip_longest(*by_turn), self._catalog.newest(self._scopes, _LATEST_CANDIDATES))
        distinct = {entry.uid: entry for entry in ranked if entry and not entry.retracts}
        return list(requests.fitting(list(distinct.values()), pack).values())

    def saves(self, pack: Sequence[Excerpt]) -> Iterator[tuple[Excerpt, Entry]]:
        """What the agent saved during these turns, each with its turn."""
        saving = defaultdict(list)
        for turn in pack:
            if turn.saved:
                saving[turn.session].append(turn)
        for session, turns in saving.items():
            for entry in self._catalog.unmet_saves(self._scopes, session):
                saved_in = _turn_that_saved(entry, turns)
                if saved_in:
                    yield saved_in, entry

    def for_memory(self, fresh: Entry, named: Entry | None, replaces: Sequence[str], seen: Seen) -> Found:
        same_text = repeat_of(self._catalog, self._scopes, fresh, named.slug if named else "")
        # That the agent saved the new words already does not bring the named note up to date.
        if same_text and not (same_text.by_agent and named and named.uid != same_text.uid):
            return Found(same_text=same_text)
        old = named or self._catalog.by_title(self._scopes, fresh.title) or self._lookalike(fresh, replaces, seen)
        return replace(self._on_topic(old, fresh.scope), is_named=named is not None, retracted=self._retracted(fresh))

    def for_agent_save(self, saved: Entry, met: Sequence[str]) -> Found:
        """No model has named its topic, so the nearest entry is asked about, if it is near at all."""
        text = f"{saved.title} {saved.body[:300]}"
        related = self._related(saved, self._scopes)
        near = [entry for entry in related if share_found(text, whole_text(entry)) >= _MIN_SHARED_WORDS]
        # The one that it was asked about already comes first, so that an answer is not wasted.
        candidates = [*map(self.by_uid, reversed(met)), *near]
        other = next((entry for entry in candidates if entry and entry.uid != saved.uid), None)
        if other and other.body == saved.body:
            return Found(same_text=other)
        return self._on_topic(other, saved.scope)

    def for_open_retraction(self, words: Entry, seen: Seen) -> list[tuple[Entry, Entry | None]]:
        """The entries that the model was not shown and that the words may mean, each with its correction."""
        return [
            (entry, self.correction_of(entry, words.scope))
            for entry in self._related(words, self._scopes)
            if entry.version not in seen.versions and not entry.retracts and may_describe(words, entry)
        ]

    def correction_of(self, entry: Entry, target: Scope) -> Entry | None:
        """The distiller keeps one beside an entry, into which later ones are fused."""
        corrections = self._catalog.corrections_of([target], entry)
        return next((correction for correction in corrections if not correction.manual), None)

    def outdated_by(self, changed: Entry, ended: Sequence[str], targets: Collection[Scope]) -> list[Entry]:
        """Other notes that hold a value which `changed` replaced, those most like it first."""
        holders = {}
        for target, value in product(targets, ended):
            for entry in self._catalog.containing([target], value, _HOLDERS_READ):
                # One that has a correction is brought up to date through that.
                if is_outdated(entry, changed, ended, target) and not self.correction_of(entry, target):
                    holders[entry.uid] = entry
        subject = whole_text(changed)
        ranked = sorted(holders.values(), key=lambda entry: (-share_found(subject, whole_text(entry)), entry.slug))
        return ranked[:MAX_REVISIONS]

    def changes_since(self, entry: Entry) -> list[tuple[str, list[str]]]:
        """The uid of each entry that ended a value in this one after it was said, with those values."""
        scopes = dict.fromkeys([self._place.target(entry.scope.kind), self._place.target("user")])
        held = [change for scope in scopes for change in replaced.held_by(entry, self._store.records(scope)).items()]
        return held[:MAX_REVISIONS]

    def _on_topic(self, old: Entry | None, target: Scope) -> Found:
        if old and old.retracts:
            old = self.by_uid(old.corrects)
        if old is None or may_rewrite(old, target):
            return Found(same_topic=old)
        correction = self.correction_of(old, target)
        if correction and correction.retracts:
            return Found(same_topic=old, withdrawal=correction)
        return Found(same_topic=correction or old)

    def _related(self, entry: Entry, scopes: Sequence[Scope]) -> list[Entry]:
        subject = f"{entry.title} {entry.body[:300]} {' '.join(entry.keywords)}"
        return Search(self._catalog, scopes).related(subject, _LOOKALIKES)

    def _lookalike(self, fresh: Entry, replaces: Sequence[str], seen: Seen) -> Entry | None:
        for entry in self._related(fresh, self._scopes):
            if entry.version in seen.versions:
                continue
            # Packs are sent side by side, and one may amend under another title what the other stated.
            is_new = seen.asked is not None and entry.updated >= seen.asked
            if may_share_topic(entry, fresh, loosely=is_new) or values.holds_any(entry.body, replaces):
                return entry
        return None

    def _retracted(self, fresh: Entry) -> Entry | None:
        """Logs are read in any order, and an older one must not bring back what was taken back since."""
        for history in self._store.histories(self._place.scopes()):
            self._catalog.refresh(history.scope, quick=True)
            near = [*self._catalog.alike(history.scope, fresh), *self._related(fresh, [history.scope])]
            for version in history.removed({entry.uid for entry in near}):
                if version.fate == "retracted" and version.ended > fresh.said and _may_end(version.entry, fresh):
                    return replace(version.entry, said=version.ended)
        return None


def _turn_that_saved(entry: Entry, turns: Sequence[Excerpt]) -> Excerpt | None:
    """The one that shows its words, or else the first to end after it was saved."""
    for turn in turns:
        if share_found(entry.body[:80], " ".join(turn.saved)) > 0.5:
            return turn
    return next((turn for turn in turns if turn.ended >= entry.said), None)


def _may_end(retracted: Entry, fresh: Entry) -> bool:
    if retracted.retracts:
        # An open retraction, which only describes its note.
        return may_describe(retracted, fresh)
    is_alike = retracted.body == fresh.body or may_share_topic(retracted, fresh)
    return is_alike and retracted.scope.kind == fresh.scope.kind


def _subject_of(turn: Excerpt) -> str:
    parts = [turn.human_words[:1200], turn.answer[:600], *turn.saved]
    if len(turn.human) < _SHORT_MESSAGE_CHARS:
        parts += [f"{exchange.human[-300:]} {exchange.answer[-300:]}" for exchange in turn.earlier]
    return "\n".join(parts)
