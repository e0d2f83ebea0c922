"""One finished turn, in distilld's terms."""

from collections.abc import Collection
from dataclasses import dataclass, field


@dataclass(slots=True)
class ToolCall:
    name: str
    subject: str
    path: str = ""
    error: str = ""


@dataclass(slots=True)
class Turn:
    id: str
    session: str
    number: int
    ended: int
    reason: str
    # Where it ended, and every other directory that it worked in.
    cwd: str
    visited: Collection[str]
    provider: str
    model: str
    human: list[str]
    answer: str
    tools: Collection[ToolCall] = ()
    # What the human confided in this session so far, which the agent may repeat.
    secrets: Collection[str] = ()
    # The turns just before, which stopped to ask what this one answers.
    context: list["Turn"] = field(default_factory=list)
