"""The same questions through the Python API, MCP and the page's server."""

import asyncio
import json
import subprocess
import time
import urllib.parse
import urllib.request

from mcp import ClientSession, StdioServerParameters, stdio_client

from benchmarks.stock import stocked
from benchmarks.timing import spread
from distilld import Memory
from testbed.machine import COMMAND

CALLS = 40


async def _timed(calls, workload):
    """`calls` has a coroutine function of some words for each feature. The first call warms up."""
    figures = []
    for feature, call in calls.items():
        seconds = []
        for _ in range(CALLS + 1):
            words = workload.text(30)
            start = time.perf_counter()
            await call(words)
            seconds.append(time.perf_counter() - start)
        figures.append((feature, spread(seconds[1:])))
    return figures


async def _api(machine, workload):
    memory = Memory(machine.project, dsh_home=machine.dsh)
    calls = {
        "search": memory.search,
        "search sessions": memory.search_sessions,
        "save": lambda words: memory.save(words, words * 5),
    }
    return await _timed(calls, workload)


async def _mcp(machine, workload):
    environment = machine.env | {"DISTILLD_SESSIONS_ACROSS_PROVIDERS": "true"}
    server = StdioServerParameters(command=COMMAND, args=["mcp"], env=environment, cwd=machine.project)
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()

        async def tool(name, **arguments):
            result = await session.call_tool(name, arguments)
            assert not result.is_error, result

        calls = {
            "search": lambda words: tool("memory_search", query=words),
            "search sessions": lambda words: tool("memory_search_sessions", query=words),
            "save": lambda words: tool("memory_save", title=words, content=words * 5),
        }
        return await _timed(calls, workload)


async def _page(machine, workload):
    server = machine.start("ui", "--no-open", stdout=subprocess.PIPE, text=True)
    origin, token = server.stdout.readline().strip().split("/?token=")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    async def get(name, **fields):
        with opener.open(f"{origin}/api/{name}?{urllib.parse.urlencode(fields | {'token': token})}") as reply:
            json.load(reply)

    calls = {
        "search": lambda words: get("memories", query=words),
        "search sessions": lambda words: get("sessions", query=words),
        "open": lambda _: get("overview"),
    }
    figures = await _timed(calls, workload)
    machine.stop(server)
    return figures


def fronts(machine, workload):
    workload.sessions(machine, 1500)
    for entries in (500, 10_000):
        stocked(machine, workload, entries)
        for name, front in (("the API", _api), ("MCP", _mcp), ("the page", _page)):
            for feature, figure in asyncio.run(front(machine, workload)):
                yield f"{entries:,} entries, {name}: {feature}", figure


MEASURES = [fronts]
