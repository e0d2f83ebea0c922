"""Removing every trace of an entry from what distilld keeps."""

import json
from dataclasses import replace

from distilld.app import App
from distilld.distill.plan import Plan
from distilld.events.log import Event
from distilld.pipeline.journal import PURGED
from distilld.services.traces import Traces


def purge(app: App, traces: Traces) -> None:
    """The turns behind the entry stay recorded by id, so that no replay brings it back."""
    store, slugs = app.store, traces.slugs
    mentions = {json.dumps(text, ensure_ascii=plain) for text in slugs | traces.titles for plain in (True, False)}

    def tells_of_it(call: Event) -> bool:
        if not traces.turn_ids.isdisjoint(call["turn_ids"]):
            return True
        if call["slug"] not in slugs and not any(mention in call["output"] for mention in mentions):
            return False
        # Another project may have an entry of its own by that name.
        projects = {turn.project for turn in app.journal.outcomes(ids=call["turn_ids"])}
        return not projects or any(traces.is_called(slug, project) for slug in slugs for project in projects)

    def without_it(event: Event) -> Event:
        data = event["data"]
        if event["type"] == "memory/recalled":
            others = [e for e in data["entries"] if not traces.is_named_by(e | {"project": data["project"]})]
            return event | {"data": data | {"entries": others}}
        if event["type"] == "memory/distill-call":
            if tells_of_it(data):
                return event | {"data": data | {"output": "", "slug": None if data["slug"] in slugs else data["slug"]}}
        elif traces.is_named_by(data):
            return event | {"type": "memory/purged", "data": {"id": data["id"], "turn_ids": data.get("turn_ids", [])}}
        return event

    _purge_journal(app, traces)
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


def _purge_journal(app: App, traces: Traces) -> None:
    journal = app.journal
    with journal.db.transaction():
        for outcome in journal.outcomes(ids=list(traces.turn_ids)):
            kept = " ".join(slug for slug in outcome.slugs if slug not in traces.slugs)
            journal.db.run("UPDATE turns SET slugs = ?, reason = ? WHERE id = ?", [kept, PURGED, outcome.id])
        for job, saved, project in journal.db.run(
            "SELECT id, plan, (SELECT nullif(project, '') FROM turns WHERE job = jobs.id) FROM jobs"
        ):
            plan = Plan.model_validate_json(saved)
            for item in plan.items:
                if any(traces.is_called(slug, project) for slug in (item.slug, item.merge_with, item.repeats)):
                    item.blank()
            journal.db.run("UPDATE jobs SET plan = ? WHERE id = ?", [plan.model_dump_json(), job])
    journal.db.scrub()
