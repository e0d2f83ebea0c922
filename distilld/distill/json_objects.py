"""Finding the JSON in a reply. Models put fences, prose and thinking around it, and sometimes write it in pieces."""

import json
import re
from dataclasses import dataclass
from typing import Any

MAX_REPLY_CHARS = 1 << 20
_MAX_OBJECTS = 128
_OPENING = re.compile(r'\{\s*+"')


class Unusable(Exception):
    """The model answered, but not with anything that can be used. This is never "nothing to keep"."""


@dataclass
class Broken:
    """An object that does not parse, up to its fault."""

    text: str


def objects_in(reply: str) -> list[dict[str, Any] | Broken]:
    """Every outermost object, in order."""
    if len(reply) > MAX_REPLY_CHARS:
        raise Unusable(f"the reply has more than {MAX_REPLY_CHARS:,} characters")
    reply = _without_thinking(reply)
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_joining_repeated_lists)
    found: list[dict[str, Any] | Broken] = []
    position = 0
    while opening := _OPENING.search(reply, position):
        if len(found) == _MAX_OBJECTS:
            raise Unusable(f"the reply holds more than {_MAX_OBJECTS} JSON objects")
        try:
            value, position = decoder.raw_decode(reply, opening.start())
        except (ValueError, RecursionError) as error:
            # Past the fault, so that an object inside a broken one is not taken for the reply.
            position = max(opening.end(), getattr(error, "pos", len(reply)))
            value = Broken(reply[opening.start() : position])
        found.append(value)
    return found


def _without_thinking(reply: str) -> str:
    # Some servers put the opening tag into the prompt, so that only the closing one comes back, on its own line.
    if reply.lstrip().startswith("<think>"):
        return reply.partition("</think>")[2]
    return reply.rpartition("\n</think>\n")[2]


def _joining_repeated_lists(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if isinstance(value, list) and isinstance(fields.get(key), list):
            fields[key].extend(value)
        else:
            fields[key] = value
    return fields
