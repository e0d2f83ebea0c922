"""DSH's configuration as its users have it, with every URL on loopback."""

import json

from distilld.distill import prompts
from testbed.provider import MODEL

TOKEN = "account-token-for-loopback"


def add_provider(machine, row, profile="web"):
    patch = f"- id: llm-pi-ai\n  config:\n    providers:\n      mine: {row}\n"
    machine.write(machine.dsh / f"profiles/{profile}/cordis.patch.yml", patch)


def add_gateway(machine, server, profile="sdk"):
    """It speaks only Anthropic's protocol, and takes its key from MINE_KEY."""
    models = f"[{{id: {MODEL}, contextWindow: 100000, maxTokens: 16000}}]"
    row = f"{{api: anthropic-messages, baseURL: '{server.url}', apiKeyEnv: MINE_KEY, models: {models}}}"
    add_provider(machine, row, profile)


def sign_in(machine, server):
    """A DeepSeek account, and no key anywhere."""
    del machine.env["DEEPSEEK_API_KEY"]
    origins = {"platformOrigin": server.url, "inferenceOrigin": server.url, "allowLoopbackHttp": True}
    patches = [
        {"id": "deepseek-account", "config": origins},
        {"id": "llm-deepseek-account", "config": {"baseURL": f"{server.url}/anthropic"}},
    ]
    machine.write(machine.dsh / "profiles/sdk/cordis.patch.yml", json.dumps(patches))
    grant = {"kind": "grant", "payload": {"version": 1, "token": TOKEN, "issuer": server.url}}
    credentials = {"version": 1, "records": {"deepseek-account-platform/default": grant}}
    machine.write(machine.dsh / ".credentials.yaml", json.dumps(credentials)).chmod(0o600)


async def call(clients, provider="deepseek-official", model=MODEL, text="Hello.", timeout=30):
    return await clients.for_turn(provider, model).complete("distill", prompts.DISTILL, text, 3000, timeout)
