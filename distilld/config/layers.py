"""Settings in layers: `config.toml`, then `DISTILLD_*`, then flags. The file is reloaded when it changes."""

import os
import re
import time
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from distilld.config.settings import Settings
from distilld.core import files
from distilld.core.errors import Refused

_SPELLINGS = {name.replace("_", ""): name for name in Settings.model_fields}
_PLAINER_REASONS = {
    "int_parsing": "write a whole number",
    "float_parsing": "write a number",
    "bool_parsing": "write true or false",
}


class BadSetting(Refused):
    """`reason` is about the setting `key`, and makes sense beside a form's field."""

    def __init__(self, key: str, reason: str, where: str = "") -> None:
        named = reason if re.search(rf"\b{key}\b", reason) else f"{key}: {reason}"
        super().__init__(f"{where}: {named}" if where else named)
        self.key = key
        self.reason = reason


class _Given(NamedTuple):
    value: Any
    source: str


def variable(key: str) -> str:
    return f"DISTILLD_{key.upper()}"


def meant_by(key: str) -> str | None:
    """The setting that `max-tokens`, `Max_Tokens` or `maxTokens` stands for."""
    return _SPELLINGS.get(re.sub("[-_]", "", key.lower()))


def canonical(key: str) -> str:
    name = meant_by(key)
    if name:
        return name
    import difflib

    close = difflib.get_close_matches(key.lower(), Settings.model_fields, 1, 0.5)
    if close:
        raise Refused(f"unknown setting {key!r}; did you mean {close[0]}?")
    raise Refused(f"unknown setting {key!r}; `distilld config` lists them")


def reason_of(error: ValidationError) -> str:
    """Not pydantic's whole message, which repeats the input, and that may be a key."""
    first = error.errors()[0]
    return _PLAINER_REASONS.get(first["type"]) or first["msg"].removeprefix("Value error, ")


class Config:
    def __init__(self, path: Path, flags: Mapping[str, object] | None = None) -> None:
        self.path = path
        # Where each setting comes from, unless it has its default.
        self.sources: dict[str, str] = {}
        self.problem = ""
        self._flags = flags or {}
        self._stamp: int | None = None
        self._good: Settings | None = None

    @property
    def settings(self) -> Settings:
        """The current values. After a bad edit: the last good ones, with `problem` set."""
        stamp = files.stamp(self.path)
        if self._good is None:
            self._good, self.sources = self.parse(self.text())
        elif stamp != self._stamp:
            self._reload()
        self._stamp = stamp
        return self._good

    def expire(self) -> None:
        """Read the file again, whatever its stamp says."""
        self._stamp = None

    def _reload(self) -> None:
        try:
            if not self.text():
                # An editor may be half-way through saving, and defaults would un-ignore every project.
                time.sleep(0.1)
            self._good, self.sources = self.parse(self.text())
            self.problem = ""
        except (Refused, OSError) as error:
            self.problem = str(error)

    def text(self) -> str:
        return files.read_text(self.path) if self.path.exists() else ""

    def decode(self, text: str) -> dict[str, Any]:
        try:
            return tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise Refused(f"{self.path} is not valid TOML: {_explained(str(error), text)}") from None

    def parse(self, text: str) -> tuple[Settings, dict[str, str]]:
        """The settings that this process would have with `text` in the file, and their sources."""
        given = _layered(self._in_file(text), self._in_process())
        try:
            settings = Settings(**{key: each.value for key, each in given.items()})
        except ValidationError as error:
            key = _key_at_fault(error, given)
            raise BadSetting(key, reason_of(error), given[key].source) from None
        return settings, {key: each.source for key, each in given.items()}

    def _in_file(self, text: str) -> dict[str, _Given]:
        given = {}
        for key, value in self.decode(text).items():
            where = f"{self.path}, line {_line_of(key, text)}"
            try:
                name = canonical(key)
            except Refused as error:
                raise Refused(f"{where}: {error}") from None
            if name in given:
                raise Refused(f"{where}: {name} is set twice")
            given[name] = _Given(value, where)
        return given

    def _in_process(self) -> dict[str, _Given]:
        variables = {key: _Given(os.environ.get(variable(key)), variable(key)) for key in Settings.model_fields}
        flags = {key: _Given(str(value), f"--{key}") for key, value in self._flags.items()}
        return {key: given for key, given in variables.items() if given.value} | flags


def _layered(below: dict[str, _Given], above: dict[str, _Given]) -> dict[str, _Given]:
    """An endpoint that is chosen above displaces the file's, and the file's key belongs to the file's endpoint."""
    displaced = set()
    if "provider" in above:
        displaced |= {"api_key", "base_url"}
    if "base_url" in above:
        displaced.add("provider")
        if "base_url" in below and below["base_url"].value != above["base_url"].value:
            displaced.add("api_key")
    return {key: given for key, given in below.items() if key not in displaced} | above


def _explained(error: str, text: str) -> str:
    """The parser gives only a place. The line is not quoted, as it may hold a key."""
    place = re.search(r"at line (\d+), column (\d+)", error)
    if not place:
        return error
    line = text.split("\n")[int(place[1]) - 1]
    character = line[int(place[2]) - 1 :][:1]
    if not character.isascii():
        return f"{error}; U+{ord(character):04X} is there, where TOML takes only plain quotes, spaces and signs"
    if re.search(r'"[A-Za-z]:\\[^\\]', line):
        return f"{error}; put a Windows path in single quotes"
    return error


def _line_of(key: str, text: str) -> int:
    found = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}\b""", text)
    return text.count("\n", 0, found.start()) + 1 if found else 1


def _key_at_fault(error: ValidationError, given: dict[str, _Given]) -> str:
    location = error.errors()[0]["loc"]
    if location:
        return str(location[0])
    # These three are checked together.
    return next(key for key in ("provider", "base_url", "model") if key in given and given[key].value)
