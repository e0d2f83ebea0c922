"""What to add to a session before a step of its agent."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from distilld.config.layers import Config
from distilld.core import clock
from distilld.core.entry import Entry
from distilld.core.scope import Place
from distilld.dsh.step import Message, Step
from distilld.events.log import EventLog
from distilld.recall import additions, digest, given
from distilld.recall.given import Kind
from distilld.recall.last_session import LastSession
from distilld.recall.view import View
from distilld.sessions.found import PERSON, Agent, Asker
from distilld.store.store import Store

_PREVIEW_PATIENCE = 2.0


@dataclass
class Recalled:
    kind: Kind
    place: Place
    text: str = ""
    # The entries whose text it holds, and those of them that the session called for.
    entries: list[Entry] = field(default_factory=list)
    used: list[Entry] = field(default_factory=list)

    @property
    def message(self) -> Message:
        return Message(given.mark(self.place, self.kind), self.text)


class Recall:
    def __init__(
        self, store: Store, config: Config, events: EventLog, mask: Callable[[str], str], last_session: LastSession
    ) -> None:
        self._store = store
        self._config = config
        self._events = events
        self._mask = mask
        self._last_session = last_session

    def preview(self, cwd: str, prompt: str = "", *, later: bool = False, for_person: bool = False) -> Recalled:
        """What a new session would be given or, if `later`, what a later prompt would add. It leaves no trace.

        Only a person sees the last session, since the provider of an agent that reads this is not known.
        """
        step = Step(cwd, prompt=prompt, is_opening=not later)
        if later:
            step.messages = [Recalled("digest", self._store.projects.place(cwd)).message]
        return self.before(step, _PREVIEW_PATIENCE, PERSON if for_person else None)

    def before(self, step: Step, patience: float = 0.1, asker: Asker | None = None) -> Recalled:
        """Its text is empty if there is nothing to add. `patience` is the seconds to wait for the session index."""
        place = self._store.projects.place(step.cwd)
        settings = self._config.settings
        if not settings.inject_budget_chars or not settings.serves(step.cwd, place.root):
            return Recalled("digest", place)
        view = self._view(place, step, quick=True)
        last_session = ""
        if not view.given.has_digest:
            view.step = replace(step, prompt=f"{step.prompt}\n{step.earlier_prompts}")
            if step.is_opening:
                last_session = self._last_session.line(view, asker or Agent(step.provider), patience)
        recalled = self._compose(view, last_session)
        # A quick look at a very large scope misses edits made in place, so what is used is checked against its file.
        if all(map(self._store.catalog.is_fresh, [*recalled.entries, *view.given_entries])):
            return recalled
        return self._compose(self._view(place, view.step), last_session)

    def view(self, step: Step) -> View:
        return self._view(self._store.projects.place(step.cwd), step)

    def record(self, recalled: Recalled, session: str) -> None:
        """DSH's chat hides injected text, so the event log is where people see it."""
        data = {
            "session": session,
            "project": recalled.place.private.project,
            "kind": recalled.kind,
            "entries": [{"scope": e.scope.kind, "slug": e.slug, "uid": e.uid} for e in recalled.entries],
            "chars": len(recalled.text),
        }
        self._events.append("memory/recalled", data, durable=False)
        self._store.catalog.mark_used(recalled.used, clock.now())

    def _view(self, place: Place, step: Step, *, quick: bool = False) -> View:
        self._store.refresh(place.scopes(), quick=quick)
        return View(self._store.catalog, place, step, self._mask)

    def _compose(self, view: View, last_session: str) -> Recalled:
        settings = self._config.settings
        if view.given.has_digest:
            added = additions.compose(view, settings.session_budget_chars, on_prompts=settings.recall_on_prompts)
            return Recalled("match", view.place, added.text(), added.entries, added.entries)
        opening = digest.compose(view, settings.inject_budget_chars, settings.proactivity, last_session)
        return Recalled("digest", view.place, opening.text, opening.whole, opening.used)
