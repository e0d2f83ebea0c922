"""The one module that uses `openai`. Loading it takes a while, so it is imported in a thread, at the first call."""

import ssl
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
import openai

from distilld.core.route import Endpoint


@dataclass(frozen=True)
class Response:
    status: int
    body: bytes
    retry_after: str = ""


class _Api(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """Without those that the library takes from OPENAI_* variables, which are meant for OpenAI alone."""
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": self.user_agent}


class Connection:
    def __init__(self, endpoint: Endpoint) -> None:
        url = urlsplit(endpoint.base_url)
        self._headers = dict(endpoint.headers)
        self._api = _Api(
            base_url=url._replace(query="", fragment="").geturl(),
            default_query=dict(parse_qsl(url.query)),
            api_key=endpoint.key or "none",
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(
                # A redirect would carry the turn to a host that the user never chose.
                follow_redirects=False,
                timeout=None,
                # The endpoint says which proxy to use, if any.
                trust_env=False,
                proxy=endpoint.proxy or None,
                verify=_trusted_authorities(url.scheme),
            ),
        )

    async def post(self, body: dict[str, Any], purpose: str) -> Response:
        """Raises `ConnectionError` if nothing answers."""
        headers = self._headers | {"X-Distilld-Purpose": purpose}
        try:
            # The untyped call: servers stray from OpenAI's reply schema, and its types take 20 MB to load.
            content = await self._api.post(
                "/chat/completions",
                cast_to=bytes,
                body=body,
                options={"headers": headers, "security": {"bearer_auth": True}},
            )
        except openai.APIConnectionError as error:
            raise ConnectionError(str(error.__cause__ or "") or str(error)) from None
        except openai.APIStatusError as error:
            return Response(error.status_code, error.response.content, error.response.headers.get("retry-after", ""))
        return Response(200, content)

    async def close(self) -> None:
        await self._api.close()


def _trusted_authorities(scheme: str) -> ssl.SSLContext:
    # Loading the system's certificates takes time and memory, and plain HTTP has no use for them.
    return httpx2.create_ssl_context() if scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
