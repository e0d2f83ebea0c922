"""Showing and changing settings."""

import json
import re
from typing import Annotated

import typer

from distilld.core.errors import Refused
from distilld.fronts.cli.options import Json
from distilld.fronts.cli.output import say_json, table, warn

commands = typer.Typer()

_ASSIGNMENT = re.compile(r"(?s)([^=]*?)([+-]?=)(.*)")


@commands.command()
def config(
    words: Annotated[list[str] | None, typer.Argument(metavar="KEY | KEY=VALUE")] = None,
    unset: Annotated[list[str] | None, typer.Option(metavar="KEY", help="Restore a default. Repeatable.")] = None,
    as_json: Json = False,
) -> None:
    """Show each setting and its source, or change some. Changes apply at once.

    \b
    distilld config max_tokens 4000
    distilld config base_url=http://localhost:11434/v1 model=qwen3
    distilld config ignored_projects+=~/clients      (and -= takes it off the list)
    """
    from distilld.app import App

    service = App().settings_service
    asked, changes = _parse(words or [], unset or [])
    remarks = service.change(changes) if changes else service.remarks()
    shown = {key: row for key, row in service.describe().items() if key in asked or not asked}
    if as_json:
        say_json(shown)
    else:
        rows = ((key, json.dumps(row["value"], ensure_ascii=False), row["source"]) for key, row in shown.items())
        table(("Setting", "Value", "Source"), rows)
    for remark in remarks:
        if changes or remark.key in shown:
            warn(str(remark))


def _parse(words: list[str], unset: list[str]) -> tuple[set[str], dict[str, object]]:
    """The settings to show, and the changes to make."""
    from distilld.config.layers import canonical, meant_by

    if words[:1] in (["set"], ["get"]):
        words = words[1:]
    if len(words) == 2 and "=" not in words[0]:
        words = ["=".join(words)]
    if not unset and not any("=" in word for word in words):
        return set(map(canonical, words)), {}
    changes = _changes(words, unset)
    return {meant_by(key) or key for key in changes}, changes


def _changes(words: list[str], unset: list[str]) -> dict[str, object]:
    from distilld.config.editing import ListChange
    from distilld.config.layers import canonical

    changes: dict[str, object] = dict.fromkeys(unset)
    for word in words:
        assignment = _ASSIGNMENT.fullmatch(word)
        if assignment is None:
            raise Refused("write each change as KEY=VALUE, or as --unset KEY")
        key = canonical(assignment[1])
        sign = assignment[2]
        value = assignment[3]
        earlier = changes.get(key)
        so_far = earlier if isinstance(earlier, ListChange) else ListChange()
        match sign:
            case "+=":
                changes[key] = ListChange([*so_far.add, value], so_far.remove)
            case "-=":
                changes[key] = ListChange(so_far.add, [*so_far.remove, value])
            case _:
                changes[key] = value
    return changes
