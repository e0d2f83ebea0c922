"""Reading the fields of DSH's records, which vary by log format and are not trusted to have any shape."""

import json
from contextlib import suppress
from typing import Any

from distilld.core.turn import ToolCall

Json = dict[str, Any]
QUESTION_TOOL = "ask_user_question"
_SUBJECT_KEYS = ("command", "file_path", "path", "title", "topic", "pattern", "query", "url", "description", "name")


def loads(text: bytes | str) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return {}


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


def tool_call(data: Json) -> ToolCall:
    name = string(data.get("name"))
    arguments = part(data, "arguments") or loads(string(data.get("arguments")))
    subject = questions(arguments) or next((string(arguments[key]) for key in _SUBJECT_KEYS if key in arguments), "")
    if name.endswith(("memory_save", "memory_write_topic")):
        subject = f"{subject}: {string(arguments.get('content'))}"
    path = arguments.get("file_path") or arguments.get("path") or arguments.get("workdir")
    return ToolCall(name, subject, string(path), command=string(arguments.get("command")))


def tool_result(data: Json) -> tuple[str, str, bool]:
    """The call's id, its text, and whether it failed."""
    message = part(data, "message") or data
    result = message if "toolCallId" in message else next(iter(parts(message.get("content"))), {})
    return string(result.get("toolCallId")), text_of(result.get("content")), result.get("isError") is True
