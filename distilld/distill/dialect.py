"""The optional request fields that OpenAI-compatible servers disagree on."""

from typing import Any
from urllib.parse import urlsplit

from ..dsh.routes import Endpoint


class Dialect:
    """Starts from what the server's documentation asks for, and drops a field when the server refuses it."""

    def __init__(self, endpoint: Endpoint) -> None:
        host = urlsplit(endpoint.base_url).hostname or ""
        is_openai = host == "api.openai.com" or endpoint.provider == "openai"
        self._cap = "max_completion_tokens" if is_openai else "max_tokens"
        self._options: dict[str, Any] = {"response_format": {"type": "json_object"}}
        # Thinking counts against the output cap, and each server turns it off in its own way.
        if is_openai:
            self._options["reasoning_effort"] = "none"
        elif host == "api.deepseek.com" or endpoint.provider.startswith("deepseek"):
            self._options["thinking"] = {"type": "disabled"}
        else:
            self._options["reasoning_effort"] = "none"  # Ollama
            self._options["chat_template_kwargs"] = {"enable_thinking": False}  # vLLM and llama.cpp
            if endpoint.model.lower().startswith(("deepseek", "glm", "kimi")):
                self._options["thinking"] = {"type": "disabled"}

    def fields(self, max_tokens: int) -> dict[str, Any]:
        return {self._cap: max_tokens, **self._options}

    def adapt(self, sent: dict[str, Any], complaint: str) -> bool:
        """Whether the request is worth sending again, changed."""
        if "max_tokens" in sent and "max_completion_tokens" in complaint:
            self._cap = "max_completion_tokens"
            return True
        optional = sent.keys() - {"max_tokens", "max_completion_tokens"}
        named = {name for name in optional if name in complaint}
        if "json_object" in complaint:
            named |= optional & {"response_format"}
        if not named and any(word in complaint.lower() for word in ("param", "field", "argument", "support", "think")):
            named = optional
        for name in named:
            self._options.pop(name, None)
        return bool(named)
