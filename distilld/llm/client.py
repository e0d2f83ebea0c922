"""Chat completions at one endpoint, with retries and backing off."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

import openai
import tenacity

from distilld.core.route import Endpoint
from distilld.core.text import estimate_tokens, one_line
from distilld.dsh.records import Json, integer, loads, part, parts, string, text_of
from distilld.events.models import Usage
from distilld.llm.budget import MaybeBilled, Unavailable
from distilld.llm.dialect import Dialect, dropped_part_of

BACKOFF_SECONDS = 0.5
_LONGEST_PAUSE = 300.0
_LONGEST_INLINE_WAIT = 60.0
_TOO_LONG = re.compile(
    r"context[ _-]?(?:length|size|window)|too (?:long|many tokens)|maximum context|reduce the length", re.I
)


class TooLong(Exception):
    """The request does not fit the model's context."""


class Rejected(Exception):
    """The server refuses this request, and would again."""


class _Retry(Exception):
    def __init__(self, reason: str, attempts: int, after: float | None = None) -> None:
        super().__init__(reason)
        self.attempts, self.after = attempts, after


@dataclass
class Reply:
    text: str
    finish_reason: str | None
    usage: Usage
    saw_whole_request: bool


class Client:
    def __init__(self, endpoint: Endpoint, mask: Callable[[str], str]) -> None:
        self.endpoint = endpoint
        self._mask = mask
        self._dialect = Dialect(endpoint)
        self._api = openai.AsyncOpenAI(
            base_url=endpoint.base_url,
            api_key=endpoint.key or "none",
            max_retries=0,
            timeout=None,
            # A redirect would carry the turn to a host that the user never chose.
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False, timeout=None),
        )
        # What the library takes from OPENAI_* variables belongs to OpenAI, not to this endpoint.
        self._api.organization = self._api.project = None
        self._api._custom_headers = dict(endpoint.headers)
        self._failures = 0
        self._outage = ""
        self._down_until = self._paused_until = 0.0
        self._in_flight, self._window = 0, 64.0
        self._freed = asyncio.Event()

    async def close(self) -> None:
        await self._api.close()

    def check(self) -> None:
        if time.monotonic() < self._down_until:
            raise Unavailable(self._outage)

    async def complete(self, purpose: str, system: str, user: str, max_tokens: int, timeout: float) -> Reply:
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(_Retry), stop=_gives_up, wait=_wait, reraise=True
        )
        try:
            reply: Reply = await retrying(self._attempt, purpose, system, user, max_tokens, timeout)
        except _Retry as error:
            raise Unavailable(self._go_down(str(error), error.after or 0)) from None
        self._failures = 0
        self._window += 1 / self._window
        return reply

    def _go_down(self, reason: str, at_least: float = 0) -> str:
        """Keep every turn away from this endpoint for a while, and for longer each time."""
        if time.monotonic() >= self._down_until:
            self._failures += 1
            pause = min(_LONGEST_PAUSE, BACKOFF_SECONDS * 5 * 2 ** min(self._failures, 10))
            self._down_until = time.monotonic() + max(pause, at_least)
        self._outage = f"{self.endpoint.public_url}: {reason}"
        return self._outage

    @asynccontextmanager
    async def _slot(self) -> AsyncIterator[None]:
        """One probe at a time after a failure, and fewer calls at once after a 429."""
        while True:
            self.check()
            if (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            elif self._in_flight < (1 if self._failures else int(self._window)):
                break
            else:
                self._freed.clear()
                await self._freed.wait()
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1
            self._freed.set()

    async def _attempt(self, purpose: str, system: str, user: str, max_tokens: int, timeout: float) -> Reply:
        async with self._slot():
            fields = self._dialect.fields(max_tokens)
            messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
            try:
                async with asyncio.timeout(timeout):
                    # The untyped call: servers stray from OpenAI's reply schema, and its types take 20 MB to load.
                    body = await self._api.post(
                        "/chat/completions",
                        cast_to=bytes,
                        body={"model": self.endpoint.model, "messages": messages, **fields},
                        options={"headers": {"X-Distilld-Purpose": purpose}, "security": {"bearer_auth": True}},
                    )
            except TimeoutError:
                raise MaybeBilled(self._go_down(f"no answer in {timeout:g} s")) from None
            except openai.APIConnectionError as error:
                raise _Retry(self._reason(f"cannot connect ({error.__cause__ or error})"), 3) from None
            except openai.APIStatusError as error:
                raise self._refusal(error, fields) from None
        document = loads(body)
        if not parts(document.get("choices")):
            raise _Retry(self._reason(f"not a chat completion: {body[:2000].decode(errors='replace')}"), 1)
        return _reply(document, system + user)

    def _reason(self, text: str) -> str:
        return one_line(self._mask(text), 300)

    def _refusal(self, error: openai.APIStatusError, sent: Json) -> Exception:
        status, text = error.status_code, error.response.text[:4000]
        reason = self._reason(f"HTTP {status}: {string(part(error.body).get('message')) or text}")
        asked = error.response.headers.get("retry-after", "")
        after = float(asked) if re.fullmatch(r"\d{1,5}(\.\d+)?", asked) else None
        if status == 429:
            if time.monotonic() >= self._paused_until:
                self._window = max(1.0, min(self._window, self._in_flight) / 2)
            self._paused_until = time.monotonic() + min(
                BACKOFF_SECONDS if after is None else after, _LONGEST_INLINE_WAIT
            )
            return _Retry(reason, 6, after)
        if status == 413 or _TOO_LONG.search(text):
            return TooLong(reason)
        if status in (400, 422):
            return _Retry(reason, 6, 0) if self._dialect.adapt(sent, text) else Rejected(reason)
        return _Retry(reason, 3 if status >= 500 or status == 408 else 1, after)


def _failure(state: tenacity.RetryCallState) -> _Retry:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, _Retry)
    return error


def _gives_up(state: tenacity.RetryCallState) -> bool:
    return state.attempt_number >= _failure(state).attempts or (_failure(state).after or 0) > _LONGEST_INLINE_WAIT


def _wait(state: tenacity.RetryCallState) -> float:
    after = _failure(state).after
    return tenacity.wait_exponential_jitter(BACKOFF_SECONDS, jitter=BACKOFF_SECONDS)(state) if after is None else after


def _reply(document: Json, prompt: str) -> Reply:
    choice, usage = parts(document["choices"])[0], part(document, "usage")
    text = text_of(part(choice, "message").get("content"))
    cached = usage.get("prompt_cache_hit_tokens") or part(usage, "prompt_tokens_details").get("cached_tokens")
    # A server that reports no usage must not switch the budget off.
    tokens_read = integer(usage.get("prompt_tokens")) or estimate_tokens(prompt)
    return Reply(
        text,
        string(choice.get("finish_reason")) or None,
        Usage(
            prompt_tokens=tokens_read,
            completion_tokens=integer(usage.get("completion_tokens")) or estimate_tokens(text),
            cached_tokens=integer(cached),
            estimated=not integer(usage.get("prompt_tokens")),
        ),
        saw_whole_request=not dropped_part_of(prompt, document, tokens_read),
    )
