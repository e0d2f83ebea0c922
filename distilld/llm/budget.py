"""A limit on tokens."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from distilld.llm.errors import Unavailable


class Budget:
    """Calls in flight count at their worst case, so the limit is passed by one call at most."""

    def __init__(self, limit: Callable[[], int], spent: Callable[[], int], reason: str) -> None:
        self._limit = limit
        self._spent = spent
        self._reason = reason
        self._reserved = 0
        self._released = asyncio.Event()

    def check(self) -> None:
        if self._spent() >= self._limit():
            raise Unavailable(self._reason.format(limit=self._limit()))

    @asynccontextmanager
    async def reserve(self, tokens: int) -> AsyncIterator[None]:
        self.check()
        while self._reserved and self._spent() + self._reserved >= self._limit():
            self._released.clear()
            await self._released.wait()
            self.check()
        self._reserved += tokens
        try:
            yield
        finally:
            self._reserved -= tokens
            self._released.set()
