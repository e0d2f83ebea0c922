"""Where a turn is sent: the route that the settings name, or else its session's own."""

from distilld.app import App
from distilld.config.settings import BUILTIN
from distilld.core.route import Endpoint
from distilld.dsh.routes import NoRoute


def endpoint_for(app: App, provider: str, model: str) -> Endpoint | None:
    """None means the built-in extractor. Raises `NoRoute`."""
    settings = app.settings
    if settings.model == BUILTIN:
        return None
    if settings.base_url:
        return Endpoint("custom", settings.model, settings.base_url, settings.api_key)
    route = app.routes.resolve(settings.provider or provider, settings.model or model)
    if not isinstance(route, Endpoint):
        raise NoRoute(route.provider, route.why)
    return route
