"""Reading memories, and the changes that people and agents make on purpose."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from distilld.config.layers import Config
from distilld.core import clock
from distilld.core.entry import CATEGORIES, MAX_FILE_BYTES, MAX_TITLE_CHARS, Entry, split_list, tidy_list
from distilld.core.errors import NewerFormat, NotFound, Refused
from distilld.core.home import Home
from distilld.core.scope import Place, Scope, subdirectory
from distilld.core.text import one_line, printable
from distilld.events.log import EventLog
from distilld.privacy.redact import Redactor
from distilld.store import history, index, markdown
from distilld.store.catalog import Catalog
from distilld.store.projects import Projects
from distilld.store.sameness import updated_by
from distilld.store.search import Search
from distilld.store.slug import SUFFIX_GLOB, checked
from distilld.store.writer import Cause, Writer, finish_interrupted


class Store:
    def __init__(
        self,
        home: Home,
        config: Config,
        events: EventLog,
        redactor: Redactor,
        workspaces: Callable[[], list[Path]],
        *,
        dry_run: bool = False,
    ) -> None:
        self.home, self.config, self.events, self.redactor = home, config, events, redactor
        self._workspaces, self._dry_run = workspaces, dry_run
        self._catalog: Catalog | None = None

    @property
    def catalog(self) -> Catalog:
        if self._catalog is None or not self._catalog.db.is_current:
            self._catalog = Catalog(None if self._dry_run else self.home.catalog, self.redactor.mask)
        return self._catalog

    @property
    def projects(self) -> Projects:
        folder = Path(self.config.settings.memory_dir or self.home.dsh / "memory")
        return Projects(folder.expanduser().resolve(), self._workspaces)

    def every_scope(self) -> list[Scope]:
        projects = self.projects
        return [projects.user, *(scope for place in projects.known() for scope in place.scopes("project"))]

    # Reading

    def refresh(self, scopes: Sequence[Scope], *, quick: bool = False) -> None:
        """Take in changes made by hand, and rebuild the derived files that they outdate."""
        catalog = self.catalog
        for scope in scopes:
            catalog.refresh(scope, quick=quick)
            in_use = catalog.folder(scope)["revision"] and scope.folder.is_dir()
            if in_use and scope.writable and not self._dry_run and index.is_stale(catalog, scope):
                # A folder that is busy, read-only or from a later release can still be read.
                with suppress(OSError, NewerFormat), self.writing(scope, wait=False):
                    pass

    def entries(self, scopes: Sequence[Scope], category: str | None = None) -> list[Entry]:
        """Newest first."""
        _check_category(category)
        self.refresh(scopes)
        where = ("category = ?", category) if category else ()
        found = [entry for scope in scopes for entry in self.catalog.select(scope, *where)]
        return sorted(found, key=lambda entry: -entry.said)

    def search(self, scopes: Sequence[Scope], query: str, limit: int = 20, *, past: bool = False) -> list[Entry]:
        scopes = [*scopes, *(map(history.scope_of, scopes) if past else ())]
        self.refresh(scopes)
        return Search(self.catalog, scopes).for_query(query, limit)

    def find(self, scopes: Sequence[Scope], slug: str) -> Entry:
        """The first scope's entry of that name, with secrets masked."""
        self.refresh(scopes)
        catalog = self.catalog
        if entry := catalog.first(scopes, "slug = ?", checked(slug)):
            return entry
        # Sharing adds a suffix, which nobody should have to type.
        shared = [e for s in scopes if s.shared for e in catalog.select(s, "slug GLOB ?", slug + SUFFIX_GLOB)]
        if len(shared) == 1:
            return shared[0]
        for scope in scopes:
            if (scope.folder / f"{slug}.md").exists():
                markdown.read(scope, scope.folder / f"{slug}.md", slug)  # Raises the reason.
        close = Search(catalog, scopes).for_query(slug, 1)
        raise NotFound(f"no memory named {slug} here" + (f"; did you mean {close[0].slug}?" if close else ""))

    def versions(self, scopes: Sequence[Scope], slug: str) -> tuple[Scope, list[history.Version]]:
        """Oldest first, with secrets masked; the last is the current one unless it was removed."""
        try:
            current = [self.find(scopes, slug)]
            scope, slug = current[0].scope, current[0].slug
        except NotFound:
            if not (last := history.last_holder(scopes, slug)):
                raise
            current, (scope, slug) = [], last
        lineage = history.lineage(scope, slug, current, self.projects.at(scope.root).private)
        past = [replace(version, entry=self.masked(version.entry)) for version in lineage]
        return scope, [*past, *(history.Version(entry, "current") for entry in current)]

    def masked(self, entry: Entry) -> Entry:
        mask = self.redactor.mask
        title, body, extra = (mask(printable(text)) for text in (entry.title, entry.body, entry.extra))
        keywords, sources = (tuple(map(mask, items)) for items in (entry.keywords, entry.sources))
        return replace(entry, title=title, body=body, extra=extra, keywords=keywords, sources=sources)

    def problems(self, scopes: Sequence[Scope]) -> list[str]:
        """Files that cannot be read, or not wholly."""
        found = []
        for scope in scopes:
            try:
                self.refresh([scope])
                found += self.catalog.problems(scope)
                index.check_format(scope)
                cap = self.config.settings.max_entries
                if not scope.shared and self.catalog.count(scope, "manual") >= cap:
                    found.append(
                        f"{scope.folder}: manual entries fill max_entries, so distilled ones are "
                        f"evicted at once; raise it"
                    )
            except (Refused, OSError) as error:
                found.append(str(error))
        return found

    # Writing

    def writing(self, scope: Scope, *, wait: bool = True) -> AbstractContextManager[Writer]:
        writer = Writer(scope, self.projects, self.catalog, self.events, self.home.locks)
        return writer.open(self.config.settings, wait=wait)

    def finish_interrupted(self) -> None:
        finish_interrupted(self.home.locks, self.events)

    def save(
        self,
        place: Place,
        title: str,
        body: str,
        *,
        scope: str = "project",
        category: str | None = None,
        keywords: Sequence[str] | str | None = None,
        path: str | None = None,
        append: bool = False,
        session: str | None = None,
    ) -> Entry:
        """Add a manual entry, or update the one on the same topic."""
        target = place.target(scope)
        draft = self._vetted(
            Entry(target, "", title, body, category or "fact", keywords=split_list(keywords or ()), path=path or "")
        )
        # The writer refreshes the target itself.
        self.refresh([other for other in place.scopes(scope) if other != target], quick=True)
        same = partial(updated_by, self.catalog, draft=draft, titled=bool(title.strip()), append=append)
        # An entry left private after a `share` is updated where it is.
        listed = same([s for s in place.scopes(scope) if s.writable])
        with self.writing(listed.scope if listed else target) as writer:
            listed = same([writer.scope])
            old = listed and writer.read(listed.slug)
            if old is None:
                slug = writer.free_slug(draft, place.scopes(scope))
                return writer.put(replace(draft, slug=slug), "saved", Cause(session=session))
            entry = replace(
                old,
                title=old.title if draft.title == old.slug or not title.strip() else draft.title,
                body=f"{old.body}\n\n{draft.body}" if append else draft.body,
                category=category or old.category,
                keywords=old.keywords if keywords is None else draft.keywords,
                # A path that the distiller inferred would confine a manual entry.
                path=old.path if path is None and old.manual else draft.path,
                manual=True,
            )
            if entry == old:
                self.catalog.mark_confirmed(old, clock.now())
                return old
            return writer.put(replace(entry, said=0), "saved", Cause(session=session), replacing=old)

    def update(self, edited: Entry) -> Entry:
        """Store a person's edit of an entry, unless its `version` is no longer the current one."""
        draft = self._vetted(edited)
        with self.writing(edited.scope) as writer:
            old = writer.unchanged(edited)
            return writer.put(replace(draft, extra=draft.extra or old.extra, said=0), "saved", replacing=old)

    def _vetted(self, entry: Entry) -> Entry:
        if len(entry.body) > MAX_FILE_BYTES:
            raise Refused(f"the text has {len(entry.body):,} characters; an entry holds {MAX_FILE_BYTES:,} bytes")
        if self.redactor.has_secret("\n".join([entry.title, entry.body, entry.path, entry.extra, *entry.keywords])):
            raise Refused("not saved: the text holds a secret or <private> text. Say where the secret is kept instead")
        _check_category(entry.category)
        body = printable(entry.body).strip("\n").rstrip()
        if not body:
            raise Refused("not saved: the text is empty")
        return replace(
            entry,
            title=one_line(entry.title, MAX_TITLE_CHARS) or one_line(body, 60),
            body=body,
            manual=True,
            keywords=tidy_list(entry.keywords),
            path=subdirectory(entry.path, entry.scope.root) if entry.scope.kind == "project" else "",
        )

    def forget(self, entry: Entry) -> None:
        with self.writing(entry.scope) as writer:
            writer.remove(writer.unchanged(entry), "forgotten")

    def restore(self, scopes: Sequence[Scope], slug: str, number: int | None = None) -> Entry:
        """Bring back version `number`, counted from 1; by default the last one in history."""
        scope, known = self.versions(scopes, slug)
        slug = known[-1].entry.slug
        with self.writing(scope) as writer:
            # What enters a repository is masked, as it is by `share`.
            past = [v for v in known if v.fate != "current"] if scope.shared else history.versions(scope, slug)
            if not 1 <= (number := len(past) if number is None else number) <= len(past):
                raise NotFound(f"{slug} has {len(past)} earlier versions; `distilld history {slug}` lists them")
            # A person chose this version, so it is theirs, and newer than what it replaces.
            entry = replace(past[number - 1].entry, scope=scope, slug=slug, manual=True, said=clock.now())
            return writer.put(entry, "restored", replacing=writer.read(slug))

    def prune(self, scope: Scope, before: int, keep: int, slug: str | None = None) -> int:
        """Delete versions written before a time, but for each entry's last `keep`."""
        with self.writing(scope):
            by_slug: dict[str, list[Path]] = {}
            for file in history.files_of(scope, checked(slug) if slug else "*"):
                by_slug.setdefault(file.name.partition(".")[0], []).append(file)
            old = [f for past in by_slug.values() for f in past[: -keep or None] if f.stat().st_ctime * 1000 < before]
            for file in old:
                file.unlink()
            self.catalog.refresh(history.scope_of(scope))
        return len(old)


def _check_category(category: str | None) -> None:
    if category not in (None, *CATEGORIES):
        raise Refused(f"category is one of {', '.join(CATEGORIES)}")
