"""The daemon, and the services for turns and status."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from distilld.app.projects import ProjectServices
from distilld.pipeline.journal import Journal

if TYPE_CHECKING:
    from distilld.events.log import Filter
    from distilld.pipeline.daemon import Daemon, Worker
    from distilld.pipeline.intake import Intake
    from distilld.services.activity import Activity
    from distilld.services.event_feed import EventFeed
    from distilld.services.settling import Settling
    from distilld.services.status import Status


class ActivityServices(ProjectServices):
    @cached_property
    def activity(self) -> "Activity":
        from distilld.services.activity import Activity

        return Activity(lambda: self.journal, self.config, self.sessions, self.purging.sweep)

    def event_feed(self, wanted: "Filter") -> "EventFeed":
        from distilld.services.event_feed import EventFeed

        return EventFeed(self.events, self.purging.sweep, wanted)

    @cached_property
    def status(self) -> "Status":
        from distilld.pipeline.unread import count_unread
        from distilld.services.status import Status

        return Status(
            self.home,
            self.config,
            lambda: self.journal,
            self.store,
            self.router,
            lambda: count_unread(self.journal, self.session_roots(), self.withheld.rules()),
            self.project_list.hint,
        )

    @cached_property
    def settling(self) -> "Settling":
        from distilld.services.settling import Settling

        return Settling(lambda: self.journal, self.session_roots, self.withheld, self.home.daemon_lock)

    def daemon(self) -> "Daemon":
        from distilld.pipeline.daemon import Daemon

        return Daemon(self.home, self.config, self.session_roots, lambda: self.journal, self._workers)

    def intake(self, journal: Journal) -> "Intake":
        from distilld.pipeline.first_run import FirstRun
        from distilld.pipeline.intake import Intake

        first_run = FirstRun(journal, self.home.state / "first_run", self.session_roots)
        return Intake(journal, first_run, partial(self.admission, journal))

    def _workers(self, journal: Journal) -> "list[Worker]":
        from distilld.dsh.patch import refresh_bridge
        from distilld.pipeline.backlog import Backlog
        from distilld.pipeline.pipeline import Pipeline
        from distilld.pipeline.precedence import Precedence
        from distilld.pipeline.tail import Tail
        from distilld.pipeline.upkeep import Chores, HandEdits, Indexing, load_for_first_call

        # An event log of a later release is refused before anything starts.
        self.events.last_seq()
        self.withheld.in_daemon = True
        self.withheld.observe()
        load_for_first_call(self.status.routes)
        precedence = Precedence()
        intake = self.intake(journal)
        backlog = Backlog(journal, self.home.locks, self.withheld.rules, foreground=False)
        pipeline = Pipeline(backlog, self.jobs(journal), self.config, self.store.finish_interrupted, intake.is_active)
        indexing = Indexing(self.sessions, self.config, self.withheld, precedence)
        listeners: list[Callable[[str], object]] = [lambda _: pipeline.wake.set(), indexing.note]
        tail = Tail(intake, self.session_roots, precedence, listeners, partial(journal.set_note, "watch_failure"))
        edits = HandEdits(self.store, self.config)
        chores = Chores(
            at_start=[partial(refresh_bridge, self.home.state), self.purging.sweep],
            each_tick=[self.withheld.observe, edits.follow, edits.report_settings],
        )
        return [tail.run, pipeline.serve, indexing.run, chores.run]
