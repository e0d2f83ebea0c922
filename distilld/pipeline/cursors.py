"""The journal's record of how far each log was read."""

import os
from collections.abc import Mapping

from distilld.core.database import Database
from distilld.dsh.cursor import Cursor


class Cursors:
    def __init__(self, db: Database) -> None:
        self._db = db

    def stamps(self) -> dict[str, int]:
        """Of each log, as it was when it was last read to its end."""
        return {os.fsdecode(log): stamp for log, stamp in self._db.run("SELECT log, stamp FROM cursors")}

    def get(self, log: str) -> Cursor:
        saved = self._db.value("SELECT cursor FROM cursors WHERE log = ?", [os.fsencode(log)])
        return Cursor.loads(saved) if saved else Cursor()

    def save(self, log: str, stamp: int, cursor: Cursor) -> None:
        self._db.run(
            "INSERT INTO cursors VALUES (?, ?, ?, ?, 0) ON CONFLICT DO UPDATE SET "
            "stamp = excluded.stamp, cursor = excluded.cursor, problem = excluded.problem",
            [os.fsencode(log), stamp, cursor.dumps(), cursor.problem],
        )

    def set_problems(self, problems: Mapping[str, str]) -> None:
        """An empty one clears the log's. The cursors stay where they are."""
        with self._db.transaction():
            known = self.problems()
            for log, problem in problems.items():
                if problem != known.get(log, ""):
                    self._db.run(
                        "INSERT INTO cursors VALUES (:log, 0, NULL, :problem, 0) "
                        "ON CONFLICT DO UPDATE SET problem = :problem",
                        {"log": os.fsencode(log), "problem": problem},
                    )

    def problems(self) -> dict[str, str]:
        rows = self._db.run("SELECT log, problem FROM cursors WHERE problem != ''")
        return {os.fsdecode(log): problem for log, problem in rows}

    def floors(self) -> dict[str, int]:
        """When 0.1 last found each log to be an ignored project's."""
        rows = self._db.run("SELECT log, floor FROM cursors WHERE floor > 0")
        return {os.fsdecode(log): floor for log, floor in rows}
