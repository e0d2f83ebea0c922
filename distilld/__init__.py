"""Long-term memory for DeepSeek Harness agents."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from distilld.api import Entry, Memory, NotFound, Outcome, Refused

__all__ = ["Entry", "Memory", "NotFound", "Outcome", "Refused"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that the command line does not pay for asyncio.
    if name not in __all__:
        raise AttributeError(name)
    from distilld import api

    return getattr(api, name)
