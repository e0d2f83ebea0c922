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
    cwd: str
    started_in: str
    provider: str
    model: str
    human: list[str]
    answer: str
    tools: Collection[ToolCall] = ()
    # The turns just before, which stopped to ask what this one answers.
    context: list["Turn"] = field(default_factory=list)
