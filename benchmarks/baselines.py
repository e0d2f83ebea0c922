"""The obvious ways to do what distilld does, timed in the same run."""

import io
import json
import urllib.request

import zstandard


def _streams(machine):
    for path in machine.dsh.glob("sessions/*/*/*.zstd"):
        with open(path, "rb") as file:
            yield zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)


def decompress(machine):
    for stream in _streams(machine):
        while stream.read(1 << 20):
            pass


def parse_every_line(machine):
    for stream in _streams(machine):
        for line in io.BufferedReader(stream, 1 << 20):
            json.loads(line)


def scan_files(folder, prompt):
    words = set(prompt.split())
    return sorted(folder.glob("*.md"), key=lambda path: len(words & set(path.read_text("utf-8").split())))[-20:]


def call_in_series(provider, turns):
    body = json.dumps({"messages": [{"role": "user", "content": "x" * 1000}]}).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(turns):
        opener.open(urllib.request.Request(provider.url, body, {"X-Distilld-Purpose": "distill"})).read()
