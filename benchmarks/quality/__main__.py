"""Scores memory quality. The route is DISTILLD_BASE_URL with DISTILLD_MODEL and DISTILLD_API_KEY, or an option."""

import argparse
import asyncio
import os
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from unittest import mock

from benchmarks.quality.exchange import Exchange
from benchmarks.quality.scenario import load, now, play
from benchmarks.quality.scoring import score
from distilld.core import clock
from distilld.fronts.cli.daemon import start_logging
from testbed.provider import Provider

SETS = ["tuning", "held_back", "conversations_tuning", "conversations_held_back"]

# After a set's name: its scenarios in which something ends, with their sessions read in the wrong order.
NEWEST_FIRST = ":newest_first"


def scenarios_of(name):
    scenarios = load(name.removesuffix(NEWEST_FIRST))
    if not name.endswith(NEWEST_FIRST):
        return scenarios
    return [
        scenario
        for scenario in scenarios
        if len(scenario["sessions"]) > 1
        and ("retracted" in scenario or any("replaced" in fact or "trap" in fact for fact in scenario["facts"]))
    ]


async def evaluate(names, settings, at_once):
    """For each set, each scenario as it was played, with its checks."""
    room = asyncio.Semaphore(at_once)
    # Scoring keeps the processor busy, and at once it would hold up the scenarios that are still being played.
    scoring = asyncio.Lock()

    async def one(scenario, name):
        async with room:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                played = await play(scenario, Path(folder), settings, name.endswith(NEWEST_FIRST))
                async with scoring:
                    return played, await asyncio.to_thread(score, played)

    with mock.patch.object(clock, "now", now.get):
        sets = (asyncio.gather(*(one(scenario, name) for scenario in scenarios_of(name))) for name in names)
        return await asyncio.gather(*sets)


def report_checks(results, misses):
    by_measure = defaultdict(list)
    for played, checks in results:
        for check in checks:
            by_measure[check.measure].append(check.held)
            if misses and not check.held:
                print(f"MISS {check.measure} [{played.scenario['id']}] {check.about}")
    for measure, held in sorted(by_measure.items()):
        print(f"{measure:<42} {sum(held):>4}/{len(held):<4} {sum(held) / len(held):7.1%}")


def report_cost(results):
    for way, is_packed in (("live", False), ("packed", True)):
        played = [played for played, _ in results if bool(played.scenario.get("packed")) == is_packed]
        turns = sum(len(scenario.outcomes) for scenario in played)
        calls = [call for scenario in played for call in scenario.calls]
        if calls:
            fusions = sum(call["purpose"] == "fuse" for call in calls)
            read = sum(call["usage"]["prompt_tokens"] for call in calls)
            written = sum(call["usage"]["completion_tokens"] for call in calls)
            print(
                f"{way}, for each of {turns} turns: {len(calls) / turns:.2f} calls ({fusions / turns:.2f} to fuse), "
                f"{read / turns:.0f} tokens in, {written / turns:.0f} out"
            )


def with_files(options):
    if sys.platform != "win32":
        import resource

        # Scenarios run side by side, each with its own databases.
        resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with Provider() as provider, closing(Exchange(options.files)) as exchange:
        provider.answer = exchange
        # Packs that go side by side must both be sent before one is answered, or their requests would vary.
        provider.delay = 1
        settings = {"base_url": provider.url, "model": "files", "timeout_seconds": 3600}
        results = asyncio.run(evaluate(options.sets, settings, 128))
        if options.prune:
            exchange.prune()
    return results


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("sets", nargs="+", choices=[*SETS, *(name + NEWEST_FIRST for name in SETS)])
    route = parser.add_mutually_exclusive_group(required=not os.environ.get("DISTILLD_BASE_URL"))
    route.add_argument("--builtin", action="store_true", help="score the built-in extractor")
    route.add_argument("--files", type=Path, metavar="DIR", help="write DIR/requests.jsonl, read DIR/replies.jsonl")
    parser.add_argument("--prune", action="store_true", help="delete the replies in DIR that no request asked for")
    parser.add_argument("--misses", action="store_true", help="list each check that did not hold")
    options = parser.parse_args()
    start_logging(quiet=True)
    if options.files:
        sets = with_files(options)
    else:
        sets = asyncio.run(evaluate(options.sets, {"model": "builtin"} if options.builtin else {}, 4))
    for name, results in zip(options.sets, sets, strict=True):
        print(f"\n{name}: {len(results)} scenarios")
        report_checks(results, options.misses)
        report_cost(results)


main()
