"""One call to a model, by either transport: within the budget, counted, and logged with its secrets masked."""

import asyncio
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Literal, Protocol

from distilld.config.layers import Config
from distilld.core.entry import Entry
from distilld.core.text import estimate_tokens
from distilld.distill.json_objects import MAX_REPLY_CHARS
from distilld.events.models import Usage
from distilld.llm.budget import Budget
from distilld.llm.client import Client
from distilld.llm.errors import MaybeBilled
from distilld.llm.transport import Reply
from distilld.privacy.redact import Redactor
from distilld.store.store import Store
from distilld.store.writer import Cause

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


@dataclass(frozen=True)
class Call:
    purpose: Literal["distill", "fuse"]
    system: str
    request: str
    cause: Cause
    # The entries in the request. If one is purged, the reply is not logged.
    entries: Sequence[Entry] = ()


class Account(Protocol):
    """What calls are charged to."""

    source: str
    budget: Budget

    async def refresh(self) -> None:
        """Take in what other processes have spent."""

    async def charge(self, usage: Usage) -> None: ...


@dataclass
class Caller:
    client: Client
    config: Config
    account: Account
    redactor: Redactor
    store: Store

    async def complete(self, call: Call) -> Reply:
        """Raises `Unavailable`, `TooLong` or `Rejected`."""
        settings = self.config.settings
        request = await asyncio.to_thread(self.redactor.mask_known, call.request)
        sent = estimate_tokens(call.system + request)
        await self.account.refresh()
        async with self.account.budget.reserve(sent + settings.max_tokens):
            try:
                reply = await self.client.complete(
                    call.purpose, call.system, request, settings.max_tokens, settings.timeout_seconds
                )
            except MaybeBilled:
                await self.account.charge(
                    Usage(prompt_tokens=sent, completion_tokens=0, cached_tokens=0, estimated=True)
                )
                raise
            await self.account.charge(reply.usage)
        await asyncio.to_thread(self._log, call, reply, settings.max_tokens)
        if reply.fault:
            raise reply.fault
        return reply

    def _log(self, call: Call, reply: Reply, max_tokens: int) -> None:
        slugs = [entry.slug for entry in call.entries if entry.slug]
        uids = [entry.uid for entry in call.entries if entry.uid]
        event = {
            "purpose": call.purpose,
            "route": asdict(reply.route),
            "max_tokens": max_tokens,
            "output": self._masked(reply.text)[:MAX_REPLY_CHARS],
            "finish_reason": reply.finish_reason,
            "usage": reply.usage.model_dump(),
            "source": self.account.source,
            "slug": slugs[0] if call.purpose == "fuse" and slugs else None,
            "uids": uids,
            "session": call.cause.session,
            "turn": call.cause.turn,
            "turn_ids": list(call.cause.turn_ids),
        }
        # No purge can come between the check and the write.
        with self.store.purge_lock():
            purged = self.store.purged()
            if not purged.uids.isdisjoint(uids) or not purged.turns.isdisjoint(call.cause.turn_ids):
                event |= {"output": "", "slug": None}
            self.store.events.append("memory/distill-call", event, durable=False)

    def _masked(self, output: str) -> str:
        """JSON's escapes can hide a secret from the patterns, so they are also run on the strings as decoded."""
        strings = []
        for literal in _STRING.findall(output[:MAX_REPLY_CHARS]):
            with suppress(ValueError):
                strings.append(json.loads(literal, strict=False))
        return self.redactor.mask_together([output, *strings])[0]
