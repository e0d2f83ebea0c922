"""Where a model call goes."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

_CREDENTIAL_WORDS = ("key", "token", "secret", "sig", "auth", "pass", "code")


def is_credential_name(name: str) -> bool:
    """Of a header, or of a field in a URL's query."""
    return any(word in name.lower() for word in _CREDENTIAL_WORDS)


def credentials_in(url: str) -> set[str]:
    """As they are written there, and decoded. The URL may be malformed."""
    address, _, query = url.partition("?")
    login = address.partition("://")[2].rpartition("@")[0]
    found = {login.partition(":")[2] or login}
    for pair in query.split("&"):
        name, _, value = pair.partition("=")
        if is_credential_name(name):
            found.add(value)
    return {*found, *map(unquote, found)} - {""}


@dataclass(frozen=True)
class Route:
    """What may be shown and logged of where a call went."""

    provider: str
    model: str
    base_url: str


@dataclass(frozen=True)
class Endpoint:
    """A server that distilld calls itself, with chat completions."""

    provider: str
    model: str
    base_url: str = field(repr=False)
    key: str = field(default="", repr=False)
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    proxy: str = field(default="", repr=False)
    # One of DSH's providers, so DSH can make the call if this server turns it away.
    known_to_dsh: bool = False
    # The server had the turn already, but may speak only another protocol at this URL.
    unconfirmed: bool = False

    @property
    def credentials(self) -> set[str]:
        in_headers = {value.removeprefix("Bearer ") for name, value in self.headers if is_credential_name(name)}
        return {self.key, *in_headers, *credentials_in(self.base_url), *credentials_in(self.proxy)}

    @property
    def public_url(self) -> str:
        """Without the credentials or query that a URL can carry."""
        url = urlsplit(self.base_url)
        return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"


@dataclass(frozen=True)
class ThroughDsh:
    """A provider that only DSH can call."""

    provider: str
    model: str
    why: str
    # It depends on the shell that the user starts DSH from, so a DSH that distilld starts would go elsewhere.
    needs_users_dsh: bool = False
