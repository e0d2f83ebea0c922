"""Where a model call goes."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit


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
