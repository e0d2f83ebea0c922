"""mem0, the best-known alternative, on the same workload."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import psutil

from benchmarks.timing import MB, spread
from testbed.loopback import Handler, Server

REQUIREMENT = "mem0ai==2.2.1"


class _Models(Handler):
    """A chat model and an embedding model that answer at once, so that only mem0's own time is counted."""

    def do_POST(self):
        request, server = self.read_json(), self.server
        if self.path.endswith("/embeddings"):
            vectors = (
                f'{{"index":{n},"embedding":{random.choice(server.vectors)}}}' for n in range(len(request["input"]))
            )
            reply = f'{{"data":[{",".join(vectors)}]}}'
        else:
            server.characters += sum(len(message["content"]) for message in request["messages"])
            facts = re.findall(r"FACT (.+)", server.prompt)
            content = json.dumps({"memory": [{"text": fact} for fact in facts]})
            reply = json.dumps({"choices": [{"message": {"content": content}}]})
        self.reply(200, reply, {})


def mem0(machine, workload):
    # In an environment of its own, so that it shares no library with distilld.
    python = machine.folder / "mem0/bin/python"
    subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", REQUIREMENT], check=True)
    with Server(_Models) as models:
        models.characters = 0
        models.vectors = [json.dumps([round(workload.chance.random(), 8) for _ in range(1536)]) for _ in range(200)]
        child = machine.start(
            Path(__file__).with_name("driver.py"),
            machine.folder / "vectors",
            command=(python,),
            env={"MEM0_TELEMETRY": "False", "OPENAI_API_KEY": "key-for-loopback", "OPENAI_BASE_URL": models.url},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        yield from _figures(child, models, workload)


def _figures(child, models, workload):
    def call(method, argument, **options):
        print(json.dumps([method, argument, options]), file=child.stdin, flush=True)
        seconds = child.stdout.readline()
        assert seconds, child.output.read_text()
        return float(seconds)

    def save():
        return call("add", workload.text(200), user_id="bench", infer=False)

    def search():
        return call("search", workload.text(workload.chance.choice([40, 120, 400])), filters={"user_id": "bench"})

    own = 0
    for _ in range(300):
        models.prompt, answer = workload.exchange()
        own += len(models.prompt) + len(answer)
        turn = [{"role": "user", "content": models.prompt}, {"role": "assistant", "content": answer}]
        call("add", turn, user_id="bench")
    yield "characters a turn", f"{(models.characters - own) / 300:.0f}"
    held = 0
    for entries in (500, 10_000):
        for _ in range(entries - held):
            save()
        yield f"{entries:,} entries: resident memory", f"{psutil.Process(child.pid).memory_info().rss / MB:.0f} MB"
        yield f"{entries:,} entries: a search", spread([search() for _ in range(60)])
        yield f"{entries:,} entries: a save", spread([save() for _ in range(60)])
        held = entries + 60
