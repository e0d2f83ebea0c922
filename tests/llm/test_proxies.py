"""Proxies, each a server on loopback. The name `model.test` exists only for them."""

import asyncio

import pytest

from distilld.llm.errors import Unavailable
from distilld.llm.network import proxy_for
from tests.llm.setups import call

PROXY = "http://proxy.test:3128"


@pytest.fixture
async def socks(provider):
    """A SOCKS 5 proxy that connects everyone to the provider. Yields its port, and the names that it was asked for."""
    names = []

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def serve(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        length = (await reader.readexactly(5))[4]
        names.append((await reader.readexactly(length + 2))[:-2].decode())
        writer.write(b"\5\0\0\1\0\0\0\0\0\0")
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", provider.server_port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    yield server.sockets[0].getsockname()[1], names
    server.close()


@pytest.fixture(autouse=True)
def no_inherited_proxy(monkeypatch):
    for scheme in ("http", "https", "all", "no"):
        monkeypatch.delenv(f"{scheme}_proxy", raising=False)
        monkeypatch.delenv(f"{scheme.upper()}_PROXY", raising=False)


async def test_a_call_to_loopback_never_goes_through_a_proxy(provider, other, clients, monkeypatch):
    for name in ("http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, other.url)
    await call(clients)
    assert len(provider.requests) == 1
    assert not other.requests


async def test_a_proxy_in_dshs_env_file_is_used(machine, other, clients):
    machine.configure(base_url="http://model.test/v1", model="m")
    machine.write(machine.dsh / ".env", f"HTTP_PROXY={other.url}\n")
    await call(clients)
    assert other.requests[0].path == "http://model.test/v1/chat/completions"


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
async def test_socks_works(machine, provider, socks, clients, monkeypatch, scheme):
    port, names = socks
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{port}")
    machine.configure(base_url="http://model.test/v1", model="m")
    await call(clients)
    assert names == ["model.test"]
    assert len(provider.requests) == 1


async def test_a_proxy_that_speaks_another_protocol_makes_turns_wait(machine, clients, monkeypatch):
    server = await asyncio.start_server(lambda _, writer: writer.write(b"HTTP/1.1 400\r\n\r\n"), "127.0.0.1", 0)
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    machine.configure(base_url="http://model.test/v1", model="m")
    with pytest.raises(Unavailable, match=r"model\.test"):
        await call(clients)
    server.close()


@pytest.mark.parametrize("proxy", ["socks4://me:hunter2@127.0.0.1:1", "http://me:hunter2@127.0.0.1:80x"])
def test_a_proxy_that_cannot_be_used_is_named_and_not_bypassed(machine, app, monkeypatch, proxy):
    monkeypatch.setenv("ALL_PROXY", proxy)
    machine.configure(base_url="http://model.test/v1", model="m")
    (status,) = app.router.describe()
    assert "the proxy's URL" in status.problem
    assert "hunter2" not in status.problem


@pytest.mark.parametrize(
    ("url", "no_proxy", "proxied"),
    [
        ("http://localhost:11434", "", False),
        ("http://LLM.localhost.", "", False),
        ("http://127.8.8.8", "", False),
        ("http://[::1]:80", "", False),
        ("http://[::ffff:127.0.0.1]", "", False),
        ("http://0.0.0.0:8000", "", False),
        ("http://localhost.example", "", True),
        ("https://api.corp.example", "other.example, .corp.example", False),
        ("https://api.corp.example", "*.corp.example", False),
        ("https://api.corp.example", "api.corp.example:443", False),
        ("https://api.corp.example", "api.corp.example:80", True),
        ("https://notcorp.example", "corp.example", True),
        ("http://192.0.2.7:8000", "192.0.2.0/24", False),
        ("http://192.0.2.7:8000", "198.51.100.0/24", True),
        ("https://api.example", "*", False),
        ("https://api.example.", "", True),
    ],
)
def test_which_hosts_are_reached_through_the_proxy(url, no_proxy, proxied):
    assert proxy_for(url, {"all": PROXY, "no": no_proxy}) == (PROXY if proxied else "")
