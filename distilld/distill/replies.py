"""Reading what a model wrote."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from distilld.core import terms
from distilld.core.entry import CATEGORIES, MAX_TITLE_CHARS, tidy_list
from distilld.core.text import one_line, printable
from distilld.distill.bounds import bounded_keywords
from distilld.distill.json_objects import Broken, Unusable, objects_in

MAX_ANSWER_CHARS = 16_000
MAX_MEMORIES = 100
# Acknowledgements and placeholders, as `terms.wording` spells them. A short value, such as `go` or `7`, is not one.
_EMPTY_WORDS = re.compile(
    "(?:ok|okay|yes|sure|done|noted|gotit|understood|thanks|thankyou|none|null|nothing|unknown|tbd|todo|redacted"
    "|好的|好|是的|收到|明白了|明白|知道了|已记住|记住了|已完成|完成|谢谢|暂无|没有|无){1,4}|no|na|answer|string"
)

Model = TypeVar("Model", bound=BaseModel)


class TooMany(Unusable):
    def __init__(self) -> None:
        super().__init__(f"the reply lists more than {MAX_MEMORIES} memories")


def says_something(text: str) -> bool:
    return not _EMPTY_WORDS.fullmatch(terms.wording(text))


def _text(value: object) -> str:
    return printable(value).strip() if isinstance(value, str) else ""


def _steps_as_text(value: object) -> object:
    """Asked for numbered steps, a model may answer with a list of them."""
    if isinstance(value, list) and all(isinstance(step, str) for step in value):
        return "\n".join(value)
    return value


def _strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else re.split("[,，]", _text(value))
    return [item for item in items if isinstance(item, str)]


def _values(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [str(item) for item in items if type(item) in (str, int, float)]


def _number(value: object) -> int | None:
    return int(str(value)) if re.fullmatch("[0-9]{1,6}", str(value)) else None


def _category(value: object) -> str:
    name = _text(value).lower()
    return name if name in CATEGORIES and name != "topic" else "fact"


def _day(value: object) -> str:
    try:
        return date.fromisoformat(_text(value)[:10]).isoformat()
    except ValueError:
        return ""


def _worded(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("holds no word")
    return text


def _title(text: str) -> str:
    return one_line(_worded(text), MAX_TITLE_CHARS)


def _tidy(items: list[str]) -> list[str]:
    return list(tidy_list(items))


# A flaw in an optional field costs that field, not the memory.
Text = Annotated[str, BeforeValidator(_text)]
Keywords = Annotated[list[str], BeforeValidator(_strings), AfterValidator(bounded_keywords)]
TurnNumber = Annotated[int | None, BeforeValidator(_number)]


class Note(BaseModel):
    title: Annotated[Text, AfterValidator(_title)]
    answer: Annotated[
        Text, Field(max_length=MAX_ANSWER_CHARS), AfterValidator(_worded), BeforeValidator(_steps_as_text)
    ]
    sources: Annotated[list[str], BeforeValidator(_strings), AfterValidator(_tidy)] = []
    keywords: Keywords = []
    until: Annotated[str, BeforeValidator(_day)] = ""


class Proposal(Note):
    merge_with: Text = ""
    scope: Text = "project"
    quote: Text = ""
    category: Annotated[str, BeforeValidator(_category)] = "fact"
    turn: TurnNumber = None
    replaces: Annotated[list[str], BeforeValidator(_values), AfterValidator(_tidy)] = []


class ProposedRetraction(BaseModel):
    """It has a slug, or else describes a note that the model was not shown."""

    slug: Text = ""
    title: Text = ""
    keywords: Keywords = []
    quote: Text = ""
    turn: TurnNumber = None


@dataclass
class Proposals:
    memories: list[Proposal] = field(default_factory=list)
    retractions: list[ProposedRetraction] = field(default_factory=list)


def parse_distilled(reply: str) -> Proposals:
    """Every object in the reply counts."""
    objects = _whole_objects(reply, "memories", "retract")
    memories: list[Proposal] = []
    retractions: list[ProposedRetraction] = []
    for found in objects:
        memories = _with_redrafts(memories, _memories_in(found))
        retractions += _retractions_in(found)
    if len(memories) + len(retractions) > MAX_MEMORIES:
        raise TooMany
    lists_something = any(found.get("memories") or found.get("retract") for found in objects)
    if lists_something and not memories and not retractions:
        raise Unusable("no listed memory has a title and an answer")
    return Proposals([memory for memory in memories if says_something(memory.answer)], retractions)


def keeps_nothing(reply: str) -> bool:
    try:
        return parse_distilled(reply) == Proposals()
    except Unusable:
        return False


def parse_fused(reply: str) -> Note | None:
    """None if the topics differ."""
    objects = _whole_objects(reply, "answer", "same_topic")
    final = [found for found in objects if "answer" in found or "same_topic" in found][-1]
    if final.get("same_topic") in (False, "false"):
        return None
    notes = _valid(Note, [final])
    if not notes or not says_something(notes[0].answer):
        raise Unusable("the fused memory lacks a title or an answer")
    return notes[0]


def _with_redrafts(earlier: list[Proposal], later: list[Proposal]) -> list[Proposal]:
    """Of a memory that both give, the later is taken for the final draft."""
    redrafted = {(memory.title, memory.turn) for memory in later}
    return [memory for memory in earlier if (memory.title, memory.turn) not in redrafted] + later


def _memories_in(found: dict[str, Any]) -> list[Proposal]:
    # An object without the list may be a memory that a misplaced bracket left outside it.
    items = found.get("memories", [found])
    if items is None and found.get("retract"):
        return []
    if not isinstance(items, list):
        raise Unusable("`memories` is not a list")
    if len(items) > MAX_MEMORIES:
        raise TooMany
    return _valid(Proposal, items)


def _retractions_in(found: dict[str, Any]) -> list[ProposedRetraction]:
    items = found.get("retract")
    valid = _valid(ProposedRetraction, items if isinstance(items, list) else [items])
    return [retraction for retraction in valid if retraction.slug or retraction.title]


def _valid(model: type[Model], items: Iterable[object]) -> list[Model]:
    valid = []
    for item in items:
        with suppress(ValidationError):
            valid.append(model.model_validate(item))
    return valid


def _whole_objects(reply: str, *keys: str) -> list[dict[str, Any]]:
    """Refuses a reply that has no object with one of `keys`, or of which a part would be lost."""
    if not reply.strip():
        raise Unusable("the reply is empty")
    objects = []
    is_answered = False
    for found in objects_in(reply):
        match found:
            case Broken(text) if re.search(r'"(?:title|answer|slug)"\s*:', text):
                raise Unusable("the reply holds a JSON object that is broken or cut off")
            case Broken(text) if any(f'"{key}"' in text for key in keys):
                # Prose may quote the format before the answer. After it, this is a piece that was cut off.
                is_answered = False
            case dict():
                objects.append(found)
                is_answered = is_answered or not found.keys().isdisjoint(keys)
    if not is_answered:
        raise Unusable(f"the reply holds no whole JSON object with `{keys[0]}`")
    return objects
