"""Where OpenAI-compatible servers differ: in the optional fields, and in what they do with too long a request."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from distilld.core.route import Endpoint
from distilld.llm.transport import REASONING_ROOM

Fields = dict[str, Any]

_JSON_MODE: Fields = {"response_format": {"type": "json_object"}}
_THINKING_DISABLED: Fields = {"thinking": {"type": "disabled"}}
# The first is Ollama's, the second vLLM's and llama.cpp's.
_COMMON_SWITCHES: Fields = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}


@dataclass(frozen=True)
class _Server:
    # How DSH's ids for it start, and the domains that it is served from.
    providers: tuple[str, ...]
    domains: tuple[str, ...]
    no_reasoning: Fields
    cap: str = "max_tokens"


_SERVERS = (
    _Server(("openai",), ("api.openai.com",), {"reasoning_effort": "none"}, cap="max_completion_tokens"),
    _Server(("deepseek",), ("deepseek.com",), _THINKING_DISABLED),
    _Server(("zai",), ("z.ai", "bigmodel.cn"), _THINKING_DISABLED),
    _Server(("moonshotai",), ("moonshot.ai", "moonshot.cn"), _THINKING_DISABLED),
    _Server(("xiaomi",), ("xiaomimimo.com",), _THINKING_DISABLED, cap="max_completion_tokens"),
    _Server(("openrouter",), ("openrouter.ai",), {"reasoning": {"effort": "none"}}),
    _Server(("together",), ("together.ai", "together.xyz"), {"reasoning": {"enabled": False}}),
    _Server(("qwen", "dashscope"), ("aliyuncs.com",), {"enable_thinking": False}),
)

_ABOUT_REASONING = re.compile(r"reason|think|思考", re.IGNORECASE)
_CANNOT_BE_OFF = re.compile(r"mandatory|cannot be disabled|always|restricted to true|\blow\b|始终", re.IGNORECASE)
_SOME_FIELD_IS_UNKNOWN = re.compile(r"extra (?:fields|inputs) are not permitted", re.IGNORECASE)


def _server_at(endpoint: Endpoint) -> _Server:
    host = f".{urlsplit(endpoint.base_url).hostname}"
    for server in _SERVERS:
        if any(host.endswith(f".{domain}") for domain in server.domains):
            return server
    for server in _SERVERS:
        if endpoint.provider.partition("-")[0] in server.providers:
            return server
    # A gateway hands a model's own switch on to it.
    if endpoint.model.lower().startswith(("deepseek", "glm", "kimi", "mimo")):
        return _Server((), (), _COMMON_SWITCHES | _THINKING_DISABLED)
    return _Server((), (), _COMMON_SWITCHES)


class Dialect:
    """Starts from what the server's documentation asks for, and changes a field when the server objects to it."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._server = _server_at(endpoint)
        self._cap = self._server.cap
        self._options = _JSON_MODE | self._server.no_reasoning
        self._room = 0

    def fields(self, max_tokens: int) -> Fields:
        return {self._cap: max_tokens + self._room, **self._options}

    def adapt(self, sent: Fields, complaint: str) -> bool:
        """Whether the request is worth sending again, changed. Calls in flight may each bring the same complaint."""
        if "max_tokens" in sent and "max_completion_tokens" in complaint:
            self._cap = "max_completion_tokens"
            return True
        asked_for_none = any(sent.get(name) == value for name, value in self._server.no_reasoning.items())
        if asked_for_none and _ABOUT_REASONING.search(complaint) and _CANNOT_BE_OFF.search(complaint):
            self.allow_reasoning("minimal" if "minimal" in complaint else "low")
            return True
        refused = _fields_named(sent, complaint)
        for name in refused:
            self._options.pop(name, None)
        return bool(refused)

    def allow_reasoning(self, effort: str = "low") -> None:
        """For a model that reasons whatever it is told: ask for the least, and leave room for that."""
        if self._room:
            return
        self._room = REASONING_ROOM
        for name in self._server.no_reasoning:
            self._options.pop(name, None)
        if "reasoning" in self._server.no_reasoning:
            self._options["reasoning"] = {"effort": effort}
        else:
            self._options["reasoning_effort"] = effort


def _fields_named(sent: Fields, complaint: str) -> set[str]:
    optional = sent.keys() - {"max_tokens", "max_completion_tokens"}
    words = set(re.findall(r"\w+", complaint, re.ASCII))
    if re.search(r"json[ _](?:object|mode)", complaint, re.IGNORECASE):
        words.add("response_format")
    if re.search(r"reasoning ?effort|support thinking", complaint, re.IGNORECASE):
        words.add("reasoning_effort")
    named = optional & words
    if not named and _SOME_FIELD_IS_UNKNOWN.search(complaint):
        return optional
    return named


def dropped_part_of_prompt(reply: Fields, tokens_read: int, tokens_sent: int) -> bool:
    """Ollama cuts the start off a request that is longer than its context, and tells only by the tokens that it read.

    That count is then the context's size, or in some releases just over half of it. A false alarm costs one more call.
    """
    if reply.get("system_fingerprint") != "fp_ollama":
        return False
    at_a_usual_size = tokens_read >= 2047 and (tokens_read + 1) % 1024 < 8
    return at_a_usual_size or tokens_read * 2 < tokens_sent
