"""One finished turn, in distilld's terms."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

SAVING_TOOLS = ("memory_save", "memory_write_topic")
_MAX_DELEGATING = 5
# After this many turns without a result, a request is let go.
_PATIENCE_TURNS = 30
MEMORY_TOOLS = (
    *SAVING_TOOLS,
    "memory_search",
    "memory_read",
    "memory_list",
    "memory_forget",
    "memory_delete_topic",
    "memory_search_sessions",
    "memory_read_session",
)


@dataclass(slots=True)
class ToolCall:
    name: str
    # What it was about, in a line: a command, a file, a query.
    subject: str
    # The file or directory that it names.
    path: str = ""
    error: str = ""
    # A shell's command line.
    command: str = ""
    # What looks like a path in its other arguments.
    mentions: Sequence[str] = ()

    @property
    def _own_name(self) -> str:
        """Without the `mcp__server__` that an MCP client puts first."""
        return self.name.rpartition("__")[2]

    @property
    def is_memory_tool(self) -> bool:
        """Whether it reads or writes what is remembered, which must not feed back into memory."""
        return self._own_name in MEMORY_TOOLS

    @property
    def is_save(self) -> bool:
        return self._own_name in SAVING_TOOLS


@dataclass(slots=True)
class Turn:
    id: str
    session: str
    number: int
    ended: int
    reason: str
    # Where it ended; and every other directory that it worked in.
    cwd: str
    visited: Collection[str]
    provider: str
    model: str
    human: list[str]
    answer: str
    tools: Collection[ToolCall] = ()
    # The secrets in the human's messages of this session so far, which the agent may repeat.
    secrets: Collection[str] = ()
    started: int = 0
    # Where its session began.
    session_cwd: str = ""
    # The ids of the subagents and goals that it started, and of the one whose result or round it is.
    delegated: Collection[str] = ()
    reports_on: str = ""
    # The objective, if the turn is one round of a goal.
    goal: str = ""
    # Earlier turns of its session that the reader was asked to hold, oldest first.
    before: Sequence["Turn"] = ()

    @property
    def is_completed(self) -> bool:
        return self.reason == "completed"

    @property
    def request(self) -> "Turn | None":
        """For a turn without a human, the one that started the work which it reports on."""
        if self.human:
            return None
        requests = [turn for turn in reversed(self.before) if turn.human]
        starter = next((turn for turn in requests if self.reports_on in turn.delegated), None)
        # A goal that was set by a command has no such turn.
        if starter or self.goal:
            return starter
        # The log does not link a background command to its result.
        return next((turn for turn in requests if turn.tools), None)

    def following(self, before: Sequence["Turn"]) -> "Turn":
        return replace(self, before=before)


def open_requests(turns: Sequence[Turn]) -> list[Turn]:
    """Those of a session's turns that may be a later one's `request`."""
    latest = turns[-1]

    def is_awaited(turn: Turn) -> bool:
        return latest.number - turn.number < _PATIENCE_TURNS or latest.reports_on in turn.delegated

    recent = [turn for turn in turns if turn.human and is_awaited(turn)]
    delegating = [turn for turn in recent if turn.delegated]
    with_tools = [turn for turn in recent if turn.tools]
    return delegating[-_MAX_DELEGATING:] + with_tools[-1:]
