"""The client for each route, made when a turn first needs it."""

import asyncio
from collections.abc import Callable

from distilld.core.errors import Refused
from distilld.core.route import Endpoint, ThroughDsh
from distilld.dsh.headless import Headless
from distilld.dsh.mailbox import Mailbox
from distilld.llm.client import Client
from distilld.llm.direct import Direct
from distilld.llm.errors import Rejected, TooLong, Unavailable
from distilld.llm.fallback import DirectOrRelay
from distilld.llm.relay import Relay
from distilld.llm.router import RELAYED_URL, Router
from distilld.llm.transport import Transport

PROBE_PROMPT = "This is a test of the connection. Reply with the JSON object that you are given."
_PROBE_TOKENS = 32
_PROBE_SECONDS = 60


class Clients:
    def __init__(self, router: Router, mailbox: Mailbox, mask: Callable[[str], str], headless: Headless | None) -> None:
        self._router = router
        self._mailbox = mailbox
        self._mask = mask
        self._headless = headless
        self._clients: dict[Endpoint | ThroughDsh, Client] = {}

    def for_turn(self, provider: str, model: str) -> Client | None:
        """None means the built-in extractor. Raises `Unavailable` if no call can be made on this route now."""
        try:
            route = self._router.route(provider, model)
        except Refused as error:
            raise Unavailable(str(error)) from None
        if route is None:
            return None
        if route not in self._clients:
            self._clients[route] = Client(self._transport(route), self._mask)
        self._clients[route].check()
        return self._clients[route]

    async def probe(self, provider: str = "", model: str = "") -> str:
        """Make one small real call, and say how it went. Raises `Unavailable` if it failed."""
        if not provider:
            provider, model = self._router.likeliest()
        if not model:
            return f"no call was made, as no turn has named a model of {provider} yet"
        client = self.for_turn(provider, model)
        if client is None:
            return "the built-in extractor makes no calls"
        try:
            reply = await client.complete("distill", PROBE_PROMPT, '{"memories": []}', _PROBE_TOKENS, _PROBE_SECONDS)
        except (TooLong, Rejected) as error:
            raise Unavailable(str(error)) from None
        route = reply.route
        where = "through DSH" if route.base_url == RELAYED_URL else f"at {route.base_url}"
        tokens = reply.usage.prompt_tokens + reply.usage.completion_tokens
        return f"{route.model} of {route.provider} answered {where}, for {tokens} tokens"

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()
        if self._headless:
            await self._headless.close()
        await asyncio.to_thread(self._mailbox.sweep)

    def _transport(self, route: Endpoint | ThroughDsh) -> Transport:
        if isinstance(route, ThroughDsh):
            return Relay(route, self._mailbox, None if route.needs_users_dsh else self._headless)
        if not route.known_to_dsh:
            return Direct(route)
        same_provider = ThroughDsh(route.provider, route.model, "its server turns direct calls away")
        relay = Relay(same_provider, self._mailbox, self._headless)
        return DirectOrRelay(Direct(route), relay, prefer_relay=route.unconfirmed)
