"""Long-term memory for DeepSeek Harness agents."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from distilld.api import Dispute, Entry, Memory, NotFound, Outcome, PastTurn, Refused, SessionHit

__all__ = ["Dispute", "Entry", "Memory", "NotFound", "Outcome", "PastTurn", "Refused", "SessionHit"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that the command line does not pay for asyncio.
    if name not in __all__:
        raise AttributeError(name)
    from distilld import api

    return getattr(api, name)
