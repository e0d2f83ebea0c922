"""The settings form, generated from the settings model."""

from typing import Any

from distilld.config.layers import canonical, variable
from distilld.config.settings import Settings
from distilld.core.errors import Refused
from distilld.fronts.web.site import Json, Site
from distilld.privacy.redact import MASK


def settings(site: Site) -> Json:
    config = site.app.config
    current = config.describe()
    fields = [
        schema
        | {"name": name, "value": current[name]["value"], "secret": not Settings.model_fields[name].repr}
        | {"variable": variable(name) if current[name]["source"] == variable(name) else None}
        | {"is_default": current[name]["source"] == "default"}
        for name, schema in Settings.model_json_schema()["properties"].items()
    ]
    return {"fields": fields, "file": str(config.path), "problem": config.problem}


def configure(site: Site, changes: dict[str, Any]) -> Json:
    """`changes` holds only what the user changed. None restores a default."""
    config, before = site.app.config, site.app.settings
    changes = {canonical(name): value for name, value in changes.items()}
    for name, value in changes.items():
        if config.sources.get(name) == variable(name):
            raise Refused(f"{name} is set by {variable(name)}, which outranks the file")
        if MASK in str(value):
            raise Refused(f"{name}: {MASK} only stands for a secret; type the whole value")
    if changes.get("base_url") and config.sources.get("api_key") == variable("api_key"):
        raise Refused(f"base_url: the key in {variable('api_key')} would go to the new endpoint; unset it first")
    config.set(changes)
    dropped = "api_key" not in changes and bool(before.api_key) and not site.app.settings.api_key
    return settings(site) | {"key_dropped": dropped}
