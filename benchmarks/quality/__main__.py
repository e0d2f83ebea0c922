"""Scores memory quality. The route is DISTILLD_BASE_URL with DISTILLD_MODEL and DISTILLD_API_KEY, or an option."""

import argparse
import asyncio
import os
import resource
import tempfile
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.quality.exchange import Exchange
from benchmarks.quality.scenario import load, play
from distilld.fronts.cli.daemon import start_logging
from testbed.provider import Provider


async def evaluate(scenarios, settings, at_once):
    room = asyncio.Semaphore(at_once)

    async def one(scenario):
        async with room:
            with tempfile.TemporaryDirectory() as folder:
                return [(*check, scenario["id"]) for check in await play(scenario, Path(folder), settings)]

    return [check for checks in await asyncio.gather(*map(one, scenarios)) for check in checks]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("set", choices=["tuning", "held_back"])
    route = parser.add_mutually_exclusive_group(required=not os.environ.get("DISTILLD_BASE_URL"))
    route.add_argument("--builtin", action="store_true", help="score the built-in extractor")
    route.add_argument("--files", type=Path, metavar="DIR", help="write DIR/requests.jsonl, read DIR/replies.jsonl")
    parser.add_argument("--misses", action="store_true", help="list each check that did not hold")
    options = parser.parse_args()
    start_logging(quiet=True)
    # Scenarios run side by side, each with its own databases.
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    settings = {"model": "builtin"} if options.builtin else {}
    with ExitStack() as stack:
        if options.files:
            provider = stack.enter_context(Provider())
            provider.answer = stack.enter_context(closing(Exchange(options.files)))
            settings = {"base_url": provider.url, "model": "files", "timeout_seconds": 3600}
        checks = asyncio.run(evaluate(load(options.set), settings, 64 if options.files else 4))
    results = defaultdict(list)
    for measure, held, about, scenario in checks:
        results[measure].append(held)
        if options.misses and not held:
            print(f"MISS {measure} [{scenario}] {about}")
    for measure, outcomes in sorted(results.items()):
        print(f"{measure:<40} {sum(outcomes):>4}/{len(outcomes):<4} {sum(outcomes) / len(outcomes):7.1%}")


main()
