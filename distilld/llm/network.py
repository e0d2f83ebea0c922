"""Whether an endpoint can be put on the wire, and through which proxy."""

import ipaddress
import re
import sys
from collections.abc import Mapping
from urllib.parse import SplitResult, urlsplit

from distilld.core.errors import Refused
from distilld.core.route import Endpoint

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_NOT_HEADER_TEXT = re.compile(r"[^\x20-\x7e]")
# GNOME writes `socks://`. All three have the proxy look the name up.
_SOCKS_5 = ("socks", "socks5", "socks5h")

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def check(endpoint: Endpoint) -> None:
    """Raises `Refused`, with no part of a credential in it."""
    _split(endpoint.base_url, ("http", "https"), "its URL")
    _check_header_text(endpoint.key, "its key")
    for name, value in endpoint.headers:
        if not isinstance(name, str) or not _HEADER_NAME.fullmatch(name):
            raise Refused(f"{name!r} cannot be the name of a header")
        _check_header_text(value, f"its header {name}")


def proxy_for(base_url: str, variables: Mapping[str, str]) -> str:
    """Empty for none. `variables` are the `…_proxy` ones, by scheme. Raises `Refused` for a proxy that is no use."""
    url = urlsplit(base_url)
    host = url.hostname or ""
    if _is_loopback(host) or any(_exempts(entry, url) for entry in variables.get("no", "").replace(",", " ").split()):
        return ""
    proxy = variables.get(url.scheme) or variables.get("all") or _system_proxy(url.scheme, host)
    if not proxy:
        return ""
    parsed = _split(proxy if "://" in proxy else f"http://{proxy}", ("http", "https", *_SOCKS_5), "the proxy's URL")
    return parsed._replace(scheme="socks5h" if parsed.scheme in _SOCKS_5 else parsed.scheme).geturl()


def _split(url: str, schemes: tuple[str, ...], what: str) -> SplitResult:
    if not url.isprintable() or " " in url:
        raise Refused(f"{what} holds a space or an invisible character")
    try:
        parsed = urlsplit(url)
        has_address = parsed.hostname and parsed.port != 0
    except ValueError:
        has_address = False
    if not has_address:
        raise Refused(f"{what} has no valid host and port")
    if parsed.scheme not in schemes:
        raise Refused(f"{what} must start with {' or '.join(f'{scheme}://' for scheme in schemes)}")
    return parsed


def _check_header_text(text: str, what: str) -> None:
    stray = _NOT_HEADER_TEXT.search(text)
    if stray:
        raise Refused(f"{what} holds the character U+{ord(stray[0]):04X}, which cannot be sent")


def _address(host: str) -> Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_loopback(host: str) -> bool:
    address = _address(host)
    if address:
        # Local servers announce themselves as 0.0.0.0, which reaches this machine too.
        return address.is_loopback or address.is_unspecified
    return f".{host.rstrip('.')}".endswith(".localhost")


def _exempts(entry: str, url: SplitResult) -> bool:
    """An entry of `no_proxy` is `*`, a network, or a domain with or without a port."""
    host = url.hostname or ""
    address = _address(host)
    try:
        network = ipaddress.ip_network(entry.strip("[]"), strict=False)
    except ValueError:
        domain = "." + entry.lower().lstrip("*.")
        port = url.port or (443 if url.scheme == "https" else 80)
        return entry == "*" or f".{host}".endswith(domain) or f".{host}:{port}".endswith(domain)
    return address is not None and address in network


def _system_proxy(scheme: str, host: str) -> str:
    """Windows and macOS keep one outside the environment."""
    if sys.platform not in ("win32", "darwin"):
        return ""
    import urllib.request

    proxy = urllib.request.getproxies().get(scheme, "")
    return "" if not proxy or urllib.request.proxy_bypass(host) else proxy
