"""The user's own keys, which are masked by value."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress

from distilld.config.layers import Config
from distilld.core.errors import Refused
from distilld.core.route import credentials_in, is_credential_name
from distilld.dsh.configuration import Configuration
from distilld.dsh.records import Json, part, string

_KEY_NAME = re.compile(r"(?:API_?KEY|_TOKEN|_SECRET|PASSWORD)$", re.IGNORECASE)
# Masking runs on every string, and looking the keys up takes several system calls.
_FRESH_SECONDS = 1.0


class KnownKeys:
    def __init__(self, config: Config, dsh: Configuration) -> None:
        self._config = config
        self._dsh = dsh
        self._keys: set[str] = set()
        self._expires = 0.0

    def __call__(self) -> set[str]:
        if time.monotonic() >= self._expires:
            self._keys = self._look_up() - {""}
            self._expires = time.monotonic() + _FRESH_SECONDS
        return self._keys

    def _look_up(self) -> set[str]:
        """A file of DSH's that cannot be read is passed over."""
        settings = self._config.settings
        dsh = self._dsh
        keys = {settings.api_key, *credentials_in(settings.base_url), *_named_as_keys(dsh.environ)}
        with suppress(Refused, OSError):
            keys |= _named_as_keys(dsh.dotenv())
        with suppress(Refused, OSError):
            keys |= {value for name, value in dsh.credentials().items() if "://" not in value and name != "version"}
            keys |= set(_tokens_in(dsh.sign_ins()))
        with suppress(Refused, OSError):
            for row in map(part, dsh.provider_rows().values()):
                keys.add(dsh.variable(string(row.get("apiKeyEnv"))))
                keys |= credentials_in(string(row.get("baseURL")))
        return keys


def _named_as_keys(variables: Mapping[str, str]) -> set[str]:
    return {variables[name] for name in variables if _KEY_NAME.search(name)}


def _tokens_in(record: Json) -> Iterator[str]:
    """Each kind of sign-in lays its record out in its own way."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _tokens_in(value)
        elif is_credential_name(name) or name in ("access", "refresh"):
            yield string(value)
