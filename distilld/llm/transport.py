"""What the two ways of reaching a model have in common."""

from dataclasses import dataclass
from typing import Protocol

from distilld.core.route import Route
from distilld.core.text import estimate_tokens
from distilld.events.models import Usage
from distilld.llm.errors import Rejected, TooLong

# Reasoning counts against the output cap, so a model that cannot do without it is allowed this much more.
REASONING_ROOM = 8000


@dataclass(frozen=True)
class Request:
    purpose: str
    system: str
    user: str
    max_tokens: int

    @property
    def estimated_tokens(self) -> int:
        return estimate_tokens(self.system + self.user)


@dataclass(frozen=True)
class Reply:
    text: str
    finish_reason: str | None
    usage: Usage
    route: Route
    # For a reply that is billed but of no use. The caller charges it, and then raises this.
    fault: TooLong | Rejected | None = None


class Transport(Protocol):
    @property
    def name(self) -> str:
        """Where calls go, for messages."""

    def check(self) -> None:
        """Raises `Unavailable` if there is no way to send anything now."""

    async def open(self) -> None:
        """Called before each attempt, for what is slow to start and so must not count against its time limit."""

    async def send(self, request: Request) -> Reply:
        """One attempt. Raises `Transient`, `TooLong`, `Rejected` or `Unavailable`."""

    async def close(self) -> None: ...


def usage_of(request: Request, text: str, read: int, written: int, cached: int) -> Usage:
    """Counts that the provider left out are estimated, or it would switch the budget off."""
    return Usage(
        prompt_tokens=read or request.estimated_tokens,
        completion_tokens=written or estimate_tokens(text),
        cached_tokens=cached,
        estimated=not read,
    )
