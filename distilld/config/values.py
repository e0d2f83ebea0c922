"""The kinds of value that settings hold, read as people type them."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator

from distilld.core import system

# People separate paths by lines, or by punctuation before the next one's start.
_BEFORE_A_PATH = re.compile(r"""\n|(?:[,，;；、]\s*|(?<=")\s+)(?=["']?(?:[~/]|\\\\|[A-Za-z]:[\\/]))|[,，;；]\s*$""")
# A variable separates them by colons too, though not by a drive's.
_NOT_A_DRIVES_COLON = re.compile(r"""(?<!^[A-Za-z])(?<![\s,，;；、:"'][A-Za-z]):""")


def _paths(value: object) -> object:
    if isinstance(value, str):
        value = json.loads(value) if value.startswith("[") else _NOT_A_DRIVES_COLON.split(value)
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        return value
    paths = (_unquoted(path) for item in value for path in _BEFORE_A_PATH.split(item))
    return [path for path in paths if path]


def _unquoted(path: str) -> str:
    """Windows's "Copy as path" adds quotes."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", path.strip())


def _absolute(value: str) -> str:
    if value and not Path(os.path.expanduser(value)).is_absolute():
        raise ValueError("write a full path, or one that starts with ~")
    return value


def _absolute_anywhere(value: str) -> str:
    """Logs that were copied from another system name that system's folders."""
    return value if system.is_absolute_anywhere(value) else _absolute(value)


def _can_be_a_folder(value: str) -> str:
    path = Path(os.path.expanduser(value))
    for ancestor in (path, *path.parents):
        if os.path.isfile(ancestor):
            raise ValueError(f"{ancestor} is a file, not a folder")
    return value


def _url(value: str) -> str:
    if not value:
        return value
    _check_characters(value, allow=lambda character: character.isprintable() and not character.isspace())
    # A Chinese input method types these.
    _check_characters(value, allow=lambda character: not "\uff01" <= character <= "\uff5e")
    url = urlsplit(value)
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError("write a URL that starts with http:// or https://")
    try:
        _ = url.port
    except ValueError:
        raise ValueError("its port is not a number from 0 to 65535; is a / missing after it?") from None
    return value


def _key(value: str) -> str:
    _check_characters(value, allow=lambda character: character.isascii() and character.isprintable())
    return value


def _check_characters(value: str, allow: Callable[[str], bool]) -> None:
    """Names the character by number, as it may be invisible and the value may be a secret."""
    for position, character in enumerate(value, 1):
        if not allow(character):
            raise ValueError(f"character {position} is U+{ord(character):04X}, which cannot be sent; type it again")


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Folder = Annotated[str, AfterValidator(_absolute)]
Folders = Annotated[list[Folder], BeforeValidator(_paths)]
FoldersAnywhere = Annotated[list[Annotated[str, AfterValidator(_absolute_anywhere)]], BeforeValidator(_paths)]
Proactivity = Annotated[Literal["conservative", "balanced", "proactive"], BeforeValidator(_lower)]
NewFolder = Annotated[Folder, AfterValidator(_can_be_a_folder)]
Url = Annotated[str, AfterValidator(_url)]
Key = Annotated[str, AfterValidator(_key)]
