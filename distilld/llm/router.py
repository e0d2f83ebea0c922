"""Where a turn is sent: the route that the settings name, or else its session's own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from distilld.config.settings import BUILTIN, Settings
from distilld.core.errors import Refused
from distilld.core.route import Endpoint, ThroughDsh
from distilld.dsh.mailbox import Mailbox
from distilld.dsh.routes import DEEPSEEK, DEEPSEEK_MODEL, NoRoute, Routes
from distilld.llm import network

RELAYED_URL = "dsh"
_ANY_MODEL = "the session's model"


@dataclass(frozen=True)
class RouteStatus:
    provider: str
    model: str
    base_url: str = ""
    # What is wrong, then a semicolon and the fix.
    problem: str = ""
    via: Literal["direct", "dsh", "builtin", ""] = ""
    # What holds turns up for now, though nothing is wrong.
    note: str = ""

    @property
    def line(self) -> str:
        match self.via:
            case "builtin":
                return "by the built-in extractor, which sends nothing"
            case "direct":
                return f"{self.provider} directly, at {self.base_url}"
            case "dsh":
                return f"{self.provider} through DSH ({self.note or 'while it runs'})"
        return self.problem


class Router:
    def __init__(self, settings: Callable[[], Settings], routes: Routes, mailbox: Mailbox) -> None:
        self._settings = settings
        self._routes = routes
        self._mailbox = mailbox

    def route(self, provider: str, model: str) -> Endpoint | ThroughDsh | None:
        """None means the built-in extractor. Raises `NoRoute`."""
        settings = self._settings()
        if settings.model == BUILTIN:
            return None
        if settings.base_url:
            return self._checked(Endpoint("custom", settings.model, settings.base_url, settings.api_key))
        route = self._routes.resolve(settings.provider or provider, settings.model or model)
        if route.provider == DEEPSEEK and self._mailbox.dsh_has_a_gateway() and not self._routes.has_deepseek_url():
            return ThroughDsh(DEEPSEEK, route.model, "only DSH's shell has DEEPSEEK_BASE_URL", needs_users_dsh=True)
        return self._checked(route) if isinstance(route, Endpoint) else route

    def describe(self, used: Iterable[tuple[str, str]] = ()) -> list[RouteStatus]:
        """Where these providers and models lead, as this process sees it; without any, DSH's providers."""
        pairs = list(used) or [(provider, _ANY_MODEL) for provider, _ in self._likely()]
        return list(dict.fromkeys(self._status(provider, model) for provider, model in pairs))

    def summary(self, used: Iterable[tuple[str, str]] = ()) -> str:
        """For `install`, where it is no news that DSH is not running the bridge yet."""
        lines = dict.fromkeys(replace(status, note="").line for status in self.describe(used))
        return f"Turns are distilled: {'; '.join(lines)}."

    def likeliest(self) -> tuple[str, str]:
        """The first route that `describe` gives before any turn. The model is empty if nothing names one."""
        provider, model = self._likely()[0]
        return provider, self._settings().model or model

    def _likely(self) -> list[tuple[str, str]]:
        try:
            return self._routes.likely()
        except (Refused, OSError):
            # Resolving this one names the file that cannot be read.
            return [(DEEPSEEK, DEEPSEEK_MODEL)]

    def _checked(self, endpoint: Endpoint) -> Endpoint:
        try:
            network.check(endpoint)
            proxy = network.proxy_for(endpoint.base_url, self._routes.configuration.proxy_variables())
        except (Refused, OSError) as error:
            raise NoRoute(endpoint.provider, str(error)) from None
        return replace(endpoint, proxy=proxy)

    def _status(self, provider: str, model: str) -> RouteStatus:
        try:
            route = self.route(provider, model)
        except NoRoute as error:
            return RouteStatus(self._settings().provider or provider, model, problem=str(error))
        if route is None:
            return RouteStatus(BUILTIN, BUILTIN, via="builtin")
        absence = self._mailbox.absence(route.provider)
        if isinstance(route, Endpoint) and (absence or not route.unconfirmed):
            return RouteStatus(route.provider, route.model, route.public_url, via="direct")
        return RouteStatus(route.provider, route.model, RELAYED_URL, via="dsh", note=absence)
