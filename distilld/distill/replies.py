"""Reading what a model wrote."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from distilld.core.entry import CATEGORIES, MAX_TITLE_CHARS, tidy_list
from distilld.core.text import one_line, printable

MAX_REPLY_CHARS = 1 << 20
MAX_ANSWER_CHARS = 16_000
MAX_MEMORIES = 100
_MAX_OBJECTS_TRIED = 64


class Unusable(Exception):
    """The model answered, but not with anything that can be used. This is never "nothing to keep"."""


def _text(value: object) -> str:
    return printable(value).strip() if isinstance(value, str) else ""


def _strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else re.split("[,，]", _text(value))
    return [item for item in items if isinstance(item, str)]


def _number(value: object) -> int | None:
    return int(value) if isinstance(value, int | str) and re.fullmatch("[0-9]{1,6}", str(value)) else None


def _category(value: object) -> str:
    return name if (name := _text(value).lower()) in CATEGORIES and name != "topic" else "fact"


def _worded(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("holds no word")
    return text


# A flaw in an optional field costs that field, not the memory.
Text = Annotated[str, BeforeValidator(_text)]
Strings = Annotated[list[str], BeforeValidator(_strings), AfterValidator(lambda items: list(tidy_list(items)))]


class Note(BaseModel):
    title: Annotated[Text, AfterValidator(_worded), AfterValidator(lambda title: one_line(title, MAX_TITLE_CHARS))]
    answer: Annotated[Text, Field(max_length=MAX_ANSWER_CHARS), AfterValidator(_worded)]
    sources: Strings = []
    keywords: Strings = []


class Proposal(Note):
    merge_with: Text = ""
    scope: Text = "project"
    quote: Text = ""
    category: Annotated[str, BeforeValidator(_category)] = "fact"
    turn: Annotated[int | None, BeforeValidator(_number)] = None


def parse_distilled(reply: str) -> list[Proposal]:
    items = _last_object(reply, "memories")["memories"]
    if not isinstance(items, list):
        raise Unusable("`memories` is not a list")
    if len(items) > MAX_MEMORIES:
        raise Unusable(f"the reply lists more than {MAX_MEMORIES} memories")
    proposals = []
    for item in items:
        with suppress(ValidationError):
            proposals.append(Proposal.model_validate(item))
    if items and not proposals:
        raise Unusable("no listed memory has a title and an answer")
    return proposals


def keeps_nothing(reply: str) -> bool:
    try:
        return not parse_distilled(reply)
    except Unusable:
        return False


def parse_fused(reply: str) -> Note | None:
    """None if the topics differ."""
    found = _last_object(reply, "answer", "same_topic")
    if found.get("same_topic") in (False, "false"):
        return None
    try:
        return Note.model_validate(found)
    except ValidationError:
        raise Unusable("the fused memory lacks a title or an answer") from None


def _last_object(reply: str, *keys: str) -> dict[str, Any]:
    """Models put fences, prose and thinking around their JSON, and drafts before it."""
    if len(reply) > MAX_REPLY_CHARS:
        raise Unusable(f"the reply has more than {MAX_REPLY_CHARS:,} characters")
    if reply.lstrip().startswith("<think>"):
        reply = reply.partition("</think>")[2]
    decoder, opening = json.JSONDecoder(strict=False), re.compile(r'\{\s*+"')
    best, position = None, 0
    for _ in range(_MAX_OBJECTS_TRIED):
        if not (start := opening.search(reply, position)):
            break
        try:
            value, position = decoder.raw_decode(reply, start.start())
        except (ValueError, RecursionError) as error:
            # Past the fault, so that an object inside a broken one is not taken for the reply.
            position = max(start.end(), getattr(error, "pos", len(reply)))
            if any(f'"{key}"' in reply[start.start() : position] for key in keys):
                best = None
            continue
        if any(key in value for key in keys):
            best = value
    if best is None:
        raise Unusable(
            f"the reply holds no whole JSON object with `{keys[0]}`" if reply.strip() else "the reply is empty"
        )
    return dict(best)
