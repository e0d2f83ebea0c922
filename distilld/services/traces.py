"""Finding all that an entry has been: sharing and people rename it, and moving it changes its scope."""

from collections.abc import Sequence
from functools import cache

from distilld.app import App
from distilld.core.errors import NotFound
from distilld.core.scope import Scope
from distilld.events.log import Event
from distilld.store import history

# A scope's kind, its project and a slug.
Name = tuple[str, str | None, str]


class Traces:
    def __init__(self, app: App, scopes: Sequence[Scope], slug: str) -> None:
        self._app = app
        self._project_now = cache(lambda root: app.store.projects.named(root).private.project)
        # Where its files are, the latest first.
        self.lives: list[tuple[Scope, str]] = []
        self.titles: set[str] = set()
        self.turn_ids: set[str] = set()
        # What a move left in other projects under the same title and date, which may be chance.
        self._lookalikes: list[tuple[Scope, str]] = []
        try:
            self._find_files(scopes, slug)
        except NotFound:
            if not self._find_deleted(scopes, slug):
                raise
        self.names = {self._name(scope.kind, scope.project, name) for scope, name in self.lives}
        self._find_earlier_names()
        self.lives += [(s, name) for s, name in self._lookalikes if (s.kind, s.project, name) in self.names]
        self.slugs = {name for _, _, name in self.names}
        self._find_turns()

    def _name(self, kind: str, project: str | None, slug: str) -> Name:
        return kind, self._project_now(project) if kind == "project" else None, slug

    def _name_in(self, data: Event) -> Name:
        return self._name(data.get("scope", ""), data.get("project"), data.get("slug", ""))

    def is_named_by(self, data: Event) -> bool:
        return self._name_in(data) in self.names

    def is_called(self, slug: str, project: str | None) -> bool:
        """Whether a turn of that project may mean this entry by that slug."""
        return any(self._name(kind, project, slug) in self.names for kind in ("user", "project"))

    def _find_files(self, scopes: Sequence[Scope], slug: str) -> None:
        store = self._app.store
        scope, versions = store.versions(scopes, slug)
        identities = {(version.entry.created, version.entry.title) for version in versions}
        self.turn_ids = {turn_id for version in versions for turn_id in version.entry.turns}
        last, current = versions[-1].entry, store.catalog.titles(scope)
        lives = [(scope, last.slug)]
        for other in (known for known in store.every_scope() if known.writable):
            for past in store.entries([history.scope_of(other)]):
                if (past.created, past.title) in identities:
                    renamed = (other, past.path) == (scope, last.path) and past.slug not in current
                    if renamed or history.fate_of(past.file) == "moved":
                        is_own = other.root == scope.root or not self.turn_ids.isdisjoint(past.turns)
                        (lives if is_own else self._lookalikes).append((other, past.slug))
        self.lives = list(dict.fromkeys(lives))
        self.titles = {title for _, title in identities}

    def _find_deleted(self, scopes: Sequence[Scope], slug: str) -> bool:
        """Its file was deleted by hand, and only events still tell of it."""
        told = [event["data"] for event in self._app.events.mentioning([slug])]
        for scope in (scope for scope in scopes if scope.writable):
            if titles := {data["title"] for data in told if self._name_in(data) == (scope.kind, scope.project, slug)}:
                self.lives, self.titles = [(scope, slug)], titles
                break
        return bool(self.lives)

    def _find_earlier_names(self) -> None:
        """A move can take the history along, and a rename may have left none. Then only an event knows the name."""
        store, scope = self._app.store, self.lives[0][0]
        siblings = store.projects.siblings(scope)
        told = [
            event for event in self._app.events.mentioning(self.titles) if event["data"].get("title") in self.titles
        ]
        departure: Name | None = None
        for event in reversed(told):
            name = self._name_in(event["data"])
            if name[:2] == (scope.kind, scope.project) and not (
                store.catalog.first(siblings, "slug = ?", name[2]) or history.last_holder(siblings, name[2])
            ):
                self.names.add(name)
            # A move logs its arrival, and then its departure.
            if event["data"]["action"] == "moved":
                if event["type"] == "memory/removed":
                    departure = name
                elif departure and name in self.names:
                    self.names.add(departure)

    def _find_turns(self) -> None:
        journal = self._app.journal
        for event in self._app.events.mentioning(self.slugs):
            if self.is_named_by(data := event["data"]):
                self.turn_ids.update(data.get("turn_ids", ()))
                if data["action"] == "saved" and data["session"]:
                    # The agent saved it in the next turn of its session to end.
                    later = [
                        turn.id for turn in journal.outcomes(session=data["session"]) if turn.ended >= event["time"]
                    ]
                    self.turn_ids.update(later[-1:])
        # A turn that only repeated it has no event.
        for turn in journal.outcomes():
            if any(slug in self.slugs and self.is_called(slug, turn.project) for slug in turn.slugs):
                self.turn_ids.add(turn.id)
