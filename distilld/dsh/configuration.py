"""DSH's own settings and credentials. Only `$DSH_HOME` and the environment are read, never a project's files."""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from distilld.core import files
from distilld.core.errors import Refused
from distilld.dsh.records import Json, part, parts, string

# The fields of a provider's row that decide where its text goes.
_DESTINATION = ("baseURL", "apiKeyEnv", "api")


class Configuration:
    """Each method raises `Refused` or `OSError` for a file that cannot be read."""

    def __init__(self, dsh_home: Path, environ: Mapping[str, str]) -> None:
        self.dotenv_file = dsh_home / ".env"
        self._home = dsh_home
        self.environ = environ
        self._parsed: dict[Path, tuple[int, Any]] = {}

    def variable(self, name: str) -> str:
        """Looked up in DSH's order."""
        return self.environ.get(name, "").strip() or self.credentials().get(name) or self.dotenv().get(name, "")

    def proxy_variables(self) -> dict[str, str]:
        """By scheme, with `all` and `no`. The environment wins over `.env`, and lower case over upper."""
        found = {}
        for variables in (self.dotenv(), self.environ):
            for scheme in ("http", "https", "all", "no"):
                value = variables.get(f"{scheme}_proxy") or variables.get(f"{scheme.upper()}_PROXY")
                if value:
                    found[scheme] = value.strip()
        return found

    def provider_rows(self) -> Json:
        """The providers that the user added to DSH."""
        rows: Json = {}
        for path in self.layers():
            for section in self._sections(path, "llm-pi-ai"):
                rows |= part(section, "providers")
        return rows

    def layers(self) -> list[Path]:
        """The files that can configure a plugin. The last, the home patch, overrides the others."""
        profiles = sorted(self._home.glob("profiles/*/cordis.patch.yml"))
        return [self._home / "settings.yaml", *profiles, self._home / "cordis.patch.yml"]

    def definition(self, plugin: str, *keys: str) -> Json:
        """What lies under `keys` in a plugin's settings. A log does not name its profile, so profiles must agree."""
        *profiles, home = (self._row(path, plugin, keys) for path in self.layers())
        for name in _DESTINATION:
            values = {string(row[name]) for row in profiles if name in row}
            if len(values) > 1 and name not in home:
                raise Refused(f"DSH's profiles disagree on its {name}")
        merged: Json = {}
        for row in (*profiles, home):
            merged |= row
        return merged

    def _row(self, path: Path, plugin: str, keys: tuple[str, ...]) -> Json:
        row: Json = {}
        for section in self._sections(path, plugin):
            row |= part(section, *keys)
        return row

    def _sections(self, path: Path, plugin: str) -> Iterator[Json]:
        document = self._load(path)
        yield part(document, plugin)
        for patch in parts(document):
            for row in (patch, *parts(patch.get("insert"))):
                if row.get("id") == plugin or string(row.get("name")).endswith(f"/dsh-{plugin}"):
                    yield part(row, "config")

    def credentials(self) -> dict[str, str]:
        document = part(self._load(self._home / ".credentials.yaml"))
        return {name: string(value).strip() for name, value in (part(document, "refs") or document).items()}

    def sign_ins(self) -> Json:
        """What DSH keeps of accounts that the user signed in to, by name."""
        return part(self._load(self._home / ".credentials.yaml"), "records")

    def dotenv(self) -> dict[str, str]:
        return {name: value or "" for name, value in part(self._load(self.dotenv_file)).items()}

    def _load(self, path: Path) -> Any:
        stamp = files.stamp(path)
        if not stamp:
            return None
        if path not in self._parsed or self._parsed[path][0] != stamp:
            self._parsed[path] = stamp, _parse(path)
        return self._parsed[path][1]


def _parse(path: Path) -> Any:
    text = files.read_text(path)
    if path.name == ".env":
        from dotenv import dotenv_values

        return dotenv_values(stream=io.StringIO(text), interpolate=False)
    from distilld.core import safe_yaml

    return safe_yaml.load(text, path)
