"""Where turns and keys go."""

import pytest

from distilld.llm.errors import Unavailable
from testbed.provider import Status
from tests.llm.setups import TOKEN, add_provider, call, sign_in


def test_each_turn_goes_to_its_own_provider_with_that_providers_key(machine, provider, other):
    add_provider(machine, f"{{api: openai-completions, baseURL: '{other.url}/v1', apiKeyEnv: MINE_KEY}}")
    machine.write(machine.dsh / ".env", "MINE_KEY=key-of-mine\n")
    machine.write(machine.project / ".env", f"DEEPSEEK_BASE_URL={other.url}\n")
    log = machine.log().turn("For DeepSeek.")
    log.provider = "mine"
    log.turn("For mine.")
    machine.run(
        "--replay",
        env={
            "DEEPSEEK_BASE_URL": f"{provider.url}/anthropic",
            "OPENAI_API_KEY": "unrelated-key-1",
            "OPENAI_ORG_ID": "org-1",
        },
    )
    (first,), (second,) = provider.requests, other.requests
    assert first.path == "/chat/completions"
    assert first.headers["authorization"] == "Bearer key-for-loopback"
    assert "For mine" not in first.user
    assert second.path == "/v1/chat/completions"
    assert second.headers["authorization"] == "Bearer key-of-mine"
    assert "For DeepSeek" not in second.user
    assert "org-1" not in str(first.headers) + str(second.headers)


@pytest.mark.parametrize(
    "row",
    [
        "{api: anthropic-messages, baseURL: 'URL'}",
        "{api: openai-completions, baseURL: !!js env.X}",
        "{api: openai-completions, baseURL: 'URL', headers: {X-Key: !!js env.X}}",
        "{api: openai-completions, baseURL: 'URL', apiKeyEnv: ABSENT}",
        "{}",
    ],
)
def test_a_route_that_only_dsh_knows_waits_for_dsh(machine, app, clients, other, row):
    add_provider(machine, row.replace("URL'", f"{other.url}'"))
    (status,) = app.router.describe()
    assert (status.provider, status.via, status.problem) == ("mine", "dsh", "")
    assert "mine through DSH" in app.router.summary()
    with pytest.raises(Unavailable, match=r"provider mine.*when DSH next runs"):
        clients.for_turn("mine", "m")


def test_a_turn_without_a_route_waits_and_is_sent_nowhere_else(machine, provider, other):
    add_provider(machine, f"{{api: anthropic-messages, baseURL: '{other.url}/one'}}", "web")
    add_provider(machine, f"{{api: anthropic-messages, baseURL: '{other.url}/two'}}", "sdk")
    machine.log(provider="mine").turn("FACT Queue = RabbitMQ.")
    machine.run("--replay", code=1)
    for command in ("status", "doctor"):
        report = machine.run(command, code=None).stdout
        assert "provider mine" in report
        assert "base_url" in report
    assert not provider.requests
    assert not other.requests
    machine.run("config", "provider=deepseek-official", "model=deepseek-pro")
    machine.run("retry")
    assert provider.requests[0].body["model"] == "deepseek-pro"


@pytest.mark.parametrize(
    ("url", "key", "header", "problem"),
    [
        ("http://127.0.0.1:36495v1", "sk-secret", "x", "its URL has no valid host and port"),
        ("http://[::1/v1", "sk-secret", "x", "its URL has no valid host and port"),
        ("ftp://127.0.0.1/v1", "sk-secret", "x", "its URL must start with http://"),
        ("http://127.0.0.1:1/v1\u200b", "sk-secret", "x", "its URL holds a space or an invisible character"),
        ("http://127.0.0.1:1/v1", "sk-secret\u200b", "x", "its key holds the character U+200B"),
        ("http://127.0.0.1:1/v1", "sk-secret", "团队", "its header X-Team holds the character U+56E2"),
    ],
)
async def test_a_bad_url_or_key_in_dshs_files_is_a_named_problem(machine, app, clients, url, key, header, problem):
    add_provider(machine, f"{{api: openai-completions, baseURL: '{url}', apiKeyEnv: K, headers: {{X-Team: {header}}}}}")
    machine.write(machine.dsh / ".env", f"K={key}\n")
    with pytest.raises(Unavailable) as raised:
        await call(clients, "mine")
    assert problem in str(raised.value)
    assert "sk-secret" not in str(raised.value)
    assert app.router.describe()[0].problem == str(raised.value)


async def test_before_any_turn_a_probe_takes_the_route_that_is_described(machine, provider, other, clients):
    add_provider(machine, f"{{api: openai-completions, baseURL: '{other.url}'}}")
    assert "no call was made" in await clients.probe()
    add_provider(machine, f"{{api: openai-completions, baseURL: '{other.url}', models: [{{id: small}}]}}")
    assert "small of mine answered" in await clients.probe()
    assert not provider.requests


def test_the_token_of_a_sign_in_is_masked_by_value(machine, app, other):
    sign_in(machine, other)
    assert app.redactor.mask(f"A grant from {other.url}: {TOKEN}") == f"A grant from {other.url}: [REDACTED]"


def test_a_file_of_dshs_that_cannot_be_read_is_named(machine, app):
    machine.write(machine.dsh / "profiles/web/cordis.patch.yml", "- id: [")
    assert "cordis.patch.yml, line" in app.router.describe()[0].problem


def test_an_endpoint_override_gets_only_its_own_key(machine, other):
    machine.log().turn("One.")
    machine.run("--replay", env={"DISTILLD_BASE_URL": other.url, "DISTILLD_MODEL": "m"})
    machine.configure(base_url=machine.provider.url, model="m", api_key="key-in-the-file")
    machine.run("--replay", "--redo", env={"DISTILLD_BASE_URL": other.url})
    machine.run("--replay", "--redo", env={"DISTILLD_BASE_URL": other.url, "DISTILLD_API_KEY": "its-own"})
    assert [request.headers["authorization"] for request in other.requests] == [
        "Bearer none",
        "Bearer none",
        "Bearer its-own",
    ]


def test_changing_the_endpoint_does_not_carry_the_old_key_along(machine, provider, other):
    machine.run("config", f"base_url={provider.url}", "model=m", "api_key=key-for-the-first")
    machine.run("config", f"base_url={other.url}")
    machine.log().turn("One.")
    machine.run("--replay")
    assert other.requests[0].headers["authorization"] == "Bearer none"


def test_a_redirect_is_not_followed(machine, provider, other):
    provider.answer = lambda _: Status(307, headers={"location": f"{other.url}/chat/completions"})
    machine.log().turn("One.")
    assert machine.json("--replay", code=1)["waiting"] == 1
    assert not other.requests
