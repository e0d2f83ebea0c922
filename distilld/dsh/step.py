"""What the bridge reports before a step of the agent, in distilld's terms, and the message that goes back."""

import re
import uuid
from dataclasses import dataclass, field

from distilld.dsh import records
from distilld.dsh.records import Json, parts, string

MARK_CHARS = 8
# A word of a command that looks like a file's name, as in `cat src/app.ts`.
_FILE_IN_COMMAND = re.compile(r"(?<![^\s\"'=])(?!-)[\w.@~:\\/-]{1,200}\.[A-Za-z]\w{0,7}(?![^\s\"';|)])")
_READ_COMMAND_CHARS = 500


@dataclass(frozen=True)
class Failure:
    """A tool call that failed. It is matched against memories, and never stored or sent."""

    command: str
    output: str
    # False for a command that may have hidden its exit code, as a pipe does.
    is_certain: bool = True


@dataclass(frozen=True)
class Message:
    """One of distilld's messages. The mark says which project and kind it is for."""

    mark: str
    text: str


@dataclass
class Step:
    cwd: str
    session: str = ""
    provider: str = ""
    prompt: str = ""
    # The prompts before this step, which say what the task is after a compaction or a move.
    earlier_prompts: str = ""
    # The first turn of a session that a person began.
    is_opening: bool = False
    # What the tool calls since the last step touched, and those that failed.
    paths: list[str] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    # What the model can still see: distilld's messages, oldest first, and the ids of its own turns.
    messages: list[Message] = field(default_factory=list)
    turns: set[str] = field(default_factory=set)
    # The names that distilld's tools have in this DSH.
    tool_names: dict[str, str] = field(default_factory=dict)


def read_step(report: Json) -> Step:
    step = Step(
        cwd=string(report.get("cwd")),
        session=string(report.get("session")),
        provider=string(report.get("provider")),
        prompt="\n".join(filter(None, map(records.human_text, parts(report.get("messages"))))),
        earlier_prompts="\n".join(map(string, report.get("prompts", ()))),
        is_opening=report.get("turn") == 1 and report.get("origin") != "subagent",
        messages=[_message(given) for given in parts(report.get("given"))],
        turns=set(map(string, report.get("turns", ()))),
        tool_names=records.part(report, "names"),
    )
    for call in parts(report.get("calls")):
        _note_call(step, call)
    return step


def hides_what_was_given(report: Json) -> bool:
    """A DSH that started before an upgrade has 0.1's bridge.mjs, which does not report the text of our messages."""
    return any("content" not in given for given in parts(report.get("given")))


def _message(given: Json) -> Message:
    return Message(string(given.get("id"))[:MARK_CHARS], records.text_of(given.get("content")))


def _note_call(step: Step, call: Json) -> None:
    if call.get("name") in step.tool_names.values():
        return
    command = string(call.get("command"))
    step.paths += filter(None, [string(call.get("path"))])
    step.paths += _FILE_IN_COMMAND.findall(command[:_READ_COMMAND_CHARS])
    if "output" in call:
        step.failures.append(Failure(command, string(call["output"]), is_certain=call.get("failed") is True))


def as_dsh_message(message: Message, log_format: int, summary: str) -> Json:
    """DSH logs this, and gives back its id and text for as long as the model can see it.

    Nothing else of distilld's may go in it: DSH cannot upgrade a log whose `source` has a key that it does not know.
    """
    source = {"kind": "plugin:distilld"}
    if log_format < 4:
        source = {"kind": "plugin", "plugin": "distilld", "form": "notice", "summary": summary}
    return {"id": message.mark + str(uuid.uuid4())[MARK_CHARS:], "text": message.text, "source": source}
