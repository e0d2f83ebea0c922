"""Settings in layers: `config.toml`, then `DISTILLD_*`, then flags. The file is reloaded when it changes."""

import os
import re
import time
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from distilld.config.settings import Settings
from distilld.core import files
from distilld.core.errors import Refused
from distilld.privacy.redact import MASK, Redactor

_SPELLINGS = {name.replace("_", ""): name for name in Settings.model_fields}


def variable(key: str) -> str:
    return f"DISTILLD_{key.upper()}"


def canonical(key: str) -> str:
    """The setting meant by `max-tokens`, `Max_Tokens` or `maxTokens`."""
    if name := _SPELLINGS.get(re.sub("[-_]", "", key.lower())):
        return name
    import difflib

    close = difflib.get_close_matches(key.lower(), Settings.model_fields, 1, 0.5)
    hint = f"did you mean {close[0]}?" if close else "`distilld config` lists them"
    raise Refused(f"unknown setting {key!r}; {hint}")


class Config:
    def __init__(self, path: Path, flags: Mapping[str, object] | None = None) -> None:
        self.path = path
        self.sources: dict[str, str] = {}
        self.problem = ""
        self._flags = flags or {}
        self._stamp = 0
        self._good: Settings | None = None

    @property
    def settings(self) -> Settings:
        """The current values. After a bad edit: the last good ones, with `problem` set."""
        stamp = files.stamp(self.path)
        if self._good is None or stamp != self._stamp:
            try:
                text = self._text()
                if self._good and not text:
                    # An editor may be half-way through saving, and defaults would un-ignore every project.
                    time.sleep(0.1)
                    text = self._text()
                self._good, self.sources = self._parse(text)
                self.problem = ""
            except (Refused, OSError) as error:
                if self._good is None:
                    raise
                self.problem = str(error)
            self._stamp = stamp
        return self._good

    def describe(self) -> dict[str, dict[str, Any]]:
        """Each value and its source. A key is shown only as being there."""
        values = self.settings.model_dump()
        values |= {"api_key": values["api_key"] and MASK, "base_url": Redactor().mask(values["base_url"])}
        return {key: {"value": value, "source": self.sources.get(key, "default")} for key, value in values.items()}

    def set(self, changes: Mapping[str, object]) -> None:
        """Write values to the file, keeping its comments. None restores a default."""
        import tomlkit

        with files.locked(self.path.parent / "locks" / "config"):
            text = self._text()
            self._decode(text)
            document = tomlkit.parse(text)
            spelled = {_SPELLINGS.get(re.sub("[-_]", "", key.lower()), key): key for key in document}
            for chosen, rival in (("provider", "base_url"), ("base_url", "provider")):
                if changes.get(chosen):
                    changes = {rival: None, **changes}
            old_url = document.get(spelled.get("base_url", ""))
            if _host(changes.get("base_url", old_url)) != _host(old_url) and old_url:
                # A key belongs to the server that it was set for.
                changes = {"api_key": None, **changes}
            for key, value in changes.items():
                name = key if value is None and key in spelled else canonical(key)
                if value is None:
                    document.pop(spelled.get(name, name), None)
                else:
                    document[spelled.get(name, name)] = _typed(name, value)
            text = tomlkit.dumps(document)
            self._parse(text)
            files.write_atomic(self.path.resolve(), text)
            self._stamp = -1

    def _text(self) -> str:
        return files.read_text(self.path) if self.path.exists() else ""

    def _decode(self, text: str) -> dict[str, Any]:
        try:
            return tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise Refused(f"{self.path} is not valid TOML: {error}") from None

    def _parse(self, text: str) -> tuple[Settings, dict[str, str]]:
        values: dict[str, Any] = {}
        sources: dict[str, str] = {}
        for key, value in self._decode(text).items():
            found = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}\b""", text)
            where = f"{self.path}, line {text.count(chr(10), 0, found.start() if found else 0) + 1}"
            try:
                name = canonical(key)
            except Refused as error:
                raise Refused(f"{where}: {error}") from None
            if name in values:
                raise Refused(f"{where}: {name} is set twice")
            values[name], sources[name] = value, where
        above = {
            key: (os.environ[variable(key)], variable(key))
            for key in _SPELLINGS.values()
            if os.environ.get(variable(key))
        }
        above |= {key: (str(value), f"--{key}") for key, value in self._flags.items()}
        if "provider" in above or ("base_url" in above and values.get("base_url") not in (None, above["base_url"][0])):
            # The file's key belongs to the file's endpoint.
            values.pop("api_key", None)
            values.pop("base_url", None)
        if "base_url" in above:
            values.pop("provider", None)
        for key, (value, source) in above.items():
            values[key], sources[key] = value, source
        try:
            return Settings(**values), {key: sources[key] for key in values}
        except ValidationError as error:
            first = error.errors()[0]
            key = (
                str(first["loc"][0])
                if first["loc"]
                else next(k for k in ("provider", "base_url", "model") if values.get(k))
            )
            subject = f"{key}: " if first["loc"] else ""
            raise Refused(f"{sources[key]}: {subject}{_reason(error)}") from None


def _host(url: object) -> list[str]:
    return str(url).split("/")[:3]


def _reason(error: ValidationError) -> str:
    return error.errors()[0]["msg"].removeprefix("Value error, ")


def _typed(name: str, value: object) -> Any:
    """`value` as the setting's own type, so that the file holds `500` and not `"500"`."""
    from typing import Annotated

    from pydantic import TypeAdapter

    field = Settings.model_fields[name]
    kind: Any = Annotated[field.annotation, field]
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        raise Refused(f"{name}: {_reason(error)}") from None
