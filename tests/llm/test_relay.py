"""Model calls made by the real DSH, against providers on loopback."""

import asyncio
import json
import os
import subprocess
import sys
import sysconfig
import threading
from contextlib import contextmanager, suppress
from importlib.metadata import version

import psutil
import pytest

from distilld.core.route import Route
from distilld.dsh import mailbox
from distilld.llm.errors import MaybeBilled, Rejected, TooLong, Unavailable
from distilld.llm.transport import REASONING_ROOM
from testbed.machine import wait_for
from testbed.marked import marked_facts
from testbed.provider import MODEL, Raw, Status
from tests.llm.setups import TOKEN, add_gateway, add_provider, call, sign_in

needs_0_2 = pytest.mark.skipif(
    version("deepseek-harness-sdk") < "0.2", reason="DSH 0.1 has no accounts or profile rows"
)


@pytest.fixture
def installed(machine):
    machine.run("install", "--no-service")


@contextmanager
def running_dsh(machine, **variables):
    """DSH as a user starts it, with variables that distilld does not have. Yields it, and its processes."""
    from deepseek_harness import DeepSeekHarness

    relay, own = machine.state / "relay", psutil.Process()
    announced, before = set(relay.glob("*.json")), set(own.children(recursive=True))
    with DeepSeekHarness(cwd=str(machine.project), env=machine.dsh_env | variables) as dsh:
        wait_for(lambda: any("deepseek" in path.read_text("utf-8") for path in set(relay.glob("*.json")) - announced))
        yield dsh, set(own.children(recursive=True)) - before


def leftovers(machine):
    return [path.name for path in (machine.state / "relay").glob("*.*") if path.suffix != ".json"]


def hold_calls(provider):
    """The provider takes calls, and answers them once the returned event is set."""
    release = threading.Event()

    def answer(request):
        release.wait(60)
        return marked_facts(request)

    provider.answer = answer
    return release


@pytest.mark.windows
def test_turns_wait_for_dsh_and_go_out_with_a_key_that_only_it_has(machine, provider, installed):
    del machine.env["DEEPSEEK_API_KEY"]
    daemon = machine.daemon()
    machine.log().turn("FACT Queue = The queue is RabbitMQ.")
    wait_for(lambda: machine.json("status")["turns"]["waiting"])
    assert "when DSH next runs" in machine.run("status").stdout
    assert not provider.requests

    with running_dsh(machine, DEEPSEEK_API_KEY="key-in-the-shell-of-dsh") as (dsh, _):
        wait_for(machine.bodies)
        dsh.run("FACT Cache = The cache is Redis.", session_id="live")
        wait_for(lambda: len(machine.bodies()) == 2)
        assert machine.json("status")["routes"][0]["via"] == "dsh"
    machine.stop(daemon)

    assert [request.relayed for request in provider.requests] == [True, True]
    assert "key-in-the-shell-of-dsh" in str(provider.requests[0].headers)
    assert b"key-in-the-shell-of-dsh" not in machine.kept_bytes()
    assert [event["data"]["route"]["base_url"] for event in machine.events("distill-call")] == ["dsh", "dsh"]
    assert machine.json("status")["tokens"]["calls"] == 2
    assert not leftovers(machine)


@needs_0_2
def test_a_replay_starts_dsh_for_an_account_and_keeps_away_from_the_keys_gateway(machine, provider, other):
    sign_in(machine, other)
    machine.write(machine.dsh / ".env", "DEEPSEEK_API_KEY=key-for-the-gateway\n")
    log = machine.log(provider="deepseek-account").turn("FACT Queue = 队列用的是 RabbitMQ。")
    logged = log.path.read_bytes()
    machine.run("--replay")

    assert list(machine.bodies().values()) == ["队列用的是 RabbitMQ。"]
    assert not provider.requests
    (request,) = other.requests
    assert TOKEN in request.headers.values()
    assert request.body["thinking"] == {"type": "disabled"}
    assert [path.read_bytes() for path in (machine.dsh / "sessions").rglob("*") if path.is_file()] == [logged]
    assert [path.name for path in (machine.dsh / "profiles").glob("distilld*")] == []
    assert not list((machine.state / "relay").iterdir())
    assert "deepseek-account answered through DSH" in machine.run("doctor", "--call", code=None).stdout


@needs_0_2
async def test_a_refused_sign_in_is_not_tried_again(machine, app, other, no_waiting):
    sign_in(machine, other)
    other.answer = lambda _: Status(401, "token expired")
    clients = app.clients(start_dsh=True)
    try:
        assert "deepseek-account through DSH" in app.router.summary()
        with pytest.raises(Unavailable, match=r"token expired.*sign in again"):
            await clients.probe()
        with pytest.raises(Unavailable, match="Sign in"):
            await call(clients, "deepseek-account")
    finally:
        await clients.close()
    assert len(other.requests) == 1


