"""A model made of two files: requests are listed in one, and whoever answers them appends to the other."""

import json
import threading
import time
from contextlib import suppress

from distilld.core import files
from distilld.core.text import digest
from testbed.provider import Raw


class Exchange:
    """`requests.jsonl` holds {id, messages} for what is unanswered; `replies.jsonl` holds {id, reply}."""

    def __init__(self, folder):
        self._requests, self._replies = folder / "requests.jsonl", folder / "replies.jsonl"
        self._pending, self._answers, self._stamp = {}, {}, 0
        self._lock = threading.Lock()

    def __call__(self, request):
        key = digest(request.text)
        while (reply := self._reply(key, request)) is None:
            time.sleep(0.3)
        return Raw(reply)

    def _reply(self, key, request):
        with self._lock:
            if (stamp := files.stamp(self._replies)) != self._stamp:
                self._stamp = stamp
                for line in self._replies.read_bytes().splitlines():
                    with suppress(ValueError):
                        record = json.loads(line)
                        self._answers[record["id"]] = record["reply"]
            if (key in self._answers) == (key in self._pending):
                if self._pending.pop(key, None) is None:
                    self._pending[key] = {"id": key, "messages": request.body["messages"]}
                files.write_atomic(self._requests, _lines(self._pending.values()))
            return self._answers.get(key)

    def close(self):
        self._requests.unlink(missing_ok=True)


def _lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
