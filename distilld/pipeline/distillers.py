"""The distiller for each route, and the budget that they share."""

import asyncio

from distilld.config.layers import Config
from distilld.core import clock
from distilld.distill.builtin import BuiltinDistiller
from distilld.distill.calls import Caller
from distilld.distill.distiller import Distiller
from distilld.distill.model import ModelDistiller
from distilld.events.models import Usage
from distilld.llm.budget import Budget
from distilld.llm.clients import Clients
from distilld.pipeline.journal import Journal
from distilld.privacy.redact import Redactor
from distilld.store.store import Store

_DAY_SPENT = "today's budget of {limit:,} tokens is spent; wait for tomorrow or raise daily_token_budget"
_REPLAY_SPENT = "the replay's budget of {limit:,} tokens is spent; replay again, or raise --budget"


class ReplayAccount:
    """A replay has a budget of its own, and the daily one neither limits nor counts it."""

    def __init__(self, journal: Journal, limit: int) -> None:
        self.source = "replay"
        self.calls = 0
        self.tokens = 0
        self.budget = Budget(lambda: limit, lambda: self.tokens, _REPLAY_SPENT)
        self._journal = journal

    async def refresh(self) -> None:
        """No other process spends from it."""

    async def charge(self, usage: Usage) -> None:
        self.calls += 1
        self.tokens += usage.prompt_tokens + usage.completion_tokens
        await asyncio.to_thread(self._journal.spend, "replay", usage, clock.now())


class DailyAccount:
    """The day's spending is held in memory between calls, as the budget is checked on the event loop."""

    def __init__(self, journal: Journal, config: Config) -> None:
        self.source = "live"
        self.calls = 0
        self.tokens = 0
        self.budget = Budget(lambda: config.settings.daily_token_budget, self._spent_today, _DAY_SPENT)
        self._journal = journal
        self._spent = journal.spent_today()
        # Else a slow reading could overwrite a later one.
        self._reading = asyncio.Lock()

    async def refresh(self) -> None:
        async with self._reading:
            self._spent = await asyncio.to_thread(self._journal.spent_today)

    async def charge(self, usage: Usage) -> None:
        self.calls += 1
        self.tokens += usage.prompt_tokens + usage.completion_tokens
        await asyncio.to_thread(self._journal.spend, "live", usage, clock.now())
        await self.refresh()

    def _spent_today(self) -> int:
        return int(self._spent["budgeted"]) if self._spent["day"] == clock.day(clock.now()) else 0


class Distillers:
    def __init__(
        self,
        clients: Clients,
        account: DailyAccount | ReplayAccount,
        config: Config,
        redactor: Redactor,
        store: Store,
    ) -> None:
        self._clients = clients
        self._account = account
        self._config = config
        self._redactor = redactor
        self._store = store

    @property
    def calls(self) -> int:
        return self._account.calls

    @property
    def tokens(self) -> int:
        return self._account.tokens

    def ready(self, provider: str, model: str) -> Distiller:
        """Raises `Unavailable` if no call can be made on this route now."""
        client = self._clients.for_turn(provider, model)
        if client is None:
            return BuiltinDistiller()
        self._account.budget.check()
        caller = Caller(client, self._config, self._account, self._redactor, self._store)
        return ModelDistiller(caller, self._redactor)

    async def close(self) -> None:
        await self._clients.close()