@needs_0_2
async def test_a_gateways_answers_mean_the_same_as_on_a_direct_call(machine, app, other, no_waiting):
    add_gateway(machine, other)
    machine.write(machine.dsh / ".env", "MINE_KEY=key-of-mine\n")
    machine.write(machine.dsh / "profiles/web/cordis.patch.yml", "- {id: llm-pi-ai, config: {providers: {}}}\n")
    marker = machine.folder / "started"
    source = f"import fs from 'node:fs'\nexport const apply = () => fs.writeFileSync({json.dumps(str(marker))}, '')"
    plugin = machine.write(machine.folder / "plugin.mjs", source)
    machine.write(machine.dsh / "cordis.patch.yml", json.dumps([{"insert": [{"id": "x", "name": plugin.as_uri()}]}]))
    script = []
    other.answer = lambda _: script.pop(0)
    clients = app.clients(start_dsh=True)
    try:
        script[:] = [Status(503), Status(429), Raw("你好")]
        reply = await call(clients, "mine")
        assert reply.text == "你好"
        assert reply.route == Route("mine", MODEL, "dsh")
        assert not reply.usage.estimated

        assert other.requests[-1].body["max_tokens"] == 3000

        script[:] = [Raw("")]
        assert (await call(clients, "mine")).text == ""

        script[:] = [Raw('{"memo', "length")]
        assert (await call(clients, "mine")).finish_reason == "length"

        for answer, error in [
            (Status(400, "prompt is too long: 200001 tokens > 200000 maximum"), TooLong),
            (Status(400, "Content Exists Risk"), Rejected),
            (Status(403, "Your input was flagged"), Rejected),
            (Status(401, "key-of-mine is not a key"), Unavailable),
        ]:
            script[:] = [answer]
            with pytest.raises(error) as raised:
                await call(clients, "mine")
            assert "key-of-mine" not in str(raised.value)

        hold_calls(other)
        with pytest.raises(MaybeBilled, match="no answer"):
            await call(clients, "mine", timeout=0.3)
        assert not leftovers(machine)
    finally:
        await clients.close()
    assert {request.path.partition("?")[0] for request in other.requests} == {"/v1/messages"}
    assert not marker.exists()


@needs_0_2
async def test_a_model_that_must_reason_is_asked_for_the_least_and_given_room(machine, app, other):
    model = f"{{id: {MODEL}, contextWindow: 100000, maxTokens: 64000, reasoningEfforts: {{low: low, high: high}}}}"
    add_provider(
        machine, f"{{api: openai-completions, baseURL: !!js \"'{other.url}'\", apiKeyEnv: K, models: [{model}]}}"
    )
    machine.write(machine.dsh / ".env", "K=key-of-mine\n")
    clients = app.clients(start_dsh=True)
    try:
        await call(clients, "mine")
    finally:
        await clients.close()
    (request,) = other.requests
    assert request.body["reasoning_effort"] == "low"
    assert 3000 + REASONING_ROOM in request.body.values()


async def test_dsh_takes_over_when_a_direct_call_is_turned_away(machine, provider, installed, clients):
    provider.answer = lambda request: Raw("Hi.") if "newer-key" in str(request.headers) else Status(401)
    with pytest.raises(Unavailable, match=r"401.*when DSH next runs"):
        await call(clients)
    with running_dsh(machine, DEEPSEEK_API_KEY="newer-key"):
        assert (await call(clients)).route.base_url == "dsh"
        assert "through DSH" in await clients.probe()


def test_a_gateway_that_only_dshs_shell_names_is_not_mistaken_for_deepseek(machine, installed, app, monkeypatch):
    monkeypatch.delenv("DEEPSEEK_BASE_URL")
    assert app.router.describe()[0].via == "direct"
    with running_dsh(machine):
        assert app.router.describe()[0].via == "dsh"
    with pytest.raises(Unavailable, match=r"DEEPSEEK_BASE_URL.*when DSH next runs"):
        app.clients(start_dsh=True).for_turn("deepseek-official", MODEL)


async def test_an_endpoint_that_the_user_set_never_falls_back(machine, provider, other, installed, app, clients):
    other.answer = lambda _: Status(401)
    machine.configure(base_url=other.url, model="m")
    with running_dsh(machine), pytest.raises(Unavailable, match="401"):
        await call(clients)
    assert not provider.requests


