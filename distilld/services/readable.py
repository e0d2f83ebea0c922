"""A model's reply as lines for a person to read."""

import json
from typing import Any

from distilld.core.text import one_line

_DETAILS = {
    "quote": "your words",
    "merge_with": "same topic as",
    "scope": "scope",
    "category": "category",
    "until": "until",
}


def readable_reply(output: str) -> list[str]:
    """One that is not the expected JSON is shown as it came."""
    if not output:
        return ["(not kept)"]
    answer = output.rpartition("</think>")[2]
    try:
        reply, _ = json.JSONDecoder().raw_decode(answer, answer.index("{"))
        return _lines(reply) or ["Nothing to keep."]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return output.splitlines()


def _lines(reply: dict[str, Any]) -> list[str]:
    if reply.get("same_topic") is False:
        return ["Not the same topic."]
    notes = [reply] if "answer" in reply else reply["memories"]
    lines = [line for note in notes for line in _note_lines(note)]
    for retraction in reply.get("retract") or ():
        lines += [f"Retract {retraction['slug']}", f"  your words: {one_line(retraction['quote'])}"]
    return lines


def _note_lines(note: dict[str, Any]) -> list[str]:
    lines = [one_line(note["title"]), *(f"  {line}" for line in note["answer"].splitlines())]
    return lines + [f"  {label}: {one_line(str(note[key]))}" for key, label in _DETAILS.items() if note.get(key)]
