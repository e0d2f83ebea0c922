"""Distilling and fusing with a language model."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import tenacity
from pydantic import BaseModel

from distilld.core.entry import Entry, tidy_list
from distilld.distill import prompts, requests
from distilld.distill.calls import Call, Caller
from distilld.distill.decisions import Ask
from distilld.distill.distiller import SplitPack
from distilld.distill.excerpt import Excerpt
from distilld.distill.json_objects import Unusable
from distilld.distill.replies import Note, Proposals, TooMany, parse_distilled, parse_fused, says_something
from distilld.llm.errors import Rejected, TooLong
from distilld.privacy.redact import Redactor
from distilld.store.writer import Cause

_SMALL_TURN_CHARS = 3000
_QUESTIONS = {"topic": prompts.FUSE, "value": prompts.REVISE, "retraction": prompts.MATCH_RETRACTION}
_TEXTS = ("title", "answer", "quote")
_LISTS = ("keywords", "sources", "replaces")

Part = TypeVar("Part", bound=BaseModel)


class _BadReply(Unusable):
    """Worth one more try."""


@dataclass
class ModelDistiller:
    caller: Caller
    redactor: Redactor

    async def distill(self, pack: Sequence[Excerpt], kept: Sequence[Entry], cause: Cause) -> Proposals:
        request = requests.distill_request(pack, kept)
        try:
            return await self._propose(Call("distill", prompts.DISTILL, request, cause, kept), len(pack))
        except (TooLong, Rejected) as error:
            if len(pack) > 1:
                raise SplitPack from error
            refusal = error

        for smaller in _smaller_requests(pack[0], kept, refusal, request):
            try:
                return await self._propose(Call("distill", prompts.DISTILL, smaller, cause, kept), 1)
            except (TooLong, Rejected) as error:
                refusal = error
        raise Unusable(str(refusal))

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(_BadReply), stop=tenacity.stop_after_attempt(2), reraise=True
    )
    async def _propose(self, call: Call, turns: int) -> Proposals:
        reply = await self.caller.complete(call)
        try:
            return await asyncio.to_thread(self._read_proposals, reply.text)
        except Unusable as error:
            is_cut_off = reply.finish_reason == "length"
            if turns > 1 and (is_cut_off or isinstance(error, TooMany)):
                raise SplitPack from None
            raise _BadReply("the reply was cut off; raise max_tokens" if is_cut_off else str(error)) from None

    async def fuse(self, question: Ask, cause: Cause) -> Note | None:
        """A pair that the model never saw counts as different, so that neither replaces the other."""
        system = _QUESTIONS[question.about]
        request = requests.fuse_request(question.older, question.newer, question.replaces)
        if len(system) + len(request) > requests.MAX_REQUEST_CHARS:
            return None
        try:
            reply = await self.caller.complete(Call("fuse", system, request, cause, (question.older, question.newer)))
        except (TooLong, Rejected):
            return None
        return await asyncio.to_thread(self._read_note, reply.text)

    def _read_proposals(self, reply: str) -> Proposals:
        proposals = parse_distilled(reply)
        memories = [memory for memory in map(self._masked, proposals.memories) if says_something(memory.answer)]
        return Proposals(memories, list(map(self._masked, proposals.retractions)))

    def _read_note(self, reply: str) -> Note | None:
        note = parse_fused(reply)
        return note and self._masked(note)

    def _masked(self, part: Part) -> Part:
        """Masks the fields together, as a keyword may repeat a secret that only the answer gives away."""
        texts = {name: value for name, value in part if name in _TEXTS}
        texts |= {name: "\n".join(value) for name, value in part if name in _LISTS}
        masked = dict(zip(texts, self.redactor.mask_together(list(texts.values())), strict=True))
        lists = {name: list(tidy_list(text.split("\n"))) for name, text in masked.items() if name in _LISTS}
        return part.model_copy(update=masked | lists)


def _smaller_requests(turn: Excerpt, kept: Sequence[Entry], refusal: Exception, refused: str) -> list[str]:
    """What else to try for one turn."""
    if isinstance(refusal, TooLong):
        limit = min(_SMALL_TURN_CHARS, max(_SMALL_TURN_CHARS // 2, turn.chars // 2))
        return [requests.distill_request([turn], [], with_earlier=False, limit=limit)]
    # What the provider objects to may be the turn before, or a kept note, which would then fail every turn.
    bare = [requests.distill_request([turn], entries, with_earlier=False) for entries in (kept, [])]
    return [request for request in dict.fromkeys(bare) if request != refused]
