"""Where a provider's turns may be sent, by DSH's own configuration and credentials."""

import io
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from distilld.core import files
from distilld.core.errors import Refused
from distilld.core.route import Endpoint
from distilld.dsh.records import Json, part, parts, string

DEEPSEEK = "deepseek-official"
_DEEPSEEK_URL = "https://api.deepseek.com"
_FIX = "or choose a route with `distilld config provider=… model=…`, `base_url=… model=…` or `model=builtin`"
_KEY_NAME = re.compile(r"(?:API_?KEY|_TOKEN|_SECRET|PASSWORD)$", re.IGNORECASE)

# Providers that DSH knows by id and reaches by chat completions: their root, and their key's usual name.
_BUILT_IN = {
    "cerebras": ("https://api.cerebras.ai/v1", "CEREBRAS_API_KEY"),
    "deepseek": (_DEEPSEEK_URL, "DEEPSEEK_API_KEY"),
    "groq": ("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    "huggingface": ("https://router.huggingface.co/v1", "HF_TOKEN"),
    "mistral": ("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    "moonshotai": ("https://api.moonshot.ai/v1", "MOONSHOT_API_KEY"),
    "moonshotai-cn": ("https://api.moonshot.cn/v1", "MOONSHOT_API_KEY"),
    "nvidia": ("https://integrate.api.nvidia.com/v1", "NVIDIA_API_KEY"),
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "together": ("https://api.together.ai/v1", "TOGETHER_API_KEY"),
    "xai": ("https://api.x.ai/v1", "XAI_API_KEY"),
    "xiaomi": ("https://api.xiaomimimo.com/v1", "XIAOMI_API_KEY"),
    "zai": ("https://api.z.ai/api/coding/paas/v4", "ZAI_API_KEY"),
    "zai-coding-cn": ("https://open.bigmodel.cn/api/coding/paas/v4", "ZAI_CODING_CN_API_KEY"),
}


class NoRoute(Refused):
    def __init__(self, provider: str, problem: str) -> None:
        super().__init__(f"no route for provider {provider or '(none logged)'}: {problem}; {_FIX}")


class Routes:
    """Reads only `$DSH_HOME` and the environment: a project's own files never choose an endpoint."""

    def __init__(self, dsh_home: Path, environ: Mapping[str, str] = os.environ) -> None:
        self._home, self._environ = dsh_home, environ
        self._parsed: dict[Path, tuple[int, Any]] = {}

    def resolve(self, provider: str, model: str) -> Endpoint:
        try:
            endpoint = self._resolve(provider, model)
            url = urlsplit(endpoint.base_url)
        except (Refused, OSError, ValueError) as error:
            raise NoRoute(provider, str(error)) from None
        if url.scheme not in ("http", "https") or not url.hostname:
            raise NoRoute(provider, "its baseURL is not a plain http(s) URL")
        return endpoint

    def _resolve(self, provider: str, model: str) -> Endpoint:
        if not provider or not model:
            raise Refused("the log names no provider and model")
        if provider in (DEEPSEEK, "deepseek-account"):
            row = self._definition("llm-deepseek")
            url = string(row.get("baseURL")) or self.variable("DEEPSEEK_BASE_URL") or _DEEPSEEK_URL
            key = self._key(string(row.get("apiKeyEnv")) or "DEEPSEEK_API_KEY")
            return Endpoint(provider, model, url.rstrip("/").removesuffix("/anthropic"), key)
        row = self._definition("llm-pi-ai", "providers", provider)
        root, usual_key = _BUILT_IN.get(provider, ("", ""))
        api = string(row.get("api")) or ("openai-completions" if root else "")
        if api not in ("openai-completions", "openai-responses"):
            raise Refused(
                f"its api is {api}, not OpenAI-compatible" if api else "DSH gives no OpenAI-compatible api for it"
            )
        key_name = string(row.get("apiKeyEnv")) or usual_key
        headers = tuple((name, string(value)) for name, value in part(row, "headers").items())
        if any(value.startswith("!!js") for _, value in headers):
            raise Refused("its headers are computed by JavaScript")
        return Endpoint(
            provider, model, string(row.get("baseURL")) or root, self._key(key_name) if key_name else "", headers
        )

    def _key(self, name: str) -> str:
        if key := self.variable(name):
            return key
        raise Refused(f"{name} is not set; add it to {self._home / '.env'}")

    def variable(self, name: str) -> str:
        return self._environ.get(name, "").strip() or self._credentials().get(name) or self._dotenv().get(name, "")

    def known_keys(self) -> set[str]:
        """The user's own keys, to be masked by value."""
        keys = {self._environ[name] for name in self._environ if _KEY_NAME.search(name)}
        with suppress(Refused, OSError):
            keys |= {value for name, value in self._credentials().items() if "://" not in value and name != "version"}
        with suppress(Refused, OSError):
            keys |= {value for name, value in self._dotenv().items() if _KEY_NAME.search(name)}
        with suppress(Refused, OSError):
            keys |= {self.variable(string(part(row).get("apiKeyEnv"))) for row in self._provider_rows().values()}
        return keys

    def providers(self) -> list[str]:
        """The providers that the user added to DSH."""
        return sorted(self._provider_rows())

    def _provider_rows(self) -> Json:
        sections = (section for path in self._layers() for section in self._sections(path, "llm-pi-ai"))
        return {name: row for section in sections for name, row in part(section, "providers").items()}

    def _layers(self) -> list[Path]:
        profiles = sorted(self._home.glob("profiles/*/cordis.patch.yml"))
        return [self._home / "settings.yaml", *profiles, self._home / "cordis.patch.yml"]

    def _definition(self, plugin: str, *keys: str) -> Json:
        """A log does not say which profile wrote it, so profiles must agree. The home patch overrides them all."""
        *profiles, home = (
            {k: v for section in self._sections(path, plugin) for k, v in part(section, *keys).items()}
            for path in self._layers()
        )
        for name in {"baseURL", "apiKeyEnv", "api"} - home.keys():
            if len({string(row[name]) for row in profiles if name in row}) > 1:
                raise Refused(f"DSH's profiles disagree on its {name}")
        return {key: value for row in (*profiles, home) for key, value in row.items()}

    def _sections(self, path: Path, plugin: str) -> Iterator[Json]:
        document = self._load(path)
        yield part(document, plugin)
        for patch in parts(document):
            for row in (patch, *parts(patch.get("insert"))):
                if row.get("id") == plugin or string(row.get("name")).endswith(f"/dsh-{plugin}"):
                    yield part(row, "config")

    def _credentials(self) -> dict[str, str]:
        document = part(self._load(self._home / ".credentials.yaml"))
        return {name: string(value).strip() for name, value in (part(document, "refs") or document).items()}

    def _dotenv(self) -> dict[str, str]:
        return {name: value or "" for name, value in part(self._load(self._home / ".env")).items()}

    def _load(self, path: Path) -> Any:
        if not (stamp := files.stamp(path)):
            return None
        if self._parsed.get(path, (0,))[0] != stamp:
            from dotenv import dotenv_values

            from distilld.core import safe_yaml

            text = files.read_text(path)
            is_env = path.name == ".env"
            parsed = (
                dotenv_values(stream=io.StringIO(text), interpolate=False) if is_env else safe_yaml.load(text, path)
            )
            self._parsed[path] = stamp, parsed
        return self._parsed[path][1]
