"""Distilling and fusing with a language model."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import tenacity

from distilld.config.layers import Config
from distilld.core.entry import Entry, tidy_list
from distilld.core.text import estimate_tokens
from distilld.distill import prompts
from distilld.distill.distiller import TooMuch
from distilld.distill.excerpt import Excerpt
from distilld.distill.replies import MAX_REPLY_CHARS, Note, Proposal, Unusable, parse_distilled, parse_fused
from distilld.events.log import EventLog
from distilld.events.models import Usage
from distilld.llm.budget import Budget, MaybeBilled
from distilld.llm.client import Client, Rejected, Reply, TooLong
from distilld.privacy.redact import Redactor
from distilld.store.writer import Cause

_SMALL_TURN_CHARS = 3000
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
N = TypeVar("N", bound=Note)


class _BadReply(Unusable):
    """Worth one more try."""


@dataclass
class ModelDistiller:
    client: Client
    config: Config
    budget: Budget
    redactor: Redactor
    events: EventLog
    spend: Callable[[Usage], None]

    def check(self) -> None:
        """Raise `Unavailable` if no call can be made now."""
        self.budget.check()
        self.client.check()

    async def distill(self, pack: Sequence[Excerpt], kept: Sequence[Entry], cause: Cause) -> list[Proposal]:
        try:
            return await self._propose(prompts.distill_request(pack, kept), cause, len(pack))
        except TooLong as error:
            if len(pack) > 1:
                raise TooMuch from error
        limit = min(_SMALL_TURN_CHARS, max(_SMALL_TURN_CHARS // 2, pack[0].chars // 2))
        smaller = prompts.distill_request(pack, [], limit=limit)
        try:
            return await self._propose(smaller, cause, 1)
        except TooLong as error:
            raise Unusable(str(error)) from None

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(_BadReply), stop=tenacity.stop_after_attempt(2), reraise=True
    )
    async def _propose(self, request: str, cause: Cause, turns: int) -> list[Proposal]:
        try:
            reply = await self._call("distill", prompts.DISTILL, request, cause)
        except Rejected as error:
            raise Unusable(str(error)) from None
        try:
            return [self._masked(proposal) for proposal in parse_distilled(reply.text)]
        except Unusable as error:
            if reply.finish_reason != "length":
                raise _BadReply(str(error)) from None
            if turns > 1:
                raise TooMuch from None
            raise _BadReply("the reply was cut off; raise max_tokens") from None

    async def fuse(self, older: Entry, newer: Entry, cause: Cause) -> Note | None:
        request = prompts.fuse_request(older, newer)
        try:
            if len(request) + len(prompts.FUSE) > prompts.MAX_REQUEST_CHARS:
                raise TooLong("the two entries are too long to fuse")
            reply = await self._call("fuse", prompts.FUSE, request, cause, older.slug or newer.slug)
        except (TooLong, Rejected):
            # The model never saw them, so neither may replace the other.
            return None
        note = parse_fused(reply.text)
        return note and self._masked(note)

    async def _call(self, purpose: str, system: str, request: str, cause: Cause, slug: str | None = None) -> Reply:
        settings, endpoint = self.config.settings, self.client.endpoint
        request = self.redactor.mask_known(request)
        sent = estimate_tokens(system + request)
        async with self.budget.reserve(sent + settings.max_tokens):
            try:
                reply = await self.client.complete(
                    purpose, system, request, settings.max_tokens, settings.timeout_seconds
                )
            except MaybeBilled:
                self.spend(Usage(prompt_tokens=sent, completion_tokens=0, cached_tokens=0, estimated=True))
                raise
            self.spend(reply.usage)
        self.events.append(
            "memory/distill-call",
            {
                "purpose": purpose,
                "route": {"provider": endpoint.provider, "model": endpoint.model, "base_url": endpoint.public_url},
                "max_tokens": settings.max_tokens,
                "output": self._masked_output(reply.text)[:MAX_REPLY_CHARS],
                "finish_reason": reply.finish_reason,
                "usage": reply.usage.model_dump(),
                "slug": slug,
                "session": cause.session,
                "turn": cause.turn,
                "turn_ids": list(cause.turn_ids),
            },
            durable=False,
        )
        if not reply.saw_whole_request:
            raise TooLong("Ollama cut the request to fit its context; raise OLLAMA_CONTEXT_LENGTH")
        return reply

    def _masked(self, note: N) -> N:
        """Masks the fields together, as a keyword may repeat a secret that only the answer gives away."""
        texts = [note.title, note.answer, getattr(note, "quote", ""), "\n".join(note.keywords), "\n".join(note.sources)]
        title, answer, quote, *lists = self.redactor.mask_together(texts)
        keywords, sources = (list(tidy_list(text.split("\n"))) for text in lists)
        masked = {"title": title, "answer": answer, "keywords": keywords, "sources": sources, "quote": quote}
        return note.model_copy(update={key: masked[key] for key in masked.keys() & type(note).model_fields.keys()})

    def _masked_output(self, output: str) -> str:
        """JSON's escapes can hide a secret from the patterns, so they are also run on the strings as decoded."""
        strings = []
        for literal in _STRING.findall(output[:MAX_REPLY_CHARS]):
            with suppress(ValueError):
                strings.append(json.loads(literal, strict=False))
        return self.redactor.mask_together([output, *strings])[0]
