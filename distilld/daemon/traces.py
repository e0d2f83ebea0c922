"""Finding all that an entry has been: sharing and people rename it, and moving it changes its scope."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from ..app import App
from ..errors import NotFound
from ..events.log import Event
from ..store import history
from ..store.scope import Scope

# A scope's kind, its project and a slug, as events have them.
Name = tuple[str, str | None, str]


def name_in(data: Event) -> Name:
    kind = data.get("scope", "")
    return kind, data.get("project") if kind == "project" else None, data.get("slug", "")


@dataclass
class Traces:
    # Where its files are, the latest first.
    lives: list[tuple[Scope, str]]
    titles: set[str]
    turn_ids: set[str] = field(default_factory=set)
    names: set[Name] = field(default_factory=set)

    @property
    def slugs(self) -> set[str]:
        return {slug for _, _, slug in self.names}

    @classmethod
    def of(cls, app: App, scopes: Sequence[Scope], slug: str) -> Self:
        try:
            traces = cls._in_files(app, scopes, slug)
        except NotFound:
            # Its file was deleted by hand, and only events still tell of it.
            told = [event["data"] for event in app.events.mentioning([slug])]
            for scope in (scope for scope in scopes if scope.writable):
                if titles := {data["title"] for data in told if name_in(data) == (scope.kind, scope.project, slug)}:
                    traces = cls([(scope, slug)], titles)
                    break
            else:
                raise
        traces.names = {(scope.kind, scope.project, name) for scope, name in traces.lives}
        traces._add_earlier_names(app)
        traces._add_turns(app)
        return traces

    @classmethod
    def _in_files(cls, app: App, scopes: Sequence[Scope], slug: str) -> Self:
        store = app.store
        scope, versions = store.versions(scopes, slug)
        identities = {(version.entry.created, version.entry.title) for version in versions}
        last = versions[-1].entry
        lives = [(scope, last.slug)]
        for other in (known for known in store.every_scope() if known.writable):
            for past in store.entries([history.scope_of(other)]):
                if (past.created, past.title) in identities:
                    renamed = (other, past.path) == (scope, last.path) and past.slug not in store.catalog.titles(scope)
                    if renamed or history.fate_of(past.file) == "moved":
                        lives.append((other, past.slug))
        turn_ids = {turn_id for version in versions for turn_id in version.entry.turns}
        return cls(list(dict.fromkeys(lives)), {title for _, title in identities}, turn_ids)

    def _add_earlier_names(self, app: App) -> None:
        """A move can take the history along, and a rename may have left none. Then only an event knows the name."""
        slugs, scope = self.slugs, self.lives[0][0]
        siblings = app.store.projects.at(scope.root).scopes(scope.kind)
        told = (event["data"] for event in app.events.mentioning(self.titles))
        for data in (data for data in told if data.get("title") in self.titles):
            name, slug = name_in(data), data["slug"]
            moved = data["action"] == "moved" and any(slug.startswith(own) or own.startswith(slug) for own in slugs)
            vanished = name[:2] == (scope.kind, scope.project) and not (
                app.store.catalog.first(siblings, "slug = ?", slug) or history.last_holder(siblings, slug)
            )
            if moved or vanished:
                self.names.add(name)

    def _add_turns(self, app: App) -> None:
        for event in app.events.mentioning(self.slugs):
            if name_in(event["data"]) in self.names:
                self.turn_ids.update(event["data"].get("turn_ids", ()))
        # A turn that only repeated it has no event.
        for turn in app.journal.outcomes():
            if any({("user", None, slug), ("project", turn.project, slug)} & self.names for slug in turn.slugs):
                self.turn_ids.add(turn.id)
