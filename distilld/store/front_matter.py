"""Front matter, read key by key: people write `title: a: b` and `title: Fix #12`, which YAML refuses or cuts."""

import json
import re
from collections.abc import Collection
from contextlib import suppress

from distilld.core.errors import Refused
from distilld.core.text import one_line

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"""[ \t]{0,1}["']?(\w[\w -]{0,60}?)["']?[ \t]*[:：](?!//)(.*)""")
_COMMENT = re.compile(r"\s#.*")
_YAML_STARTS = tuple("\"'[{|>&\n")
_PROSE_KEYS = ("title", "name", "description")


class Fields:
    """`extra` is every line that is not under one of `own_keys`, word for word."""

    def __init__(self, text: str, name: object, own_keys: Collection[str] = ()) -> None:
        self._name = name
        self._values: dict[str, list[str]] = {}
        self.extra = ""
        self.body = text
        found = _FRONT_MATTER.match(text)
        if found is None:
            return
        lines = found[1].split("\n")[:-1]
        first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
        # Otherwise these are two horizontal rules with text between them.
        if not first or _KEY.match(first):
            self.body = text[found.end() :]
            self._split(lines, own_keys)

    def _split(self, lines: list[str], own_keys: Collection[str]) -> None:
        key = ""
        for line in lines:
            starts = _KEY.match(line)
            is_comment = line.startswith("#")
            if starts:
                key = starts[1].lower()
                if key in self._values and key in own_keys:
                    raise Refused(f"{self._name}: its front matter gives {key} twice")
                self._values[key] = [starts[2]]
            elif key and not is_comment:
                self._values[key].append(line)
            if line.strip() and (is_comment or key not in own_keys):
                self.extra += line + "\n"

    def text(self, key: str) -> str:
        value = self._value(key)
        return value.strip() if isinstance(value, str) else ""

    def flag(self, key: str) -> bool:
        return self.text(key).lower() in ("true", "yes")

    def items(self, key: str) -> tuple[str, ...]:
        items = self._value(key) or []
        if not isinstance(items, list):
            items = re.split("[,，;、]", self.text(key).strip("[]"))
        return tuple(one_line(item) for item in items if isinstance(item, str) and item.strip())

    def nested(self, key: str, inner_key: str) -> str:
        value = self._value(key)
        return str(value.get(inner_key, "")) if isinstance(value, dict) else ""

    def _value(self, key: str) -> object:
        if key not in self._values:
            return ""
        raw = "\n".join(self._values[key]).lstrip(" \t").rstrip()
        if raw in ("", "null", "~"):
            return ""
        parsed = self._parsed(raw) if raw.startswith(_YAML_STARTS) else None
        if key in _PROSE_KEYS:
            return parsed if isinstance(parsed, str) else raw
        return _COMMENT.sub("", raw) if parsed is None else parsed

    def _parsed(self, raw: str) -> object:
        """None if it is not YAML after all."""
        # What distilld writes is JSON, which reads many times faster.
        if raw.startswith(('"', '["')):
            with suppress(ValueError, RecursionError):
                value = json.loads(raw)
                if isinstance(value, str) or all(isinstance(item, str) for item in value):
                    return value
        from distilld.core import safe_yaml

        try:
            return safe_yaml.load(f"key: {raw}", self._name)["key"]
        except Refused as error:
            if "not valid YAML" not in str(error):
                raise
            return None
