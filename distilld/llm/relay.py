"""The transport that has a running DSH make the call, with DSH's own credentials."""

import asyncio
import time

from distilld.core.route import Route, ThroughDsh
from distilld.dsh.headless import Headless
from distilld.dsh.mailbox import Answer, Call, Failure, Mailbox, Question
from distilld.llm.errors import Interrupted, KeyRefused, Transient, Unavailable
from distilld.llm.refusals import failure_for
from distilld.llm.router import RELAYED_URL
from distilld.llm.transport import REASONING_ROOM, Reply, Request, usage_of

_FIRST_POLL_SECONDS = 0.01
_LONGEST_POLL_SECONDS = 0.1


class Relay:
    def __init__(self, route: ThroughDsh, mailbox: Mailbox, headless: Headless | None) -> None:
        self.name = f"{route.provider} through DSH"
        self._route = route
        self._mailbox = mailbox
        self._headless = headless
        self._seen_reasoning = False
        # When each DSH last had its credential refused. Another may have been started with a better one.
        self._refused_at: dict[str, float] = {}

    def is_ready(self) -> bool:
        return bool(self._mailbox.offering(self._route.provider))

    def can_be_opened(self) -> bool:
        can_start = self._headless is not None and not self._headless.problem(self._route.provider)
        return can_start or self.is_ready()

    def absence(self) -> str:
        """Why no DSH takes the call, and what comes next."""
        problem = self._headless and self._headless.problem(self._route.provider)
        if problem:
            return f"DSH is not running, and {problem}; run `distilld install`, start DSH and try again"
        return self._mailbox.absence(self._route.provider)

    def check(self) -> None:
        if not self.can_be_opened():
            raise self._absent()

    async def open(self) -> None:
        await asyncio.to_thread(self._mailbox.sweep)
        if self._headless:
            await self._headless.start(self._route.provider)

    async def send(self, request: Request) -> Reply:
        running = await asyncio.to_thread(self._mailbox.offering, self._route.provider)
        if not running:
            raise self._absent()
        dsh = min(running, key=lambda dsh: self._refused_at.get(dsh, 0))
        outcome = await self._exchange(dsh, request)
        if isinstance(outcome, Answer):
            return self._reply(outcome, request)
        failure = failure_for(outcome.status, outcome.message, outcome.message, outcome.retry_after)
        if isinstance(failure, KeyRefused):
            self._refused_at[dsh] = time.monotonic()
            failure = KeyRefused(outcome.message, attempts=len(running), after=0)
        raise failure

    async def close(self) -> None:
        """Each call clears up after itself."""

    def _question(self, request: Request) -> Question:
        with_reasoning = request.max_tokens + REASONING_ROOM
        # DSH does not know of every model that reasons.
        usual = with_reasoning if self._seen_reasoning else request.max_tokens
        return Question(self._route.provider, self._route.model, request.system, request.user, usual, with_reasoning)

    async def _exchange(self, dsh: str, request: Request) -> Answer | Failure:
        call = self._mailbox.new_call(dsh)
        posting = asyncio.ensure_future(asyncio.to_thread(call.post, self._question(request)))
        try:
            await asyncio.shield(posting)
            return await self._outcome(dsh, call)
        finally:
            # A thread cannot be cancelled, and must not leave the request behind after it was withdrawn.
            await asyncio.wait([posting])
            await asyncio.to_thread(call.withdraw)

    async def _outcome(self, dsh: str, call: Call) -> Answer | Failure:
        pause = _FIRST_POLL_SECONDS
        while True:
            await asyncio.sleep(pause)
            outcome = await asyncio.to_thread(self._look, dsh, call)
            if outcome:
                return outcome
            pause = min(pause * 1.3, _LONGEST_POLL_SECONDS)

    def _look(self, dsh: str, call: Call) -> Answer | Failure | None:
        # In this order, as DSH may answer and then quit.
        running = self._mailbox.is_running(dsh)
        outcome = call.outcome()
        if outcome or running:
            return outcome
        if call.was_taken():
            raise Interrupted("DSH stopped during the call", attempts=3, after=0)
        raise Transient("DSH stopped", attempts=3, after=0)

    def _reply(self, answer: Answer, request: Request) -> Reply:
        if answer.cut_off and answer.reasoned:
            self._seen_reasoning = True
        usage = usage_of(request, answer.text, answer.tokens_read, answer.tokens_written, answer.tokens_cached)
        route = Route(self._route.provider, self._route.model, RELAYED_URL)
        return Reply(answer.text, "length" if answer.cut_off else "stop", usage, route)

    def _absent(self) -> Unavailable:
        route = self._route
        return Unavailable(f"provider {route.provider} is called through DSH, as {route.why}. {self.absence()}")
