"""Where OpenAI-compatible servers differ: in the optional fields, and in what they do with too long a request."""

from typing import Any
from urllib.parse import urlsplit

from distilld.core.route import Endpoint
from distilld.core.text import estimate_tokens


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


def dropped_part_of(prompt: str, reply: dict[str, Any], tokens_read: int) -> bool:
    """Ollama cuts the start off a request that is longer than its context, and tells only by the tokens that it read.

    That count is then the context's size, or in some releases just over half of it. A false alarm costs one more call.
    """
    if reply.get("system_fingerprint") != "fp_ollama":
        return False
    at_a_usual_size = tokens_read >= 2047 and (tokens_read + 1) % 1024 < 8
    return at_a_usual_size or tokens_read * 2 < estimate_tokens(prompt)
