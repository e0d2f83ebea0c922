"""The settings form, generated from the settings model."""

from typing import Any

from pydantic import TypeAdapter

from distilld.config.editing import ListChange
from distilld.config.layers import BadSetting, canonical, variable
from distilld.config.settings import Settings
from distilld.fronts.web.site import Json, Site


def settings(site: Site) -> Json:
    service = site.app.settings_service
    config = site.app.config
    current = service.describe()
    remarks = service.remarks()

    def field(name: str) -> Json:
        source = current[name]["source"]
        return {
            "name": name,
            "value": current[name]["value"],
            "secret": not Settings.model_fields[name].repr,
            "variable": source if source == variable(name) else None,
            "is_default": source == "default",
            "remarks": [remark.text for remark in remarks if remark.key == name],
        }

    fields = [schema | field(name) for name, schema in Settings.model_json_schema()["properties"].items()]
    return {"fields": fields, "file": str(config.path), "problem": config.problem}


def configure(site: Site, changes: dict[str, Any]) -> Json:
    """`changes` holds only what the user changed. None restores a default."""
    service = site.app.settings_service
    changes = {canonical(name): _change(value) for name, value in changes.items()}
    locked = {name for name, row in service.describe().items() if row["source"] == variable(name)}
    for name in locked.intersection(changes):
        raise BadSetting(name, f"{variable(name)} is set, and overrides the file")
    # The form never shows that key, so its user may not know of it.
    if changes.get("base_url") and "api_key" in locked:
        raise BadSetting("base_url", "the key in DISTILLD_API_KEY would go to the new endpoint; unset it first")
    remarks = service.change(changes)
    return settings(site) | {"remarks": list(map(str, remarks))}


def _change(value: object) -> object:
    return TypeAdapter(ListChange).validate_python(value) if isinstance(value, dict) else value
