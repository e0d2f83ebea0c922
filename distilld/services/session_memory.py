"""One session's dealings with memory, for the person who is in it."""

from collections.abc import Callable
from dataclasses import dataclass

from distilld.core.entry import Entry
from distilld.dsh.step import Step
from distilld.pipeline.journal import Journal
from distilld.privacy.withheld import SESSION_OFF, Withheld
from distilld.recall import wording
from distilld.recall.service import Recall
from distilld.services.project_list import Hint, ProjectList
from distilld.services.status import Status
from distilld.sessions.service import Sessions


@dataclass
class Overview:
    given: list[Entry]
    # By label, the text of notes that it was given, and that were then taken back.
    withdrawn: dict[str, str]
    # Characters added since its digest.
    spent: int
    stored: list[Entry]
    total: int
    # For each reason why turns wait or failed: their state, the reason with its fix, and how many they are.
    stuck: list[tuple[str, str, int]]
    problems: list[str]
    is_off: bool
    has_daemon: bool
    hint: Hint | None


class SessionMemory:
    def __init__(
        self,
        recall: Recall,
        withheld: Withheld,
        sessions: Sessions,
        projects: ProjectList,
        # The journal's file is replaced when it is damaged, so these are asked for afresh.
        status: Callable[[], Status],
        journal: Callable[[], Journal],
    ) -> None:
        self._recall = recall
        self._withheld = withheld
        self._sessions = sessions
        self._projects = projects
        self._status = status
        self._journal = journal

    def overview(self, step: Step) -> Overview:
        view = self._recall.view(step)
        status = self._status()
        current = {wording.label(entry): entry for entry in view.given_entries}
        ever_given = view.given.taken_back | view.given.notes
        return Overview(
            given=[current[label] for label in view.given.notes if label in current],
            withdrawn={label: text for label, text in ever_given.items() if label not in current},
            spent=view.given.spent,
            stored=view.entries.from_session(step.session, -1),
            total=view.count(),
            stuck=list(status.stuck(step.session)),
            problems=status.problems(),
            is_off=self._withheld.is_off(step.session),
            has_daemon=status.daemon()["running"],
            hint=self._projects.hint(view.place),
        )

    def turn_off(self, session: str) -> None:
        """Recorded first, so that nothing can be queued or indexed again once it is removed."""
        self._withheld.turn_off(session)
        self._journal().skip_session(session, SESSION_OFF)
        self._sessions.remove(sessions=[session])

    def turn_on(self, session: str) -> None:
        self._withheld.turn_on(session)
