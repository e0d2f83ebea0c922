"""Calls on one route, with the retries and backing off that every transport shares."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import tenacity

from distilld.core.text import one_line
from distilld.llm.errors import Interrupted, MaybeBilled, RateLimited, Rejected, TooLong, Transient, Unavailable
from distilld.llm.pacing import Pacing
from distilld.llm.transport import Reply, Request, Transport

BACKOFF_SECONDS = 0.5
_LONGEST_INLINE_WAIT = 60.0


class Client:
    def __init__(self, transport: Transport, mask: Callable[[str], str]) -> None:
        self._transport = transport
        self._mask = mask
        self._pacings: defaultdict[str, Pacing] = defaultdict(Pacing)

    @property
    def _pacing(self) -> Pacing:
        """An outage of direct calls does not hold back those that DSH takes over."""
        return self._pacings[self._transport.name]

    def check(self) -> None:
        """Raises `Unavailable` if no call can be made now."""
        self._transport.check()
        self._pacing.check()

    async def complete(self, purpose: str, system: str, user: str, max_tokens: int, timeout: float) -> Reply:
        """Raises `Unavailable`, `TooLong` or `Rejected`."""
        request = Request(purpose, system, user, max_tokens)
        interruptions: list[Interrupted] = []
        try:
            reply = await self._retry(request, timeout, interruptions)
        except (TooLong, Rejected) as error:
            raise type(error)(self._shown(error)) from None
        except Unavailable as error:
            if interruptions:
                raise MaybeBilled(str(error)) from None
            raise
        self._pacing.succeeded()
        return _charged_for(reply, len(interruptions) * request.estimated_tokens)

    async def close(self) -> None:
        await self._transport.close()

    async def _retry(self, request: Request, timeout: float, interruptions: list[Interrupted]) -> Reply:
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(Transient), stop=_gives_up, wait=_wait, reraise=True
        )
        try:
            return await retrying(self._attempt, request, timeout, interruptions)
        except Transient as error:
            outage = f"{self._transport.name}: {self._shown(error)}"
            self._pacing.go_down(outage, error.after or 0)
            raise Unavailable(outage) from None

    async def _attempt(self, request: Request, timeout: float, interruptions: list[Interrupted]) -> Reply:
        async with self._pacing.slot():
            try:
                return await self._send(request, timeout)
            except Interrupted as error:
                interruptions.append(error)
                raise
            except RateLimited as error:
                asked = BACKOFF_SECONDS if error.after is None else error.after
                self._pacing.slow_down(min(asked, _LONGEST_INLINE_WAIT))
                raise

    async def _send(self, request: Request, timeout: float) -> Reply:
        try:
            await self._transport.open()
            async with asyncio.timeout(timeout):
                return await self._transport.send(request)
        except TimeoutError:
            raise Interrupted(f"no answer in {timeout:g} s") from None
        except (Transient, TooLong, Rejected, Unavailable):
            raise
        except Exception as error:
            # A proxy, a certificate file or the disk can fail in ways of its own. None is the turn's fault.
            raise Transient(f"{type(error).__name__}: {error}") from None

    def _shown(self, error: Exception) -> str:
        """A provider's error can echo the key, or the request."""
        return one_line(self._mask(str(error)), 400)


def _charged_for(reply: Reply, lost_tokens: int) -> Reply:
    if not lost_tokens:
        return reply
    counts = {"prompt_tokens": reply.usage.prompt_tokens + lost_tokens, "estimated": True}
    return replace(reply, usage=reply.usage.model_copy(update=counts))


def _failure(state: tenacity.RetryCallState) -> Transient:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, Transient)
    return error


def _gives_up(state: tenacity.RetryCallState) -> bool:
    failure = _failure(state)
    return state.attempt_number >= failure.attempts or (failure.after or 0) > _LONGEST_INLINE_WAIT


def _wait(state: tenacity.RetryCallState) -> float:
    after = _failure(state).after
    if after is not None:
        return after
    return (tenacity.wait_exponential(BACKOFF_SECONDS) + tenacity.wait_random(0, BACKOFF_SECONDS))(state)
