"""For whoever stands in for the model: takes replies in bulk, and prints the requests that wait next.

With --reply, each line of standard input is one or more ids and then their reply:  3f2a9c01b7de {"memories":[]}
"""

import argparse
import re
import sys
import time
from pathlib import Path

from benchmarks.quality.exchange import as_lines, read_records
from distilld.core.text import short_hash

_REPLY = re.compile(r"\s*((?:[0-9a-f]{12}\s+)+)(\S.*)")
_PAGE_CHARS = 24_000
_QUIET_SECONDS = 3


def take_replies(folder, lines):
    waiting = {request["id"] for request in read_records(folder / "requests.jsonl")}
    records = []
    for line in filter(str.strip, lines):
        found = _REPLY.match(line)
        if found and waiting.issuperset(found[1].split()):
            records += [{"id": key, "reply": found[2].strip()} for key in found[1].split()]
        else:
            print(f"NOT TAKEN, as it does not start with ids that wait: {line[:80].strip()}")
    with open(folder / "replies.jsonl", "a", encoding="utf-8") as file:
        file.write(as_lines(records))


def next_requests(folder):
    """Waits until no more arrive. None are left once the run has ended."""
    unanswered = []
    while (folder / "requests.jsonl").exists():
        answered = {reply["id"] for reply in read_records(folder / "replies.jsonl")}
        before = unanswered
        unanswered = [request for request in read_records(folder / "requests.jsonl") if request["id"] not in answered]
        if unanswered and unanswered == before:
            return sorted(unanswered, key=lambda request: request["id"])
        time.sleep(_QUIET_SECONDS)
    return []


def show(requests, known):
    """Each system prompt is printed until its name is among the `known`."""
    printed = 0
    for number, request in enumerate(requests):
        system, user = (message["content"] for message in request["messages"])
        name = short_hash(system, 4)
        text = f"===== {request['id']} (system prompt {name})\n{user}"
        if name not in known:
            known.add(name)
            text = f"##### SYSTEM PROMPT {name}; leave it out next time with --known {name}\n{system}\n\n{text}"
        if printed and printed + len(text) > _PAGE_CHARS:
            print(f"({len(requests) - number} more follow once these are answered)")
            return
        printed += len(text)
        print(text)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality.answer", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reply", action="store_true", help="first read replies from standard input")
    parser.add_argument("--known", nargs="*", default=[], help="system prompts that need not be printed again")
    options = parser.parse_args()
    if options.reply:
        take_replies(options.folder, sys.stdin.buffer.read().decode().split("\n"))
    requests = next_requests(options.folder)
    show(requests, set(options.known))
    if not requests:
        print("DONE: no run is waiting.")


if __name__ == "__main__":
    main()
