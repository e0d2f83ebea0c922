"""Taking text out of the journal before it is distilled: of turns that were purged, ignored or turned off."""

import json
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING

from distilld.core.database import Database
from distilld.core.outcome import PURGED
from distilld.pipeline.migrations import UNFINISHED

if TYPE_CHECKING:
    from distilld.distill.plan import Plan

# A turn with an outcome keeps nothing that was needed to distil it.
CLEARED = "owner = NULL, job = '', cwd = '', excerpt = NULL, footprints = NULL"
_LISTED = "(SELECT value FROM json_each(?))"


class Eraser:
    def __init__(self, db: Database) -> None:
        self._db = db

    def skip(self, reasons: Mapping[str, str]) -> None:
        """Give these turns up, with whatever a kept reply still has to store from them."""
        if not reasons:
            return
        with self._db.transaction():
            for job, plan in self._plans().items():
                for item in plan.items:
                    if not item.applied and not reasons.keys().isdisjoint(item.turn_ids):
                        item.blank()
                self._save_plan(job, plan)
            for turn_id, reason in reasons.items():
                self._give_up(turn_id, reason)
            self.drop_idle_plans()

    def purge(
        self,
        turn_ids: Collection[str],
        slugs: Collection[str],
        uids: Collection[str],
        is_its_slug: Callable[[str], bool],
    ) -> list[str]:
        more: list[str] = []
        pending_jobs = set()
        with self._db.transaction():
            for job, plan in self._plans().items():
                more += plan.forget(set(uids), is_its_slug, set(turn_ids))
                self._save_plan(job, plan)
                if plan.is_pending:
                    pending_jobs.add(job)
            purged = {*turn_ids, *more}
            rows = self._db.run(f"SELECT id, job, slugs FROM turns WHERE id IN {_LISTED}", [json.dumps(list(purged))])
            for turn_id, job, stored in rows:
                # A turn whose reply has something left to store about another entry sees that through.
                if job not in pending_jobs:
                    self._give_up(turn_id, PURGED)
                self._db.run(
                    f"UPDATE turns SET purged = 1, slugs = ?, reason = iif({UNFINISHED}, reason, ?) WHERE id = ?",
                    [" ".join(slug for slug in stored.split() if slug not in slugs), PURGED, turn_id],
                )
            self._erase_from_excerpts(purged)
            self.drop_idle_plans()
        self._db.scrub()
        return more

    def drop_idle_plans(self) -> None:
        self._db.run(f"DELETE FROM jobs WHERE NOT EXISTS (SELECT 1 FROM turns WHERE {UNFINISHED} AND job = jobs.id)")

    def _give_up(self, turn_id: str, reason: str) -> None:
        self._db.run(
            f"UPDATE turns SET state = 'skipped', reason = ?, {CLEARED} WHERE id = ? AND {UNFINISHED}",
            [reason, turn_id],
        )

    def _erase_from_excerpts(self, turn_ids: Collection[str]) -> None:
        from distilld.distill.excerpt import Excerpt

        for turn_id, saved in self._db.run(f"SELECT id, excerpt FROM turns WHERE {UNFINISHED}"):
            excerpt = Excerpt.loads(saved)
            if turn_id in turn_ids:
                excerpt = excerpt.without_text()
            elif any(exchange.id in turn_ids for exchange in excerpt.earlier):
                excerpt.earlier = []
            else:
                continue
            self._db.run("UPDATE turns SET excerpt = ? WHERE id = ?", [excerpt.dumps(), turn_id])

    def _plans(self) -> "dict[str, Plan]":
        # Imported here, as most commands open the journal and few need the distiller.
        from distilld.distill.plan import Plan

        return {job: Plan.model_validate_json(saved) for job, saved in self._db.run("SELECT id, plan FROM jobs")}

    def _save_plan(self, job: str, plan: "Plan") -> None:
        self._db.run("UPDATE jobs SET plan = ? WHERE id = ?", [plan.model_dump_json(), job])