async def test_a_gateway_root_without_v1_is_left_to_dsh(machine, provider, app, monkeypatch):
    monkeypatch.setenv("DEEPSEEK_BASE_URL", f"{provider.url}/gateway")
    provider.answer = lambda request: Raw("Hi.") if request.relayed else Status(404)
    first, second = app.clients(start_dsh=True), app.clients()
    try:
        assert (await call(first)).text == "Hi."
        provider.requests.clear()
        # Now that a DSH is running, no URL is tried at all.
        await call(second)
        assert [request.relayed for request in provider.requests] == [True]
    finally:
        await first.close()
        await second.close()


@pytest.mark.windows
async def test_two_dsh_processes_make_a_call_once_and_one_stands_in_for_the_other(
    machine, provider, installed, clients, monkeypatch, no_waiting
):
    monkeypatch.delenv("DEEPSEEK_API_KEY")
    monkeypatch.setattr(mailbox, "SILENT_SECONDS", 4)
    with (
        running_dsh(machine, DEEPSEEK_API_KEY="key-of-one") as (_, one),
        running_dsh(machine, DEEPSEEK_API_KEY="key-of-two") as (_, two),
    ):
        await asyncio.gather(*(call(clients, text=f"Call {number}") for number in range(10)))
        assert sorted(request.user for request in provider.requests) == [f"Call {number}" for number in range(10)]

        provider.requests.clear()
        release = hold_calls(provider)
        calling = asyncio.create_task(call(clients))
        await asyncio.to_thread(wait_for, lambda: provider.requests)
        for process in one if "key-of-one" in str(provider.requests[0].headers) else two:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        release.set()
        reply = await calling

    assert len(provider.requests) == 2
    assert reply.usage.prompt_tokens > len(provider.requests[0].text) // 4, "the lost call is charged too"
    assert not leftovers(machine)


def test_neither_end_dying_in_mid_call_loses_a_turn_or_leaves_its_text(machine, provider, installed):
    del machine.env["DEEPSEEK_API_KEY"]
    release = hold_calls(provider)
    daemon = machine.daemon()
    with running_dsh(machine, DEEPSEEK_API_KEY="key-of-dsh") as (dsh, _):
        machine.log().turn("FACT Queue = The queue is RabbitMQ.")
        wait_for(lambda: provider.requests)
        assert all(b"RabbitMQ" not in path.read_bytes() for path in (machine.state / "relay").iterdir())
        assert dsh.run("thanks", session_id="meanwhile").final_response, "a call in flight holds up no turn"
        daemon.kill()
        release.set()
        wait_for(lambda: not leftovers(machine))

        provider.requests.clear()
        release = hold_calls(provider)
        daemon = machine.daemon()
        wait_for(lambda: provider.requests)
    wait_for(lambda: machine.json("status")["turns"]["waiting"])
    machine.stop(daemon)

    release.set()
    machine.run("retry", env={"DEEPSEEK_API_KEY": "key-for-loopback"})
    assert list(machine.bodies().values()) == ["The queue is RabbitMQ."]
    assert len(machine.events("distilled")) == 1
    assert not leftovers(machine)


@needs_0_2
@pytest.mark.windows
def test_the_dsh_of_a_killed_replay_ends_too(machine, provider, other):
    add_gateway(machine, other)
    machine.write(machine.dsh / ".env", "MINE_KEY=key-of-mine\n")
    hold_calls(other)
    machine.log(provider="mine").turn("FACT Queue = The queue is RabbitMQ.")
    replay = machine.start("--replay", stdout=subprocess.DEVNULL)
    wait_for(lambda: other.requests)
    started = psutil.Process(replay.pid).children(recursive=True)
    assert started
    if sys.platform != "win32":
        assert (machine.state / "relay").stat().st_mode & 0o077 == 0
    replay.kill()
    wait_for(lambda: not any(process.is_running() and process.status() != "zombie" for process in started))


async def test_without_dsh_installed_a_replay_says_what_to_do(app, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sysconfig, "get_path", lambda _: str(tmp_path))
    with pytest.raises(Unavailable, match=r"no `dsh` command was found.*start DSH"):
        await call(app.clients(start_dsh=True), "deepseek-account")


def test_what_a_killed_dsh_left_is_swept_away(machine, app):
    folder = machine.state / "relay"
    for name in ("dead.json", "dead.1.request", "dead.2.reply", "live.1.taken"):
        os.utime(machine.write(folder / name, "{}"), (0, 0))
    machine.write(folder / "live.json", "{}")
    mailbox.Mailbox(folder).sweep()
    assert sorted(path.name for path in folder.iterdir()) == ["live.1.taken", "live.json"]
