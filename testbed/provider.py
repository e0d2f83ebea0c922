"""A model provider on loopback. It answers distilld's calls, direct or through DSH, and those of DSH's agent."""

import json
import time
from dataclasses import dataclass, field

from testbed.loopback import Handler, Server
from testbed.marked import marked_facts

MODEL = "deepseek-flash"


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    received: float

    @property
    def relayed(self):
        """Whether DSH sent it. distilld's own calls do not stream."""
        return bool(self.body.get("stream"))

    @property
    def purpose(self):
        """None for a request of DSH's agent. A relayed call has no header, and is known by its system prompt."""
        if not self.relayed:
            return self.headers.get("x-distilld-purpose")
        from distilld.distill import prompts
        from distilld.llm.clients import PROBE_PROMPT

        purposes = {prompts.DISTILL: "distill", prompts.FUSE: "fuse", PROBE_PROMPT: "distill"}
        return {prompt.strip(): purpose for prompt, purpose in purposes.items()}.get(self.system.strip())

    @property
    def system(self):
        return _text(self.body.get("system") or self.body["messages"][0]["content"])

    @property
    def user(self):
        return _text(self.body["messages"][-1]["content"])

    @property
    def text(self):
        contents = [self.body.get("system"), *(message["content"] for message in self.body["messages"])]
        return "".join(map(_text, contents))


def _text(content):
    return content if isinstance(content, str) else "".join(block.get("text", "") for block in content or [])


@dataclass
class Status:
    """An HTTP error in place of a completion."""

    code: int
    message: str = "refused"
    headers: dict = field(default_factory=dict)
    # Other fields of the error.
    details: dict = field(default_factory=dict)


@dataclass
class Raw:
    """A completion's content, word for word."""

    content: str
    finish_reason: str = "stop"
    # Other fields of the response.
    envelope: dict = field(default_factory=dict)


class Provider(Server):
    def __init__(self, port=0):
        # For distilld: a function from a request to a JSON value, a `Raw` or a `Status`.
        self.answer = marked_facts
        self.delay = 0
        self.requests = []
        # For DSH: its next answers, each a text or (tool name, arguments).
        self.agent_steps = []
        self.agent_requests = []
        super().__init__(_Handler, port)

    def handle_error(self, request, client_address):
        """Clients are killed in mid-call on purpose."""

    def calls(self, purpose):
        return [request for request in self.requests if request.purpose == purpose]


class _Handler(Handler):
    def do_GET(self):
        """DSH asks a signed-in account for its models."""
        self.reply(200, json.dumps({"data": [{"id": MODEL, "api_capabilities": {"anthropic_messages": {}}}]}), {})

    def do_POST(self):
        body = self.read_json()
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body, time.time())
        if request.purpose:
            self._complete(request)
        else:
            self._take_agent_step(request)

    def _complete(self, request):
        self.server.requests.append(request)
        answer = self.server.answer(request)
        if isinstance(answer, Status):
            error = {"message": answer.message, **answer.details}
            self.reply(answer.code, json.dumps({"error": error}), answer.headers)
            return
        time.sleep(self.server.delay)
        raw = answer if isinstance(answer, Raw) else Raw(json.dumps(answer, ensure_ascii=False))
        if request.relayed:
            self._stream(request, raw, f"relayed_{len(self.server.requests)}")
            return
        choice = {"message": {"role": "assistant", "content": raw.content}, "finish_reason": raw.finish_reason}
        usage = {"prompt_tokens": len(request.text) // 4, "completion_tokens": 20, "prompt_cache_hit_tokens": 64}
        self.reply(200, json.dumps({"choices": [choice], "usage": usage} | raw.envelope), {})

    def _take_agent_step(self, request):
        server = self.server
        server.agent_requests.append(request)
        step = server.agent_steps.pop(0) if server.agent_steps else "Done."
        self._stream(request, Raw(step) if isinstance(step, str) else step, f"call_{len(server.agent_requests)}")

    def _stream(self, request, step, call_id):
        if "/messages" in request.path:
            chunks = [f"event: {e['type']}\ndata: {json.dumps(e)}" for e in _anthropic_events(step, call_id)]
        else:
            chunks = [f"data: {json.dumps(_openai_chunk(step, call_id))}", "data: [DONE]"]
        self.reply(200, "\n\n".join([*chunks, ""]), {"content-type": "text/event-stream"})


def _anthropic_events(step, call_id):
    if isinstance(step, Raw):
        block = {"type": "text", "text": ""}
        delta = {"type": "text_delta", "text": step.content}
        stop_reason = "max_tokens" if step.finish_reason == "length" else "end_turn"
    else:
        block = {"type": "tool_use", "id": call_id, "name": step[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step[1])}
        stop_reason = "tool_use"
    usage = {"input_tokens": 1, "output_tokens": 1}
    return [
        {"type": "message_start", "message": {"id": call_id, "role": "assistant", "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def _openai_chunk(step, call_id):
    if isinstance(step, Raw):
        return {"choices": [{"index": 0, "delta": {"content": step.content}, "finish_reason": step.finish_reason}]}
    call = {
        "index": 0,
        "id": call_id,
        "type": "function",
        "function": {"name": step[0], "arguments": json.dumps(step[1])},
    }
    return {"choices": [{"index": 0, "delta": {"tool_calls": [call]}, "finish_reason": "tool_calls"}]}
