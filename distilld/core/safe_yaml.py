"""YAML with limits on nesting and on what aliases expand to."""

from typing import Any

import yaml

from distilld.core.errors import Refused

MAX_DEPTH = 32
MAX_NODES = 100_000
_TOO_DEEP = f"{{}}: YAML is nested deeper than {MAX_DEPTH} levels"


class _Loader(yaml.CBaseLoader):
    """Scalars stay strings, so `no` and `1.10` mean what they say."""


# DSH evaluates these as JavaScript; keeping the tag lets readers see that the value is unknown.
_Loader.add_constructor("tag:yaml.org,2002:js", lambda _, node: f"!!js {node.value}")


def load(text: str, name: object) -> Any:
    try:
        _check_limits(text, name)
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        if "nesting depth" in str(error):
            raise Refused(_TOO_DEEP.format(name)) from None
        # Not the parser's whole message: it quotes the line, which may hold a key.
        mark = getattr(error, "problem_mark", None)
        where = f", line {mark.line + 1}" if mark else ""
        raise Refused(f"{name}{where}: not valid YAML ({getattr(error, 'problem', 'bad character')})") from None


def _check_limits(text: str, name: object) -> None:
    nodes = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        nodes += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = nodes - start
        if len(opened) > MAX_DEPTH:
            raise Refused(_TOO_DEEP.format(name))
        if nodes > MAX_NODES:
            raise Refused(f"{name}: YAML expands to more than {MAX_NODES:,} nodes")
