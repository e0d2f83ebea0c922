"""The turns that a replay or a retry was asked to see through. They belong to one connection to the journal."""

import json
import sqlite3
from collections.abc import Sequence

from distilld.core.database import Database
from distilld.core.outcome import Recorded
from distilld.pipeline.migrations import UNFINISHED

_CHOSEN = "id IN (SELECT id FROM chosen)"


class Chosen:
    def __init__(self, db: Database) -> None:
        self._db = db
        db.run("PRAGMA temp.journal_mode = MEMORY")
        db.run("CREATE TEMP TABLE chosen (id TEXT PRIMARY KEY, tried INTEGER DEFAULT 0) WITHOUT ROWID")

    def clear(self) -> None:
        self._db.run("DELETE FROM chosen")

    def add(self, ids: Sequence[str]) -> dict[str, Recorded]:
        """Returns what the journal has on each turn that was not chosen before."""
        rows = self._db.run(
            "INSERT OR IGNORE INTO chosen SELECT value, 0 FROM json_each(?) RETURNING id, "
            "(SELECT state FROM turns WHERE turns.id = chosen.id), "
            "(SELECT reason FROM turns WHERE turns.id = chosen.id)",
            [json.dumps(ids)],
        )
        return {turn_id: Recorded(state or "", reason or "") for turn_id, state, reason in rows}

    def add_unfinished(self) -> int:
        """Returns how many were not chosen before."""
        return len(self.add([turn_id for (turn_id,) in self._db.run(f"SELECT id FROM turns WHERE {UNFINISHED}")]))

    def __contains__(self, turn_id: str) -> bool:
        return bool(self._db.run("SELECT 1 FROM chosen WHERE id = ?", [turn_id]))

    def start(self) -> None:
        """Keep those that have no outcome yet, and give the failed ones another try."""
        with self._db.transaction():
            self._db.run(f"DELETE FROM chosen WHERE id NOT IN (SELECT id FROM turns WHERE {UNFINISHED})")
            self._db.run(f"UPDATE turns SET state = 'queued', reason = '' WHERE state = 'failed' AND {_CHOSEN}")

    def tally(self) -> list[sqlite3.Row]:
        return self._db.run(f"SELECT state, reason, count(*) FROM turns WHERE {_CHOSEN} GROUP BY state, reason")

    def is_part_way_through_redo(self) -> bool:
        return bool(self._db.run(f"SELECT 1 FROM turns WHERE source = 'redo' AND {_CHOSEN} LIMIT 1"))

    def end_redo(self) -> None:
        self._db.run("UPDATE turns SET source = 'replay' WHERE source = 'redo'")
