"""Changing `config.toml`. Every comment in it survives, and so does every line that is not about the change."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import tomlkit
from pydantic import TypeAdapter, ValidationError
from tomlkit.items import Array

from distilld.config.layers import BadSetting, Config, canonical, meant_by, reason_of
from distilld.config.settings import Settings
from distilld.core import files

_STRING_OR_COMMENT = re.compile(r'''(?s)"""(?:\\.|.)*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''')


@dataclass(frozen=True)
class ListChange:
    """It applies to the list as the file has it by then, so that it undoes nobody else's change."""

    add: Sequence[str] = ()
    remove: Sequence[str] = ()


def change(config: Config, changes: Mapping[str, object]) -> None:
    """All or none of them. A value of None restores the default."""
    with files.locked(config.path.parent / "locks" / "config"):
        text = config.text()
        in_file = {meant_by(key) or key: value for key, value in config.decode(text).items()}
        named = {_name_for(key, value, in_file): value for key, value in changes.items()}
        for name, value in (_implied(named, in_file) | named).items():
            text = _edited(text, name, _resolved(name, value, in_file.get(name, [])))
        _check(config, text, named)
        # Through a link, so that a file which is kept with the user's dotfiles stays there.
        files.write_atomic(config.path.resolve(), text)
        config.expire()


def typed(name: str, value: object) -> Any:
    """`value` as the setting's own type, so that the file holds `500` and not `"500"`."""
    field = Settings.model_fields[name]
    kind: Any = Annotated[field.annotation, None, *field.metadata]
    try:
        return TypeAdapter(kind).validate_python(_as_meant(value, field.annotation))
    except ValidationError as error:
        raise BadSetting(name, reason_of(error)) from None


def _as_meant(value: object, kind: object) -> object:
    if not isinstance(value, str):
        return value
    if kind not in (int, float):
        return value.strip()
    # An input method types ２００, and the page itself prints 3,000,000.
    number = unicodedata.normalize("NFKC", value).strip()
    return number.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number) else number


def _name_for(key: str, value: object, in_file: Mapping[str, object]) -> str:
    """A misspelt key in the file can be removed by that spelling."""
    if value is None and key in in_file:
        return key
    return canonical(key)


def _implied(changes: Mapping[str, object], in_file: Mapping[str, object]) -> dict[str, object]:
    """One endpoint replaces the other kind, and a key belongs to the server that it was set for."""
    implied: dict[str, object] = {}
    if changes.get("provider"):
        implied["base_url"] = None
    if changes.get("base_url"):
        implied["provider"] = None
    old_url = in_file.get("base_url")
    new_url = {**implied, **changes}.get("base_url", old_url)
    if old_url and _server(new_url) != _server(old_url):
        implied["api_key"] = None
    return implied


def _server(url: object) -> list[str]:
    return str(url).strip().split("/")[:3]


def _resolved(name: str, value: object, current: object) -> Any:
    match value:
        case None:
            return None
        case ListChange(add, remove):
            if not isinstance(Settings.model_fields[name].default, list):
                raise BadSetting(name, "it is not a list")
            unwanted = typed(name, list(remove))
            kept = [item for item in typed(name, current) if item not in unwanted]
            return [*kept, *typed(name, list(add))] or None
        case _:
            return typed(name, value)


def _check(config: Config, text: str, changed: Mapping[str, object]) -> None:
    try:
        config.parse(text)
    except BadSetting as error:
        if error.key not in changed:
            raise
        # Without the line, which is not in the file.
        raise BadSetting(error.key, error.reason) from None


def _edited(text: str, name: str, value: Any) -> str:
    pieces = []
    is_placed = False
    for statement, key in _statements(text):
        if (meant_by(key) or key) != name:
            pieces.append(statement)
            continue
        new = "" if value is None or is_placed else _with_value(statement, key, value)
        lost = Counter(_comments(statement)) - Counter(_comments(new))
        pieces += [*(f"{comment}\n" for comment in lost.elements()), new]
        is_placed = True
    if value is not None and not is_placed:
        pieces.append(_with_value("", name, value))
    return "".join(pieces)


def _statements(text: str) -> Iterator[tuple[str, str]]:
    """The text in pieces of whole lines, each with the key that it sets, if any."""
    statement = ""
    for line in re.findall(r"[^\n]*\n|[^\n]+", text):
        statement += line.removesuffix("\n") + "\n"
        try:
            keys = tomllib.loads(statement)
        except tomllib.TOMLDecodeError:
            continue
        yield statement, next(iter(keys), "")
        statement = ""


def _with_value(statement: str, key: str, value: Any) -> str:
    document = tomlkit.parse(statement)
    old = document.get(key)
    if isinstance(value, list):
        value = list(dict.fromkeys(value))
    if isinstance(old, Array) and isinstance(value, list):
        # Item by item, so that each comment stays beside its folder.
        for item in [item for item in old if item not in value]:
            old.remove(item)
        old.extend([item for item in value if item not in old])
    else:
        document[key] = value
    return tomlkit.dumps(document)


def _comments(statement: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(statement) if comment]
