"""Where a provider's turns may be sent, by DSH's own configuration and credentials."""

import os
from collections.abc import Mapping
from pathlib import Path

from distilld.core.errors import Refused
from distilld.core.route import Endpoint, ThroughDsh
from distilld.dsh.configuration import Configuration
from distilld.dsh.records import Json, part, parts, string

DEEPSEEK = "deepseek-official"
DEEPSEEK_MODEL = "deepseek-flash"
_ACCOUNT = "deepseek-account"
_SIGN_IN = "deepseek-account-platform/default"
_DEEPSEEK_URL = "https://api.deepseek.com"
_FIX = "or choose a route with `distilld config provider=… model=…`, `base_url=… model=…` or `model=builtin`"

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
        super().__init__(f"no route for provider {provider or '(none logged)'}: {problem}; put that right, {_FIX}")


class _OnlyDshKnows(Exception):
    """Why distilld cannot be sure of a direct route."""


class Routes:
    def __init__(self, dsh_home: Path, environ: Mapping[str, str] = os.environ) -> None:
        self.configuration = Configuration(dsh_home, environ)

    def resolve(self, provider: str, model: str) -> Endpoint | ThroughDsh:
        """Raises `NoRoute` if it cannot be told which server had the provider's turns."""
        if not provider or not model:
            raise NoRoute(provider, "the log names no provider and model")
        if provider == _ACCOUNT:
            return ThroughDsh(provider, model, "it is a sign-in, with no key")
        try:
            return self._deepseek(model) if provider == DEEPSEEK else self._other(provider, model)
        except _OnlyDshKnows as why:
            return ThroughDsh(provider, model, str(why))
        except (Refused, OSError) as error:
            raise NoRoute(provider, str(error)) from None

    def has_deepseek_url(self) -> bool:
        """Whether this process is told where DeepSeek's turns go, and does not merely assume DeepSeek's own server."""
        row = self.configuration.definition("llm-deepseek")
        return bool(row.get("baseURL") or self.configuration.variable("DEEPSEEK_BASE_URL"))

    def likely(self) -> list[tuple[str, str]]:
        """Before any turn says so: the providers that the user set up in DSH, each with a model if DSH names one."""
        rows = sorted(self.configuration.provider_rows().items())
        found = [(provider, _first_model(part(row))) for provider, row in rows]
        if _SIGN_IN in self.configuration.sign_ins():
            found.insert(0, (_ACCOUNT, DEEPSEEK_MODEL))
        return found or [(DEEPSEEK, DEEPSEEK_MODEL)]

    def _deepseek(self, model: str) -> Endpoint:
        row = self.configuration.definition("llm-deepseek")
        url = _plain(row.get("baseURL")) or self.configuration.variable("DEEPSEEK_BASE_URL") or _DEEPSEEK_URL
        key = self._key(_plain(row.get("apiKeyEnv")) or "DEEPSEEK_API_KEY")
        root = url.rstrip("/").removesuffix("/anthropic")
        # From DSH 0.2 this URL is a root for Anthropic's protocol, and a gateway may keep OpenAI's elsewhere.
        confirmed = root == _DEEPSEEK_URL or root.endswith("/v1")
        return Endpoint(DEEPSEEK, model, root, key, known_to_dsh=True, unconfirmed=not confirmed)

    def _other(self, provider: str, model: str) -> Endpoint:
        row = self.configuration.definition("llm-pi-ai", "providers", provider)
        usual_url, usual_key = _BUILT_IN.get(provider, ("", ""))
        url = _chat_completions_root(row, usual_url)
        key_name = _plain(row.get("apiKeyEnv")) or usual_key
        key = self._key(key_name) if key_name else ""
        headers = tuple((name, _plain(value)) for name, value in part(row, "headers").items())
        return Endpoint(provider, model, url, key, headers, known_to_dsh=True)

    def _key(self, name: str) -> str:
        key = self.configuration.variable(name)
        if not key:
            raise _OnlyDshKnows(f"{name} is not in {self.configuration.dotenv_file}")
        return key


def _first_model(row: Json) -> str:
    return next((string(model.get("id")) for model in parts(row.get("models"))), "")


def _chat_completions_root(row: Json, usual_url: str) -> str:
    """A built-in provider, which has a usual URL, need not name its api."""
    api = _plain(row.get("api"))
    if api not in ("", "openai-completions", "openai-responses"):
        raise _OnlyDshKnows(f"its api is {api}")
    url = _plain(row.get("baseURL")) or usual_url
    if url and (api or usual_url):
        return url
    raise _OnlyDshKnows("only DSH knows its server")


def _plain(value: object) -> str:
    text = string(value)
    if text.startswith("!!js"):
        raise _OnlyDshKnows("its settings are computed by JavaScript")
    return text
