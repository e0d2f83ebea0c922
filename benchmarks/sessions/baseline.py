"""The plain way: three FTS5 tables, of turns, of two turns in a row and of whole sessions, with their scores summed."""

import sqlite3
from collections import Counter

from distilld.core.terms import TOKENIZER, content_terms, indexed

TABLES = ("turns", "windows", "wholes")


class ThreeTables:
    def __init__(self, path=":memory:"):
        self._db = sqlite3.connect(path)
        for table in TABLES:
            self._db.execute(
                f"CREATE VIRTUAL TABLE {table} USING fts5(session UNINDEXED, text, tokenize='{TOKENIZER}')"
            )

    def add(self, session, moment, turns):
        texts = [indexed(f"{moment.day} {moment:%B %Y} {human} {answer}") for human, answer in turns]
        windows = [" ".join(texts[start : start + 2]) for start in range(len(texts))]
        with self._db:
            for table, rows in zip(TABLES, (texts, windows, [" ".join(texts)]), strict=True):
                self._db.executemany(f"INSERT INTO {table} VALUES (?, ?)", [(session, row) for row in rows])

    def search(self, query, limit):
        expression = " OR ".join(f'"{term}"' for term in content_terms(query))
        scores = Counter()
        for table in TABLES:
            best = self._db.execute(f"SELECT session, -min(rank) FROM {table}(?) GROUP BY session", [expression])
            scores.update(dict(best))
        return [session for session, _ in scores.most_common(limit)]
