"""The distiller for each route, and the budget that they share."""

from typing import TYPE_CHECKING

from distilld.app import App
from distilld.core import clock
from distilld.core.route import Endpoint
from distilld.distill.builtin import BuiltinDistiller
from distilld.distill.distiller import Distiller
from distilld.dsh.routes import NoRoute
from distilld.events.models import Usage
from distilld.llm.budget import Budget, Unavailable
from distilld.llm.routing import endpoint_for
from distilld.pipeline.journal import Journal, Source

if TYPE_CHECKING:
    from distilld.distill.model import ModelDistiller


class Distillers:
    """With `own_budget`, a replay's, the daily budget neither limits nor counts what is spent."""

    def __init__(self, app: App, journal: Journal, own_budget: int | None = None) -> None:
        self.calls = self.tokens = 0
        self._app, self._journal = app, journal
        self._source: Source = "live" if own_budget is None else "replay"
        self._models: dict[Endpoint, ModelDistiller] = {}
        self._budget = (
            Budget(
                lambda: app.settings.daily_token_budget,
                lambda: journal.spent_today()["budgeted"],
                "today's budget of {limit:,} tokens is spent; wait for tomorrow or raise daily_token_budget",
            )
            if own_budget is None
            else Budget(
                lambda: own_budget,
                lambda: self.tokens,
                "the replay's budget of {limit:,} tokens is spent; replay again, or raise --budget",
            )
        )

    def ready(self, provider: str, model: str) -> Distiller:
        """Raises `Unavailable` if no call can be made on this route now."""
        try:
            endpoint = endpoint_for(self._app, provider, model)
        except NoRoute as error:
            raise Unavailable(str(error)) from None
        if endpoint is None:
            return BuiltinDistiller()
        if endpoint not in self._models:
            # Imported here, as `openai` takes longer to load than a whole run that needs no model.
            from distilld.distill.model import ModelDistiller
            from distilld.llm.client import Client

            app = self._app
            client = Client(endpoint, app.redactor.mask)
            self._models[endpoint] = ModelDistiller(
                client, app.config, self._budget, app.redactor, app.events, self._spend
            )
        self._models[endpoint].check()
        return self._models[endpoint]

    def _spend(self, usage: Usage) -> None:
        self.calls += 1
        self.tokens += usage.prompt_tokens + usage.completion_tokens
        self._journal.spend(self._source, usage, clock.now())

    async def close(self) -> None:
        for distiller in self._models.values():
            await distiller.client.close()
