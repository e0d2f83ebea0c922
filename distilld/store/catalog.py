"""Questions about entries, answered from the mirror of their files. Lists are newest first, with secrets masked."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from distilld.core import files
from distilld.core.database import Database
from distilld.core.entry import Dispute, Entry, content_hash
from distilld.core.scope import Scope
from distilld.store import markdown
from distilld.store.mirror import Mirror
from distilld.store.records import ALIASES, Records
from distilld.store.schema import BRIEF_COLUMNS, COLUMNS, brief_entry_of, entry_of
from distilld.store.titles import topic_of

Scopes = Sequence[Scope]


class Catalog(Mirror):
    # One entry: that of the first scope that has one

    def by_uid(self, scopes: Scopes, uid: str) -> Entry | None:
        return self.by_uids(scopes, [uid]).get(uid)

    def by_slug(self, scopes: Scopes, slug: str) -> Entry | None:
        return next(iter(self._in_each(scopes, "slug = ?", slug)), None)

    def by_title(self, scopes: Scopes, title: str, category: str | None = None) -> Entry | None:
        """A correction often has the title of the entry that it corrects, which is then the one meant."""
        for scope in scopes:
            titled = self.latest(scopes, self.with_title(scope, title))
            titled = [entry for entry in titled if category in (None, entry.category)]
            if titled:
                return min(titled, key=lambda entry: bool(entry.corrects_slug))
        return None

    # Several

    def by_uids(self, scopes: Scopes, uids: Iterable[str]) -> dict[str, Entry]:
        wanted = list(uids)
        found = [entry for scope in reversed(scopes) for entry in self.with_uids(scope, wanted)]
        return {entry.uid: entry for entry in self.latest(scopes, found)}

    def with_uids(self, scope: Scope, uids: Collection[str]) -> list[Entry]:
        """History has many versions with one uid."""
        where = "id IN (SELECT id FROM entries WHERE uid IN (SELECT value FROM json_each(?)))"
        return self._select(scope, where, json.dumps(list(uids)))

    def with_slug(self, scope: Scope, slug: str) -> list[Entry]:
        return self._select(scope, "slug = ?", slug)

    def with_filename(self, scope: Scope, filename: str) -> list[Entry]:
        return self._select(scope, "id = (SELECT id FROM files WHERE folder = ?1 AND name = ?2)", filename)

    def with_title(self, scope: Scope, title: str) -> list[Entry]:
        return self._select(scope, "topic = ?", topic_of(title))

    def with_former_suffix(self, scope: Scope, slug: str) -> list[Entry]:
        """Format 1 added six digits to the slug of an entry that it shared."""
        suffixed = self._select(scope, "slug GLOB ?", f"{slug}-{'[0-9a-f]' * 6}")
        return suffixed if scope.shared or scope.is_history else []

    def with_text(self, scopes: Scopes, body: str) -> list[Entry]:
        return self._in_each(scopes, "hash = ?", content_hash(body))

    def alike(self, scope: Scope, draft: Entry) -> list[Entry]:
        """With the draft's title or text, or with its title for a slug."""
        where = (
            "id IN (SELECT id FROM entries WHERE folder = ?1 AND topic = ?2 "
            "UNION SELECT id FROM entries WHERE folder = ?1 AND slug = ?3 "
            "UNION SELECT id FROM entries WHERE folder = ?1 AND hash = ?4)"
        )
        return self._select(scope, where, topic_of(draft.title), draft.title, content_hash(draft.body))

    def containing(self, scopes: Scopes, text: str, limit: int = -1) -> list[Entry]:
        return self._across(scopes, "instr(body, ?)", text, limit=limit)

    def newest(self, scopes: Scopes, limit: int = -1, category: str | None = None) -> list[Entry]:
        if category:
            return self._across(scopes, "category = ?", category, limit=limit)
        return self._across(scopes, "1", limit=limit)

    def in_brief(self, scopes: Scopes, category: str | None = None) -> list[Entry]:
        """Every entry, with only what a line in a table shows."""
        by_folder = {self.folder(scope)["id"]: scope for scope in scopes}
        # One pass over the table in its own order is quicker than following an index to each row.
        rows = self.db.run(
            f"SELECT folder, {BRIEF_COLUMNS} FROM entries NOT INDEXED "
            "WHERE folder IN (SELECT value FROM json_each(?)) AND category = coalesce(?, category)",
            [json.dumps(list(by_folder)), category],
        )
        found = [brief_entry_of(by_folder[row[0]], row[1:]) for row in rows]
        found.sort(key=lambda entry: (-entry.said, entry.slug))
        return self.without_keys(self.latest(scopes, found))

    def unmet_saves(self, scopes: Scopes, session: str) -> list[Entry]:
        """What the agent saved in that session, and the distiller has not yet set against the other entries."""
        return self._across(scopes, "session = ? AND by_agent AND turns = '' AND NOT met", session)

    def corrections_of(self, scopes: Scopes, entry: Entry) -> list[Entry]:
        return self._across(scopes, "corrects != '' AND corrects = ? AND corrects != uid", entry.uid)

    def retractions_of(self, scopes: Scopes, uids: Collection[str]) -> list[Entry]:
        return [entry for entry in self._across(scopes, "corrects != '' AND retracts") if entry.corrects in uids]

    def disputes(self, scopes: Scopes) -> list[Dispute]:
        # SQLite needs the first condition to use the partial index, and the second to prefer it.
        corrections = self._across(scopes, "corrects != '' AND corrects > '' AND corrects != uid")
        if not corrections:
            return []
        originals = self.by_uids(scopes, [correction.corrects for correction in corrections])
        return [
            Dispute(originals[correction.corrects], correction)
            for correction in corrections
            if correction.corrects in originals
        ]

    def with_corrections(self, scopes: Scopes, entries: list[Entry]) -> list[Entry]:
        corrections: dict[str, list[Entry]] = {}
        for dispute in self.disputes(scopes):
            corrections.setdefault(dispute.original.uid, []).append(dispute.correction)
        for entry in entries:
            if entry.uid in corrections and not entry.scope.is_history:
                entry.corrections = tuple(corrections[entry.uid])
        return entries

    def beyond(self, scope: Scope, cap: int, category: str | None, now: int) -> list[Entry]:
        """What a cap has no room for. A person's entries take room, but are never among them."""
        where = """NOT manual AND id IN (
            SELECT id FROM entries WHERE folder = ?1 AND category = coalesce(?2, category)
            ORDER BY manual DESC, until BETWEEN 1 AND ?3, corrects != '' DESC, quoted OR confirmed DESC, by_agent DESC,
                max(said, used, confirmed) DESC, updated DESC
            LIMIT -1 OFFSET ?4
        )"""
        return self._select(scope, where, category, now, cap)

    # Of a scope as a whole

    def count(self, scope: Scope) -> int:
        return int(self.db.value("SELECT count(*) FROM entries WHERE folder = ?", [self.folder(scope)["id"]]))

    def count_manual(self, scope: Scope) -> int:
        folder = self.folder(scope)["id"]
        return int(self.db.value("SELECT count(*) FROM entries WHERE folder = ? AND manual", [folder]))

    def problems(self, scope: Scope) -> list[str]:
        return list(self.problems_by_file(scope).values())

    def problems_by_file(self, scope: Scope) -> dict[str, str]:
        folder = self.folder(scope)["id"]
        rows = self.db.run("SELECT name, problem FROM files WHERE folder = ? AND problem != ''", [folder])
        return {name: self._redactor.mask_known(problem) for name, problem in rows}

    def unreadable_files(self, scope: Scope) -> list[str]:
        sql = "SELECT name FROM files WHERE folder = ? AND problem != '' AND id NOT IN (SELECT id FROM entries)"
        return [name for (name,) in self.db.run(sql, [self.folder(scope)["id"]])]

    def revision(self) -> int:
        """A number that grows whenever an entry changes, in any scope."""
        return int(self.db.value("SELECT total(revision) FROM folders"))

    def is_fresh(self, entry: Entry) -> bool:
        key = [self.folder(entry.scope)["id"], entry.filename]
        stamp: int | None = self.db.value("SELECT stamp FROM files WHERE folder = ? AND name = ?", key)
        return stamp == files.stamp(entry.file)

    def mark_used(self, entries: Iterable[Entry], moment: int) -> None:
        uids = json.dumps([entry.uid for entry in entries])
        self.db.run("UPDATE entries SET used = ? WHERE uid IN (SELECT value FROM json_each(?))", [moment, uids])

    def confirm(self, entry: Entry, said: int, turn_ids: Iterable[str] = ()) -> None:
        self._records_of(entry.scope).confirm(entry.uid, said, turn_ids)
        self.refresh(entry.scope, quick=True)

    def _select(self, scope: Scope, where: str = "1", *parameters: object, limit: int = -1) -> list[Entry]:
        # Without a limit, sorting what another index finds beats walking the whole scope in order.
        order = "said" if limit >= 0 or where == "1" else "+said"
        # Nor should a few known rows be looked for among all of the scope's.
        folder = "+folder" if where.startswith("id ") else "folder"
        rows = self.db.run(
            f"SELECT {COLUMNS} FROM entries WHERE {folder} = ?1 AND ({where}) ORDER BY {order} DESC, slug LIMIT ?",
            [self.folder(scope)["id"], *parameters, limit],
        )
        return self.without_keys([entry_of(scope, row) for row in rows])

    def _in_each(self, scopes: Scopes, where: str, *parameters: object, limit: int = -1) -> list[Entry]:
        found = [entry for scope in scopes for entry in self._select(scope, where, *parameters, limit=limit)]
        return self.latest(scopes, found)

    def _across(self, scopes: Scopes, where: str, *parameters: object, limit: int = -1) -> list[Entry]:
        found = self._in_each(scopes, where, *parameters, limit=limit)
        found.sort(key=lambda entry: -entry.said)
        return found if limit < 0 else found[:limit]

    def latest(self, scopes: Iterable[Scope], entries: list[Entry]) -> list[Entry]:
        """A checkout or an import can leave one entry in both of a project's scopes. Only the later one counts."""
        scopes = list(scopes)
        for shared in (scope for scope in scopes if scope.shared):
            private = Scope(shared.kind, shared.private_folder, shared.root)
            outdated = self._outdated(private, shared) if private in scopes else None
            if outdated:
                entries = [entry for entry in entries if (entry.scope, entry.uid) not in outdated]
        return entries

    def _outdated(self, private: Scope, shared: Scope) -> set[tuple[Scope, str]]:
        ours = self.folder(private)
        theirs = self.folder(shared)
        records = self._records_of(private)
        state = ours["revision"], theirs["revision"], records.stamp(ALIASES)
        return {
            (private, our_uid) if shared_is_later else (shared, their_uid)
            for our_uid, their_uid, shared_is_later in _doubled(self.db, records, ours["id"], theirs["id"], state)
        }

    def without_keys(self, entries: list[Entry]) -> list[Entry]:
        """Rows were masked when they were read, perhaps by a process that did not know all of the user's keys."""
        mask = self._redactor.mask_known
        text = "\n".join(["\n".join((entry.title, entry.body, *entry.keywords, *entry.sources)) for entry in entries])
        if not text or mask(text) == text:
            return entries
        return [
            replace(
                entry,
                title=mask(entry.title),
                body=mask(entry.body),
                keywords=tuple(map(mask, entry.keywords)),
                sources=tuple(map(mask, entry.sources)),
            )
            for entry in entries
        ]

    def unmasked(self, listed: Entry) -> Entry | None:
        """The entry as its file has it now; None if that is gone."""
        try:
            written = markdown.read(listed.scope, listed.file, listed.slug)
        except FileNotFoundError:
            return None
        if written.version != listed.version:
            self.update(listed.scope, [listed.filename])
            again = self.with_filename(listed.scope, listed.filename)
            return self.unmasked(again[0]) if again else None
        return replace(
            listed,
            title=written.title,
            body=written.body,
            keywords=written.keywords,
            sources=written.sources,
            came_from=written.came_from,
            description=written.description,
            extra=written.extra,
        )


@lru_cache(16)
def _doubled(db: Database, records: Records, private: int, shared: int, _state: object) -> list[sqlite3.Row]:
    """The entries that both folders have: the uid in each, and whether the shared one is the later."""
    pairs = [(line["uid"], line["alias"]) for line in records.lines(ALIASES)]
    # Two machines may each have given one note a uid of their own.
    aliases = pairs + [(alias, uid) for uid, alias in pairs]
    return db.run(
        """WITH same (our_uid, their_uid) AS (
            SELECT uid, uid FROM entries WHERE folder = :private
            UNION ALL SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(:aliases)
        )
        SELECT our_uid, their_uid, (theirs.said, theirs.updated) > (ours.said, ours.updated) FROM same
        CROSS JOIN entries AS theirs ON theirs.uid = their_uid AND +theirs.folder = :shared
        CROSS JOIN entries AS ours ON ours.uid = our_uid AND +ours.folder = :private""",
        {"private": private, "shared": shared, "aliases": json.dumps(aliases)},
    )
