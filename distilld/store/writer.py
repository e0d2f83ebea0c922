"""The one writer. Every change to a scope, from any process, is made here under that scope's lock."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from distilld.config.settings import Settings
from distilld.core import clock, files
from distilld.core.entry import CATEGORIES, MAX_FILE_BYTES, Entry
from distilld.core.errors import Conflict, Refused
from distilld.core.scope import Scope
from distilld.core.text import digest
from distilld.events.log import Event, EventLog
from distilld.store import history, index, markdown
from distilld.store.catalog import Catalog
from distilld.store.projects import Projects
from distilld.store.slug import checked, slugify, suffixed


@dataclass(frozen=True)
class Cause:
    """What a write's event says about where it came from."""

    id: str = ""
    session: str | None = None
    turn: int | None = None
    turn_ids: Sequence[str] = ()


_NO_CAUSE = Cause()


class Writer:
    def __init__(self, scope: Scope, projects: Projects, catalog: Catalog, events: EventLog, locks: Path) -> None:
        self.scope = scope
        self._projects, self._catalog, self._events = projects, catalog, events
        self._lock = locks / f"scope-{digest(str(scope.folder))}"
        self._intent = self._lock.with_suffix(".intent")
        self._added = False

    @contextmanager
    def open(self, settings: Settings, *, wait: bool = True) -> Iterator["Writer"]:
        if not self.scope.writable:
            raise Refused(f"{self.scope.folder} is shared by the project; run `distilld share` there to write to it")
        with files.locked(self._lock, wait=wait):
            index.check_format(self.scope)
            self._events.last_seq()
            _finish(self._intent, self._events)
            self._remove_temporaries()
            self._catalog.refresh(self.scope, quick=True)
            yield self
            if self._added and not self.scope.shared:
                self._evict(settings)
            if self.scope.folder.is_dir() and index.is_stale(self._catalog, self.scope):
                index.publish(self._catalog, self.scope)

    def _remove_temporaries(self) -> None:
        prefix = files.TEMPORARY.partition("{")[0]
        with suppress(FileNotFoundError):
            for name in os.listdir(self.scope.folder):
                if name.startswith(prefix):
                    os.unlink(self.scope.folder / name)

    def read(self, slug: str) -> Entry | None:
        """The entry as its file has it now, unmasked."""
        listed = self._catalog.first([self.scope], "slug = ?", slug)
        with suppress(FileNotFoundError):
            return listed and markdown.read(self.scope, listed.file, slug)
        return None

    def unchanged(self, entry: Entry) -> Entry:
        current = self.read(entry.slug)
        if current is None or current.version != entry.version:
            self._catalog.refresh(self.scope)
            raise Conflict(f"{entry.slug} was changed or removed since it was read; read it again")
        return current

    def free_slug(self, entry: Entry, neighbours: Sequence[Scope] = ()) -> str:
        """`entry`'s own slug, or else one from its title, that no other topic has or had."""
        slug = entry.slug or slugify(entry.title)
        if self.scope.shared and not entry.slug:
            # Teammates who note the same topic then add two files, which git merges without conflict.
            slug = suffixed(slug, os.urandom(8).hex())
        candidate, attempt = slug, 0
        while (
            os.path.lexists(self.scope.folder / f"{candidate}.md")
            or self._catalog.first([self.scope, *neighbours], "slug = ?", candidate)
            or history.is_anothers(self.scope, candidate, entry)
        ):
            attempt += 1
            candidate = suffixed(slug, f"{entry.title}{entry.body}{attempt}")
        return candidate

    def put(
        self,
        entry: Entry,
        action: str,
        cause: Cause = _NO_CAUSE,
        *,
        replacing: Entry | None = None,
        archive: bool = True,
    ) -> Entry:
        now = clock.now()
        entry = replace(
            without_local_paths(entry) if self.scope.shared else entry,
            scope=self.scope,
            filename=replacing.filename if replacing else f"{checked(entry.slug)}.md",
            created=entry.created or entry.said or now,
            said=entry.said or now,
            updated=entry.updated if action in ("imported", "moved") and entry.updated else now,
        )
        data = markdown.render(entry).encode()
        if len(data) > MAX_FILE_BYTES:
            raise Refused(f"the entry would have {len(data):,} bytes; the limit is {MAX_FILE_BYTES:,}")
        files.private_dir(self.scope.folder)
        if self.scope.kind == "project":
            self._projects.record(self.scope.root)
        if replacing and archive:
            os.replace(
                files.stage(replacing.file, replacing.file.read_bytes()), history.path_for(replacing, "replaced")
            )
        event = self._event(entry, action, cause.id) | {"origin": entry.origin, "category": entry.category}
        event |= {"session": cause.session, "turn": cause.turn, "turn_ids": list(cause.turn_ids)}
        self._commit(files.stage(entry.file, data), entry.file, "memory/distilled", event)
        self._catalog.update(self.scope, [entry.filename])
        self._added |= replacing is None
        return replace(entry, version=markdown.version_of(data))

    def remove(self, entry: Entry, action: str) -> None:
        self._commit(entry.file, history.path_for(entry, action), "memory/removed", self._event(entry, action))
        self._catalog.update(self.scope, [entry.filename])

    def erase(self, slug: str) -> None:
        """Delete an entry and its history for good. No event is logged, as it would be a trace."""
        for file in history.files_of(self.scope, slug):
            file.unlink()
        if listed := self._catalog.first([self.scope], "slug = ?", slug):
            listed.file.unlink(missing_ok=True)
        for scope in (self.scope, history.scope_of(self.scope)):
            self._catalog.refresh(scope)

    def _event(self, entry: Entry, action: str, change_id: str = "") -> Event:
        return {
            "id": change_id or os.urandom(8).hex(),
            "action": action,
            "scope": self.scope.kind,
            "project": self.scope.project,
            "slug": entry.slug,
            "title": self._catalog.mask(entry.title),
            "file": str(entry.file),
        }

    def _commit(self, source: Path, target: Path, kind: str, event: Event) -> None:
        """The rename is the commit. The intent written before it lets the next writer log it after a crash."""
        intent = {"source": str(source), "target": str(target), "type": kind, "data": event}
        with open(self._intent, "w", opener=files.private_opener) as file:
            json.dump(intent, file)
            file.flush()
            os.fsync(file.fileno())
        os.replace(source, target)
        files.sync_dir(target.parent)
        self._events.append(kind, event)
        self._intent.unlink()

    def _evict(self, settings: Settings) -> None:
        caps: list[tuple[int, str | None]] = [(settings.max_entries_per_category, name) for name in CATEGORIES]
        for cap, category in (*caps, (settings.max_entries, None)):
            if 0 < cap < self._catalog.count(self.scope):
                for entry in filter(None, map(self.read, self._catalog.beyond(self.scope, cap, category))):
                    self.remove(entry, "evicted")


