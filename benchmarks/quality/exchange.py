"""A model made of two files: requests are listed in one, and whoever answers them appends to the other."""

import json
import sys
import threading
import time
from contextlib import suppress

from distilld.core import files
from distilld.core.text import short_hash
from testbed.provider import Raw


class Exchange:
    """`requests.jsonl` holds {id, messages} for what is unanswered, while a run lasts; `replies.jsonl`, {id, reply}."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self._requests = folder / "requests.jsonl"
        self._replies = folder / "replies.jsonl"
        self._pending = {}
        self._answers = {}
        self._used = set()
        self._stamp = 0
        self._has_waited = False
        self._lock = threading.Lock()
        self._list_pending()

    def __call__(self, request):
        key = short_hash(request.text)
        while True:
            with self._lock:
                self._read_replies()
                if key in self._answers:
                    return self._answer(key)
                self._ask(key, request)
            time.sleep(0.5)

    def _read_replies(self):
        stamp = files.stamp(self._replies)
        if stamp != self._stamp:
            self._stamp = stamp
            self._answers = {record["id"]: record["reply"] for record in read_records(self._replies)}

    def _answer(self, key):
        self._used.add(key)
        if self._pending.pop(key, None):
            self._list_pending()
        # Without usage, distilld estimates the tokens from the text.
        return Raw(self._answers[key], envelope={"usage": {}})

    def _ask(self, key, request):
        if not self._has_waited:
            self._has_waited = True
            print(
                f"Waiting for replies; see python -m benchmarks.quality.answer {self._replies.parent}", file=sys.stderr
            )
        if key not in self._pending:
            self._pending[key] = {"id": key, "messages": request.body["messages"]}
            self._list_pending()

    def _list_pending(self):
        files.write_atomic(self._requests, as_lines(self._pending.values()))

    def prune(self):
        """Keep only the replies that this run asked for."""
        files.write_atomic(
            self._replies, as_lines({"id": key, "reply": self._answers[key]} for key in sorted(self._used))
        )

    def close(self):
        self._requests.unlink(missing_ok=True)


def read_records(path):
    """Without a last line that is still being written."""
    records = []
    with suppress(FileNotFoundError):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError):
                records.append(json.loads(line))
    return records


def as_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
