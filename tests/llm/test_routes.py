"""Where turns and keys go, and how requests differ by server."""

import pytest

from testbed.marked import marked_facts
from testbed.provider import Provider, Status


@pytest.fixture
def other():
    with Provider() as other:
        yield other


def add_provider(machine, row, profile="web"):
    machine.write(
        machine.dsh / f"profiles/{profile}/cordis.patch.yml",
        f"- id: llm-pi-ai\n  config:\n    providers:\n      mine: {row}\n",
    )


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
    assert (first.path, first.headers["authorization"], "For mine" in first.user) == (
        "/chat/completions",
        "Bearer key-for-loopback",
        False,
    )
    assert (second.path, second.headers["authorization"], "For DeepSeek" in second.user) == (
        "/v1/chat/completions",
        "Bearer key-of-mine",
        False,
    )
    assert "org-1" not in str(first.headers) + str(second.headers)


@pytest.mark.parametrize(
    "row",
    [
        "{api: anthropic-messages, baseURL: 'URL'}",
        "{api: openai-completions, baseURL: !!js env.X}",
        "{api: openai-completions, baseURL: 'URL', apiKeyEnv: ABSENT}",
    ],
)
def test_a_turn_without_a_route_waits_and_is_sent_nowhere_else(machine, provider, other, row):
    add_provider(machine, row.replace("URL'", f"{other.url}'"))
    machine.log(provider="mine").turn("FACT Queue = RabbitMQ.")
    machine.run("--replay", code=1)
    for command in ("status", "doctor"):
        report = machine.run(command, code=None).stdout
        assert "provider mine" in report and "base_url" in report
    assert not provider.requests and not other.requests
    machine.run("config", "provider=deepseek-official", "model=deepseek-pro")
    machine.run("retry")
    assert provider.requests[0].body["model"] == "deepseek-pro"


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
    assert machine.json("--replay", code=1)["waiting"] == 1 and not other.requests


@pytest.mark.parametrize(
    ("field", "complaint"),
    [
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        ("response_format", "response_format is not supported"),
        ("chat_template_kwargs", "Unrecognized request argument supplied: chat_template_kwargs"),
        ("reasoning_effort", "Extra fields are not permitted"),
    ],
)
def test_a_field_that_a_server_refuses_is_dropped_once_and_for_all(machine, provider, field, complaint):
    provider.answer = lambda request: Status(400, complaint) if field in request.body else marked_facts(request)
    machine.configure(base_url=provider.url, model="m", concurrency=1)
    machine.log().turn("One.")
    machine.log().turn("Two.")
    machine.run("--replay")
    assert len(provider.requests) == 3 and 3000 in provider.requests[-1].body.values()
