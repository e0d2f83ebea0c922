"""The transport that calls an OpenAI-compatible server itself."""

import asyncio
import re
from typing import TYPE_CHECKING

from distilld.core.route import Endpoint, Route
from distilld.dsh.records import Json, integer, loads, part, parts, string, text_of
from distilld.llm.dialect import Dialect, Fields, dropped_part_of_prompt
from distilld.llm.errors import Interrupted, NotServed, Rejected, TooLong, Transient
from distilld.llm.light_import import import_openai
from distilld.llm.refusals import failure_for, is_moderation
from distilld.llm.transport import Reply, Request, usage_of
from distilld.privacy.redact import mask_values

if TYPE_CHECKING:
    from distilld.llm.http import Connection, Response

_ERROR_BYTES = 4000


class Direct:
    def __init__(self, endpoint: Endpoint) -> None:
        self.name = endpoint.public_url
        self._endpoint = endpoint
        self._dialect = Dialect(endpoint)
        self._connection: Connection | None = None
        self._connecting = asyncio.Lock()

    def check(self) -> None:
        """Only a call can tell."""

    async def open(self) -> None:
        async with self._connecting:
            if self._connection is None:
                self._connection = await asyncio.to_thread(_connect, self._endpoint)

    async def send(self, request: Request) -> Reply:
        assert self._connection
        fields = self._dialect.fields(request.max_tokens)
        messages = [{"role": "system", "content": request.system}, {"role": "user", "content": request.user}]
        body = {"model": self._endpoint.model, "messages": messages, **fields}
        try:
            response = await self._connection.post(body, request.purpose)
        except ConnectionError as error:
            through = " through the proxy" if self._endpoint.proxy else ""
            raise Transient(f"cannot connect{through} ({self._without_credentials(str(error))})", 3) from None
        document = loads(response.body)
        if response.status != 200 or not parts(document.get("choices")):
            raise self._failure(response, document, fields)
        return self._reply(document, request)

    async def close(self) -> None:
        if self._connection:
            await self._connection.close()

    def _failure(self, response: "Response", document: Json, sent: Fields) -> Exception:
        text = self._without_credentials(response.body[:_ERROR_BYTES].decode(errors="replace"))
        error = part(document, "error") or document
        status = response.status
        if status == 200:
            # OpenRouter sends its headers early, and so reports a later error's status in the body.
            status = integer(error.get("code"))
            if not 400 <= status < 600:
                return NotServed(f"not a chat completion: {text}")
        message = self._without_credentials(string(error.get("message"))[:_ERROR_BYTES])
        # The message as decoded, for a server that escapes its Chinese.
        complaint = f"{message} {text}"
        reason = f"HTTP {status}: {message or text}"
        failure = failure_for(status, complaint, reason, _seconds(response.retry_after))
        if isinstance(failure, Rejected) and not is_moderation(complaint) and self._dialect.adapt(sent, complaint):
            return Transient(reason, 6, after=0)
        return failure

    def _without_credentials(self, error: str) -> str:
        return mask_values(error, self._endpoint.credentials)

    def _reply(self, document: Json, request: Request) -> Reply:
        choice = parts(document["choices"])[0]
        counts = part(document, "usage")
        finish_reason = string(choice.get("finish_reason"))
        if finish_reason in ("error", "insufficient_system_resource", "network_error"):
            detail = self._without_credentials(string(part(choice, "error").get("message")))
            raise Interrupted(f"the model stopped with {finish_reason} {detail}", 3)
        if finish_reason == "length" and _reasoned(part(choice, "message"), counts):
            self._dialect.allow_reasoning()
        text = text_of(part(choice, "message").get("content"))
        usage = usage_of(
            request,
            text,
            read=integer(counts.get("prompt_tokens")),
            written=integer(counts.get("completion_tokens")),
            cached=integer(counts.get("prompt_cache_hit_tokens"))
            or integer(part(counts, "prompt_tokens_details").get("cached_tokens")),
        )
        route = Route(self._endpoint.provider, self._endpoint.model, self.name)
        was_cut = dropped_part_of_prompt(document, usage.prompt_tokens, request.estimated_tokens)
        return Reply(text, finish_reason or None, usage, route, _fault(finish_reason, was_cut))


def _connect(endpoint: Endpoint) -> "Connection":
    import_openai()
    from distilld.llm.http import Connection

    return Connection(endpoint)


def _fault(finish_reason: str, request_was_cut: bool) -> TooLong | Rejected | None:
    if request_was_cut:
        return TooLong("Ollama cut the request to fit its context; raise OLLAMA_CONTEXT_LENGTH")
    if finish_reason == "model_context_window_exceeded":
        return TooLong("the request and its reply exceed the model's context")
    if finish_reason in ("content_filter", "sensitive"):
        return Rejected("the provider's content filter stopped the reply")
    return None


def _reasoned(message: Json, counts: Json) -> bool:
    tokens = part(counts, "completion_tokens_details").get("reasoning_tokens")
    return bool(tokens or message.get("reasoning_content") or message.get("reasoning"))


def _seconds(retry_after: str) -> float | None:
    return float(retry_after) if re.fullmatch(r"\d{1,5}(\.\d+)?", retry_after) else None
