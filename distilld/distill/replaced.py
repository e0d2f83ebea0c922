"""The values that changes have ended, kept for the notes of older logs that are read afterwards.

Only a value's length and hash are kept, so that no text outlasts the purge of a note that held it.
"""

from collections import defaultdict
from collections.abc import Iterable

from distilld.core.entry import Entry
from distilld.core.text import short_hash
from distilld.distill.values import holds_any
from distilld.store.records import REPLACED, Records


def record(records: Records, changed: Entry, values: Iterable[str]) -> None:
    known = records.lines(REPLACED)
    lines = [
        {"uid": changed.uid, "said": changed.last_said, "length": len(value), "hash": _hash(value)} for value in values
    ]
    records.append(REPLACED, [line for line in lines if line not in known])


def held_by(entry: Entry, records: Records) -> dict[str, list[str]]:
    """The values in it that ended after it was said, by the uid of the entry that ended them."""
    later = [line for line in records.lines(REPLACED) if line["said"] > entry.last_said and line["uid"] != entry.uid]
    text = f"{entry.title}\n{entry.body}"
    pieces = {}
    for length in {line["length"] for line in later}:
        for start in range(len(text) - length + 1):
            piece = text[start : start + length]
            pieces[_hash(piece)] = piece
    held = defaultdict(list)
    for line in later:
        value = pieces.get(line["hash"])
        if value and holds_any(text, [value]):
            held[line["uid"]].append(value)
    return held


def _hash(value: str) -> str:
    return short_hash(value.casefold())
