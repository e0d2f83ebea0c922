"""Direct calls: what each server is sent, and what its errors mean. The wordings are the providers' own."""

import pytest

from distilld.core.route import Endpoint
from distilld.llm.dialect import Dialect
from distilld.llm.errors import MaybeBilled, Rejected, TooLong, Unavailable
from distilld.llm.transport import REASONING_ROOM
from testbed.provider import Raw, Status
from tests.llm.setups import call

pytestmark = pytest.mark.usefixtures("no_waiting")
OK = Raw("{}")
JSON_MODE = {"response_format": {"type": "json_object"}}


def script(provider, *answers):
    remaining = list(answers)
    provider.answer = lambda _: remaining.pop(0) if remaining else OK


def options(request):
    return {name: value for name, value in request.body.items() if name not in ("model", "messages")}


@pytest.fixture
def serve_as(machine, provider, monkeypatch):
    """The provider stands in for one that DSH knows by this id."""

    def serve_as(name):
        row = f"{{api: openai-completions, baseURL: '{provider.url}', apiKeyEnv: DEEPSEEK_API_KEY}}"
        machine.write(
            machine.dsh / "cordis.patch.yml", f"- {{id: llm-pi-ai, config: {{providers: {{{name}: {row}}}}}}}"
        )
        return name

    return serve_as


@pytest.mark.parametrize(
    ("url", "fields"),
    [
        ("https://api.deepseek.com", {"max_tokens": 9, "thinking": {"type": "disabled"}}),
        ("https://api.openai.com/v1", {"max_completion_tokens": 9, "reasoning_effort": "none"}),
        ("https://api.xiaomimimo.com/v1", {"max_completion_tokens": 9, "thinking": {"type": "disabled"}}),
        ("https://api.together.ai/v1", {"max_tokens": 9, "reasoning": {"enabled": False}}),
        ("https://dashscope.aliyuncs.com/compatible-mode/v1", {"max_tokens": 9, "enable_thinking": False}),
        ("https://openrouter.ai/api/v1", {"max_tokens": 9, "reasoning": {"effort": "none"}}),
        ("https://open.bigmodel.cn/api/paas/v4", {"max_tokens": 9, "thinking": {"type": "disabled"}}),
    ],
)
def test_thinking_is_switched_off_in_each_servers_own_way(url, fields):
    assert Dialect(Endpoint("custom", "m", url)).fields(9) == fields | JSON_MODE


@pytest.mark.parametrize(
    ("field", "complaint"),
    [
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        ("response_format", "response_format is not supported"),
        ("chat_template_kwargs", "Unrecognized request argument supplied: chat_template_kwargs"),
        ("reasoning_effort", "Extra fields are not permitted"),
        ("reasoning_effort", "Model grok-4 does not support parameter reasoningEffort."),
    ],
)
async def test_a_field_that_a_server_refuses_is_dropped_once_and_for_all(provider, clients, serve_as, field, complaint):
    provider.answer = lambda request: Status(400, complaint) if field in request.body else OK
    await call(clients, serve_as("mine"), "m")
    await call(clients, "mine", "m")
    assert len(provider.requests) == 3
    assert 3000 in provider.requests[-1].body.values()


@pytest.mark.parametrize(
    "refusal",
    [
        Status(400, "Content Exists Risk", details={"type": "invalid_request_error", "param": None}),
        Status(400, "Something else is wrong with a parameter", details={"param": None}),
        Status(403, "Blocked", details={"metadata": {"flagged_input": "thinking too long of response_format"}}),
        Status(200, "openai/gpt requires moderation on OpenAI. Your input was flagged", details={"code": 403}),
        Status(400, "系统检测到输入或生成内容可能包含不安全或敏感内容"),
    ],
)
async def test_a_refused_text_fails_alone_and_changes_no_option(provider, clients, refusal):
    script(provider, refusal)
    with pytest.raises(Rejected):
        await call(clients)
    await call(clients)
    refused, later = provider.requests
    assert options(later) == options(refused)


