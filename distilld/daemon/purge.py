"""Removing every trace of an entry from what distilld keeps."""

import json
from collections.abc import Sequence
from dataclasses import replace

from ..app import App
from ..distill.plan import Plan
from ..events.log import Event
from ..store import history
from ..store.scope import Scope
from .journal import PURGED


def purge(app: App, scopes: Sequence[Scope], slug: str) -> None:
    """The turns behind the entry stay recorded by id, so that no replay brings it back."""
    store = app.store
    scope, versions = store.versions(scopes, slug)
    slug = versions[-1].entry.slug
    # Sharing renames an entry and moving it changes its scope, and both leave versions behind.
    identities = {(version.entry.created, version.entry.title) for version in versions}
    lives = [(scope, slug)]
    for other in (known for known in store.every_scope() if known.writable):
        for past in store.entries([history.scope_of(other)]):
            if history.fate_of(past.file) == "moved" and (past.created, past.title) in identities:
                lives.append((other, past.slug))
    slugs = {name for _, name in lives}
    turn_ids = {turn_id for version in versions for turn_id in version.entry.turns}
    names = {(holder.kind, holder.project, name) for holder, name in lives}

    def names_it(data: Event) -> bool:
        kind = data.get("scope")
        return (kind, data.get("project") if kind == "project" else None, data.get("slug")) in names

    titles = {version.entry.title for version in versions}
    for event in app.events.mentioning(titles):
        # A move can take the history along, and then only its event knows the earlier place and name.
        data = event["data"]
        if data.get("action") == "moved" and any(
            data["slug"].startswith(name) or name.startswith(data["slug"]) for name in slugs
        ):
            names.add((data["scope"], data["project"], data["slug"]))
    slugs |= {name for _, _, name in names}
    for event in app.events.mentioning(slugs):
        turn_ids.update(event["data"].get("turn_ids", ()) if names_it(event["data"]) else ())

    def without_it(event: Event) -> Event:
        data = event["data"]
        if event["type"] == "memory/recalled":
            others = [entry for entry in data["entries"] if not names_it(entry | {"project": data["project"]})]
            return event | {"data": data | {"entries": others}}
        if event["type"] == "memory/distill-call":
            named = any(
                json.dumps(text, ensure_ascii=plain) in data["output"]
                for text in slugs | titles
                for plain in (True, False)
            )
            if named or not turn_ids.isdisjoint(data["turn_ids"]) or data["slug"] in slugs:
                return event | {"data": data | {"output": "", "slug": None if data["slug"] in slugs else data["slug"]}}
        elif names_it(data):
            return event | {"type": "memory/purged", "data": {"id": data["id"], "turn_ids": data.get("turn_ids", [])}}
        return event

    _purge_journal(app, slugs, turn_ids)
    for holder, name in dict.fromkeys(lives):
        with store.writing(holder) as writer:
            for linked in store.catalog.select(holder, "corrects = ?", name):
                if correction := writer.read(linked.slug):
                    writer.put(replace(correction, corrects=""), "saved", replacing=correction, archive=False)
            # The files go last, so that a purge that was interrupted can be run again.
            app.events.rewrite(without_it)
            writer.erase(name)
    for draft in app.home.drafts.glob(f"{slug}.*.md"):
        draft.unlink()
    store.catalog.scrub()


def _purge_journal(app: App, slugs: set[str], turn_ids: set[str]) -> None:
    journal = app.journal
    with journal.db.transaction():
        for outcome in journal.outcomes(ids=list(turn_ids)):
            kept = " ".join(slug for slug in outcome.slugs if slug not in slugs)
            journal.db.run("UPDATE turns SET slugs = ?, reason = ? WHERE id = ?", [kept, PURGED, outcome.id])
        for job, saved in journal.db.run("SELECT id, plan FROM jobs"):
            plan = Plan.model_validate_json(saved)
            for item in plan.items:
                if item.slug in slugs or item.merge_with in slugs:
                    item.blank()
            journal.db.run("UPDATE jobs SET plan = ? WHERE id = ?", [plan.model_dump_json(), job])
    journal.db.scrub()
