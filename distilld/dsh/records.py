"""Reading the fields of DSH's records, which vary by log format and are not trusted to have any shape."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from distilld.core.turn import ToolCall

Json = dict[str, Any]
QUESTION_TOOL = "ask_user_question"
_SUBJECT_KEYS = ("command", "file_path", "path", "title", "topic", "pattern", "query", "url", "description", "name")
_PATH_KEYS = ("file_path", "path", "workdir", "cwd", "cd")
# A call's `command`, and text that is written or shown rather than acted on.
_NOT_MENTIONS = ("command", "content", "old_string", "new_string", "description", "questions", "todos", "plan")
_NAMES_A_PATH = re.compile("(?i)path|file|dir|folder|source|destination")
# A patch names its files at the ends of lines, spaces and all.
_WORD = re.compile(r"""(?<=File: ).+|[^\s"'`,;()]+""")
_OBJECTIVE = re.compile(r'(?m)^Objective: (".*")$')


def loads(text: bytes | str) -> Json:
    """Empty unless the text is a JSON object."""
    try:
        value = from_json(text, cache_strings="keys")
    except (ValueError, TypeError):
        # DSH's text can hold half a surrogate pair, which only the slower, standard parser takes.
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}


def part(value: object, *keys: str) -> Json:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def parts(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: object) -> str:
    """Lone surrogates, which UTF-8 cannot hold, become question marks. NUL, which ends paths and SQL text, goes."""
    if not isinstance(value, str):
        return ""
    return (value if value.isascii() else value.encode(errors="replace").decode()).replace("\0", "")


def integer(value: object) -> int:
    return int(value) if isinstance(value, int | float) and 0 <= value < 1e14 else 0


def text_of(content: object) -> str:
    if isinstance(content, str):
        return string(content).strip()
    return "\n".join(string(block.get("text")) for block in parts(content) if block.get("type") == "text").strip()


def human_text(message: Json) -> str | None:
    """None unless a person wrote it: instructions, catalogues and recall arrive as user messages too."""
    kind = part(message, "source").get("kind")
    if kind == "user":
        return text_of(message.get("content"))
    if kind == "user-question-reply":
        text = text_of(message.get("content"))
        return choices(text) or text
    return None


def questions(arguments: Json) -> str:
    return " ".join(string(question.get("question")) for question in parts(arguments.get("questions")))


def choices(reply: str) -> str:
    """What the human picked or typed in answer to the question tool."""
    picked: list[object] = []
    for answer in parts(loads(reply).get("answers")):
        selected = answer.get("selected")
        picked += [*(selected if isinstance(selected, list) else []), answer.get("custom")]
    return "; ".join(filter(None, map(string, picked)))


def started_work(data: Json) -> list[str]:
    """The id of the subagent or goal that this event announces, if it does."""
    goal = part(data, "goal").get("id") if data.get("operation") == "create" else None
    work = string(data.get("childId") or goal)
    return [work] if work else []


def reported_work(message: Json) -> str:
    """The id of the subagent or goal that this message comes from."""
    source = part(message, "source")
    return string(source.get("senderSessionId") or source.get("goalId"))


def objective(message: Json) -> str:
    """What the goal is, if the message starts a round of one."""
    if part(message, "source").get("kind") != "goal":
        return ""
    text = text_of(message.get("content"))
    quoted = _OBJECTIVE.search(text)
    if not quoted:
        return text
    return string(loads(f'{{"objective": {quoted[1]}}}').get("objective")) or text


def tool_call(data: Json) -> ToolCall:
    name = string(data.get("name"))
    arguments = part(data, "arguments") or loads(string(data.get("arguments")))
    subject = questions(arguments) or _first_of(arguments, _SUBJECT_KEYS)
    call = ToolCall(name, subject, _first_of(arguments, _PATH_KEYS), command=string(arguments.get("command")))
    if call.is_save:
        call.subject = f"{subject}: {string(arguments.get('content'))}"
    call.mentions = list(_mentions({key: value for key, value in arguments.items() if key not in _NOT_MENTIONS}))
    return call


def _mentions(arguments: Json) -> Iterator[str]:
    """Any tool, an MCP server's too, may take paths under any name and at any depth."""
    pending = list(arguments.items())
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            pending += value.items()
        elif isinstance(value, list):
            pending += ((key, item) for item in value)
        elif _NAMES_A_PATH.search(key):
            yield string(value)
        else:
            yield from (word for word in _WORD.findall(string(value)) if "/" in word or "\\" in word)


def _first_of(arguments: Json, keys: tuple[str, ...]) -> str:
    return next((string(arguments[key]) for key in keys if arguments.get(key)), "")


def tool_result(data: Json) -> tuple[str, str, bool]:
    """The call's id, its text, and whether it failed."""
    message = part(data, "message") or data
    result = message if "toolCallId" in message else next(iter(parts(message.get("content"))), {})
    return string(result.get("toolCallId")), text_of(result.get("content")), result.get("isError") is True