@pytest.mark.parametrize(
    ("name", "complaint", "least"),
    [
        (
            "openrouter",
            "Reasoning is mandatory for this endpoint and cannot be disabled.",
            {"reasoning": {"effort": "low"}},
        ),
        ("qwen", "The value of the enable_thinking parameter is restricted to True.", {"reasoning_effort": "low"}),
        ("zai", "该模型始终思考，不支持关闭思考；请使用 low、high 或 max。", {"reasoning_effort": "low"}),
        (
            "mine",
            "'reasoning_effort' does not support 'none' with this model. Supported values are: 'minimal', 'low'.",
            {"reasoning_effort": "minimal"},
        ),
    ],
)
async def test_a_model_that_must_reason_is_asked_for_the_least_and_given_room(
    provider, clients, serve_as, name, complaint, least
):
    script(provider, Status(400, complaint))
    await call(clients, serve_as(name), "m")
    assert options(provider.requests[-1]) == {"max_tokens": 3000 + REASONING_ROOM, **JSON_MODE, **least}


async def test_a_model_that_reasons_unasked_is_given_room_once_that_cuts_it_off(provider, clients):
    usage = {"prompt_tokens": 9, "completion_tokens": 3000, "completion_tokens_details": {"reasoning_tokens": 3000}}
    script(provider, Raw("{", "length"), Raw("", "length", {"usage": usage}))
    for _ in range(3):
        await call(clients)
    assert [request.body["max_tokens"] for request in provider.requests] == [3000, 3000, 3000 + REASONING_ROOM]


@pytest.mark.parametrize("finish_reason", ["error", "insufficient_system_resource"])
async def test_a_completion_that_reports_a_failure_is_tried_again_and_charged(provider, clients, finish_reason):
    script(provider, OK, Raw('{"mem', finish_reason))
    once, twice = await call(clients), await call(clients)
    assert twice.text == "{}"
    assert twice.usage.prompt_tokens >= 2 * once.usage.prompt_tokens

    provider.answer = lambda _: Raw("", finish_reason)
    with pytest.raises(MaybeBilled, match=finish_reason):
        await call(clients)


@pytest.mark.parametrize(
    "answer",
    [
        Status(400, "This model's maximum prompt length is 131072 but the request contains 537812 tokens."),
        Status(400, "Invalid request: Your request exceeded model token limit: 262144"),
        Status(400, "<400> InternalError.Algo.InvalidParameter: Range of input length should be [1, 30720]"),
        Status(400, "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)."),
        Status(400, "Prompt exceeds max length"),
        Status(400, "Prompt 超长"),
    ],
)
async def test_each_wording_of_too_long_a_request_is_known(provider, clients, answer):
    script(provider, answer)
    with pytest.raises(TooLong):
        await call(clients)


@pytest.mark.parametrize(
    "answer",
    [
        Status(400, "API key not valid. Please pass a valid API key."),
        Status(400, "Model Not Exist"),
        Status(400, "Your credit balance is too low to access the API."),
        Status(402, "Insufficient Balance"),
        Status(403, "Country not supported"),
    ],
)
async def test_a_fault_of_the_account_makes_turns_wait_and_fails_none(provider, clients, answer):
    script(provider, answer)
    with pytest.raises(Unavailable, match=answer.message):
        await call(clients)
    assert len(provider.requests) == 1
    assert (await call(clients)).text == "{}", "it recovers unaided"


@pytest.mark.parametrize(
    ("finish_reason", "fault"), [("content_filter", Rejected), ("model_context_window_exceeded", TooLong)]
)
async def test_a_reply_that_is_billed_but_of_no_use_says_both(provider, clients, finish_reason, fault):
    script(provider, Raw("", finish_reason))
    reply = await call(clients)
    assert isinstance(reply.fault, fault)
    assert reply.usage.prompt_tokens == len(provider.requests[0].text) // 4


async def test_nothing_meant_for_openai_reaches_another_server(provider, clients, monkeypatch):
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: for-openai\nAuthorization: Bearer for-openai")
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "for-openai")
    await call(clients)
    assert provider.requests[0].headers["authorization"] == "Bearer key-for-loopback"
    assert "for-openai" not in str(provider.requests[0].headers)


async def test_an_error_that_echoes_the_credentials_shows_none(machine, provider, clients):
    machine.configure(base_url=f"{provider.url}/v1?key=abc%2Fdef", model="m", api_key="sk-1234")
    provider.answer = lambda request: Status(401, f"sk-1234 and abc/def are wrong for {request.path}")
    with pytest.raises(Unavailable) as raised:
        await call(clients)
    assert provider.requests[0].path == "/v1/chat/completions?key=abc%2Fdef"
    assert "are wrong" in str(raised.value)
    assert "1234" not in str(raised.value).replace(provider.url, "")
    assert "abc" not in str(raised.value)