def finish_interrupted(locks: Path, events: EventLog) -> None:
    """Log the writes that a crash cut off from their events, in every scope."""
    for intent in locks.glob("scope-*.intent"):
        with files.locked(intent.with_suffix("")):
            _finish(intent, events)


def _finish(path: Path, events: EventLog) -> None:
    try:
        intent = json.loads(path.read_bytes())
    except FileNotFoundError:
        return
    except ValueError:
        intent = None  # Torn, so the rename never began.
    renamed = intent and not os.path.lexists(intent["source"]) and os.path.lexists(intent["target"])
    if renamed and not events.change(intent["data"]["id"]):
        events.append(intent["type"], intent["data"])
    path.unlink()


def without_local_paths(entry: Entry) -> Entry:
    def portable(text: str) -> str:
        for path, stand_in in ((entry.scope.root, "."), (Path.home().resolve(), "~"), (Path.home(), "~")):
            if path and path != Path("/"):
                text = re.sub(rf"(?<![A-Za-z0-9_.-]){re.escape(str(path))}(?![A-Za-z0-9_-])", stand_in, text)
        return text

    return replace(
        entry,
        title=portable(entry.title),
        body=portable(entry.body),
        keywords=tuple(map(portable, entry.keywords)),
        sources=tuple(map(portable, entry.sources)),
        extra=portable(entry.extra),
    )
