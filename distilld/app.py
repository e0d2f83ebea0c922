"""The parts of distilld for one DSH home. Each is imported and made when first needed, for a quick start."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from distilld.config.layers import Config
from distilld.config.settings import Settings
from distilld.core.home import Home
from distilld.core.outcome import Outcome
from distilld.core.scope import Place
from distilld.core.system import python_command
from distilld.dsh.known_keys import KnownKeys
from distilld.dsh.routes import Routes
from distilld.dsh.workspaces import used_directories, workspaces
from distilld.events.log import EventLog
from distilld.pipeline.journal import Journal
from distilld.privacy.redact import Redactor
from distilld.store.store import Store

if TYPE_CHECKING:
    from distilld.events.log import Filter
    from distilld.llm.clients import Clients
    from distilld.llm.router import Router
    from distilld.pipeline.admission import Admission
    from distilld.pipeline.daemon import Daemon, Worker
    from distilld.pipeline.intake import Intake
    from distilld.pipeline.job import Jobs
    from distilld.pipeline.pipeline import Pipeline
    from distilld.pipeline.replay import Replay
    from distilld.privacy.periods import Period
    from distilld.privacy.withheld import Withheld
    from distilld.recall.service import Recall
    from distilld.recall.skills import Skills
    from distilld.services.activity import Activity
    from distilld.services.browsing import Browsing
    from distilld.services.corrections import Corrections
    from distilld.services.doctor import Doctor
    from distilld.services.event_feed import EventFeed
    from distilld.services.install import Installer
    from distilld.services.linking import Linking
    from distilld.services.memories import Memories
    from distilld.services.project_list import ProjectList
    from distilld.services.provenance import Provenance
    from distilld.services.purge import Purging
    from distilld.services.session_memory import SessionMemory
    from distilld.services.session_outcomes import SessionOutcomes
    from distilld.services.settings import SettingsService
    from distilld.services.sharing import Sharing
    from distilld.services.status import Status
    from distilld.services.transfer.exporting import Exporting
    from distilld.services.transfer.importing import Importing
    from distilld.services.transfer.note_import import NoteImport
    from distilld.sessions.service import Sessions


class App:
    def __init__(
        self, dsh_home: Path | str | None = None, flags: Mapping[str, object] | None = None, *, dry_run: bool = False
    ) -> None:
        self.home = Home(dsh_home)
        self.config = Config(self.home.config, flags)
        self.events = EventLog(self.home.events)
        self.routes = Routes(self.home.dsh)
        self.redactor = Redactor(KnownKeys(self.config, self.routes.configuration))
        self.dry_run = dry_run
        self._journal: Journal | None = None

    @property
    def settings(self) -> Settings:
        return self.config.settings

    def session_roots(self) -> list[Path]:
        return [self.home.sessions, *(Path(root).expanduser() for root in self.settings.session_roots if root)]

    @cached_property
    def store(self) -> Store:
        opened = partial(workspaces, self.home.dsh)
        return Store(self.home, self.config, self.events, self.redactor, opened, self._outcomes, dry_run=self.dry_run)

    def _outcomes(self) -> list[Outcome]:
        return Journal(self.home, self.events).outcomes() if self.home.journal.exists() else []

    def place(self, cwd: Path | str | None = None) -> Place:
        return self.store.projects.place(cwd or Path.cwd())

    @property
    def journal(self) -> Journal:
        if self._journal is None or not self._journal.db.is_current:
            self._journal = self.open_journal()
        return self._journal

    def open_journal(self) -> Journal:
        return Journal(self.home, self.events, dry_run=self.dry_run)

    @cached_property
    def withheld(self) -> "Withheld":
        from distilld.config.folders import lies_in, matching
        from distilld.pipeline.withholding import choices_in
        from distilld.privacy.withheld import Withheld

        return Withheld(
            self.home.withheld,
            lambda: choices_in(self.config),
            lies_in,
            self.store.projects,
            lambda ignored: self.store.projects.worktrees.observe(matching(ignored)),
            lambda: self.store.purged().turns,
            self._inherited_periods,
            dry_run=self.dry_run,
        )

    def _inherited_periods(self) -> "list[Period]":
        from distilld.pipeline.withholding import periods_in

        if not self.home.journal.exists():
            return []
        with closing(self.open_journal()) as journal:
            return list(periods_in(journal))

    @cached_property
    def router(self) -> "Router":
        from distilld.dsh.mailbox import Mailbox
        from distilld.llm.router import Router

        return Router(lambda: self.settings, self.routes, Mailbox(self.home.relay))

    def clients(self, *, start_dsh: bool = False) -> "Clients":
        """For one run of the daemon or a command. With `start_dsh`, a call that needs DSH may start one."""
        from distilld.dsh.headless import Headless
        from distilld.dsh.mailbox import Mailbox
        from distilld.llm.clients import Clients

        mailbox = Mailbox(self.home.relay)
        headless = Headless(self.home.dsh, mailbox) if start_dsh else None
        return Clients(self.router, mailbox, self.redactor.mask, headless)

    @cached_property
    def sessions(self) -> "Sessions":
        from distilld.sessions.service import Sessions

        return Sessions(
            self.home.session_index,
            self.config,
            self.session_roots,
            lambda: self.store.projects,
            self.withheld,
            self.redactor,
            recorded_project=lambda turn_id: self.journal.project_of(turn_id),
            helper_command=[*python_command("distilld.fronts.index_helper"), str(self.home.dsh)],
        )

    @cached_property
    def recall(self) -> "Recall":
        from distilld.recall.last_session import LastSession
        from distilld.recall.service import Recall

        return Recall(self.store, self.config, self.events, self.redactor.mask_known, LastSession(self.sessions))

    @cached_property
    def skills(self) -> "Skills":
        from distilld.recall.skills import Skills

        return Skills(self.store, self.config, self.redactor.mask_known)

    # The pipeline, and its two drivers

    def daemon(self) -> "Daemon":
        from distilld.pipeline.daemon import Daemon

        return Daemon(self.home, self.config, self.session_roots, lambda: self.journal, self._workers)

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

    def intake(self, journal: Journal) -> "Intake":
        from distilld.pipeline.first_run import FirstRun
        from distilld.pipeline.intake import Intake

        first_run = FirstRun(journal, self.home.state / "first_run", self.session_roots)
        return Intake(journal, first_run, partial(self.admission, journal))

    def replay(self) -> "Replay":
        """For one replay or retry."""
        from distilld.pipeline.replay import Replay

        journal = self.open_journal()
        return Replay(
            journal,
            self.config,
            self.session_roots,
            partial(self.admission, journal),
            partial(_admission_in_helper, self.home.dsh),
            partial(self._foreground_pipeline, journal),
        )

    def admission(self, journal: Journal, waived: Sequence[str] = ()) -> "Admission":
        from distilld.pipeline.admission import Admission

        return Admission(journal, self.withheld.rules(), self.store.projects, self.redactor, waived)

    def _foreground_pipeline(self, journal: Journal, own_budget: int | None) -> "Pipeline":
        from distilld.pipeline.backlog import Backlog
        from distilld.pipeline.pipeline import Pipeline

        backlog = Backlog(journal, self.home.locks, self.withheld.rules, foreground=True)
        jobs = self.jobs(journal, own_budget, start_dsh=True)
        return Pipeline(backlog, jobs, self.config, self.store.finish_interrupted)

    def jobs(self, journal: "Journal", own_budget: int | None = None, *, start_dsh: bool = False) -> "Jobs":
        """For one run of the daemon or a replay. Without `own_budget`, the daily one applies."""
        from distilld.pipeline.distillers import DailyAccount, Distillers, ReplayAccount
        from distilld.pipeline.job import Jobs

        account = DailyAccount(journal, self.config) if own_budget is None else ReplayAccount(journal, own_budget)
        distillers = Distillers(self.clients(start_dsh=start_dsh), account, self.config, self.redactor, self.store)
        return Jobs(distillers, self.store, self.redactor)

    # Services

    @cached_property
    def memories(self) -> "Memories":
        from distilld.services.memories import Memories

        return Memories(self.store)

    @cached_property
    def corrections(self) -> "Corrections":
        from distilld.services.corrections import Corrections

        return Corrections(self.store, self.memories)

    @cached_property
    def purging(self) -> "Purging":
        from distilld.services.purge import Purging

        return Purging(self.store, lambda: self.journal, lambda turn_ids: self.sessions.remove(turns=turn_ids))

    @cached_property
    def provenance(self) -> "Provenance":
        from distilld.services.provenance import Provenance

        return Provenance(self.memories, self.events, lambda: self.journal)

    @cached_property
    def project_list(self) -> "ProjectList":
        from distilld.services.project_list import ProjectList

        return ProjectList(self.store)

    @cached_property
    def sharing(self) -> "Sharing":
        from distilld.services.sharing import Sharing

        return Sharing(self.store)

    @cached_property
    def linking(self) -> "Linking":
        from distilld.services.linking import Linking

        return Linking(self.store)

    @cached_property
    def exporting(self) -> "Exporting":
        from distilld.services.transfer.exporting import Exporting

        return Exporting(self.store, self.home.state)

    @cached_property
    def importing(self) -> "Importing":
        from distilld.services.transfer.importing import Importing

        return Importing(
            self.store, self.home.state, lambda scope, purged: self.purging.apply(scope, purged), dry_run=self.dry_run
        )

    @cached_property
    def note_import(self) -> "NoteImport":
        from distilld.services.transfer.note_import import NoteImport

        return NoteImport(
            self.store,
            self.home.dsh,
            lambda: used_directories(self.home.dsh, self.session_roots()),
            lambda root: self.settings.ignores(root),
            dry_run=self.dry_run,
        )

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
    def session_outcomes(self) -> "SessionOutcomes":
        from distilld.services.session_outcomes import SessionOutcomes

        return SessionOutcomes(lambda: self.journal, self.session_roots, self.withheld, self.home.daemon_lock)

    @cached_property
    def settings_service(self) -> "SettingsService":
        from distilld.services.settings import SettingsService

        return SettingsService(
            self.config,
            self.redactor,
            daemon_overrides=lambda: self.status.daemon().get("overrides", {}),
            note_withheld=lambda: self.withheld.observe(),
            update_index=lambda: self.sessions.drop_withheld(),
        )

    @cached_property
    def browsing(self) -> "Browsing":
        from distilld.dsh.workspaces import workspaces
        from distilld.services.browsing import Browsing

        def directories_in_use() -> list[Path | str]:
            ignored = [os.path.expanduser(folder) for folder in self.settings.ignored_projects]
            return [*workspaces(self.home.dsh), *self.sessions.projects(), *filter(os.path.isdir, ignored)]

        return Browsing(self.store, self.memories, directories_in_use)

    @cached_property
    def session_memory(self) -> "SessionMemory":
        from distilld.services.session_memory import SessionMemory

        return SessionMemory(
            self.recall, self.withheld, self.sessions, self.project_list, lambda: self.status, lambda: self.journal
        )

    @cached_property
    def installer(self) -> "Installer":
        from distilld.services.install import Installer

        return Installer(self.home, self.config, self.redactor.has_secret)

    @cached_property
    def doctor(self) -> "Doctor":
        from distilld.services.doctor import Doctor

        return Doctor(
            self.home,
            self.config,
            self.session_roots,
            self.settings_service,
            self.installer,
            self.store,
            self.project_list,
            lambda: self.status,
            lambda: self.clients(start_dsh=True),
        )


@cache
def _admission_in_helper(dsh_home: Path, waived: tuple[str, ...]) -> "Admission":
    """A helper process of an estimate makes parts of its own."""
    app = App(dsh_home, {"model": "builtin"}, dry_run=True)
    return app.admission(app.journal, waived)
