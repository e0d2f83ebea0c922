"""Removing every trace of an entry from what distilld keeps."""

import json
from dataclasses import replace

from ..app import App
from ..distill.plan import Plan
from ..events.log import Event
from .journal import PURGED
from .traces import Traces, name_in


def purge(app: App, traces: Traces) -> None:
    """The turns behind the entry stay recorded by id, so that no replay brings it back."""
    store, slugs, titles, turn_ids = app.store, traces.slugs, traces.titles, traces.turn_ids

    def names_it(data: Event) -> bool:
        return name_in(data) in traces.names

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
    for holder, name in traces.lives:
        with store.writing(holder) as writer:
            for linked in store.catalog.select(holder, "corrects = ?", name):
                if correction := writer.read(linked.slug):
                    writer.put(replace(correction, corrects=""), "saved", replacing=correction, archive=False)
            # The files go last, so that a purge that was interrupted can be run again.
            app.events.rewrite(without_it)
            writer.erase(name)
    for draft in app.home.drafts.glob(f"{traces.lives[0][1]}.*.md"):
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
                if slugs & {item.slug, item.merge_with, item.repeats}:
                    item.blank()
            journal.db.run("UPDATE jobs SET plan = ? WHERE id = ?", [plan.model_dump_json(), job])
    journal.db.scrub()
