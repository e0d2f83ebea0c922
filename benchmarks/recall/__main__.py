"""Scores recall: whether a session is given the notes that it needs, and is spared the others."""

import argparse
import re
import statistics
import tempfile
from collections import defaultdict
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path

from benchmarks.recall.players import InProcess, ThroughDsh
from benchmarks.recall.stores import DATA, Stocker, load_projects
from distilld.app import App
from testbed.machine import Machine
from testbed.provider import Provider

ADDED_CHARS = "unrelated: characters added, on average"


def holds(texts, note):
    return "".join(note["answer"].split()) in "".join("".join(texts).split())


def checks(project, player, stocker):
    """Yields the measure, its outcome, and what it was about."""
    notes = {note["slug"]: note for note in project["notes"]}
    for task in project["tasks"]:
        texts = player.first(task["prompt"])
        missing = [slug for slug in task["needs"] if not holds(texts, notes[slug])]
        yield "first request: every needed note whole", not missing, f"{missing} {task['prompt']}"
    for case in project["direct"]:
        texts = player.later(case["prompt"])
        yield "later prompt, direct: whole", holds(texts, notes[case["needs"]]), case
    for case in project["indirect"]:
        texts, note = player.later(case["prompt"]), notes[case["needs"]]
        # A title in the digest's map does not count: it has to come with the prompt.
        has_it = holds(texts, note) or note["title"] in "".join(texts[1:])
        yield "later prompt, indirect: whole or named", has_it, case
    for case in project["errors"]:
        texts = player.fail(case["command"], case["output"])
        yield "known error: its lesson whole", holds(texts, notes[case["needs"]]), case["needs"]
    for case in project["files"]:
        stocker.touch(case["path"])
        texts = player.read(case["path"])
        yield "file: its notes whole", all(holds(texts, notes[slug]) for slug in case["needs"]), case
    for kind, case, texts in unrelated(project["unrelated"], player, stocker):
        added = "".join(texts[1:])
        whole = re.findall(r"(?m)^- \d{4}-\d\d-\d\d \[(.*?)\]", added)
        yield "unrelated: no whole note", not whole, f"{kind} {whole} {case}"
        yield ADDED_CHARS, len(added), ""


def unrelated(cases, player, stocker):
    for prompt in cases["prompts"]:
        yield "prompt", prompt, player.later(prompt)
    for error in cases["errors"]:
        yield "error", error["command"], player.fail(error["command"], error["output"])
    for path in cases["files"]:
        stocker.touch(path)
        yield "file", path, player.read(path)


def measure(projects, size, options):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        machine = stack.enter_context(closing(Machine(folder, stack.enter_context(Provider()))))
        app = App(machine.dsh)
        place = app.place(machine.project)
        stocker = Stocker(place.private, projects, keywords=options.keywords, rivals=options.rivals)
        stocker.fill(size)
        player = InProcess(app, machine.project)
        if not options.in_process:
            machine.run("install", "--no-service")
            player = ThroughDsh(machine, stack.enter_context(machine.harness()))
        for project in projects:
            stocker.turn_to(project)
            app.store.refresh(place.scopes())
            if options.after_a_task:
                player.opening = project["tasks"][0]["prompt"]
            yield from checks(project, player, stocker)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.recall", description=__doc__)
    parser.add_argument("sets", nargs="+", choices=sorted(file.stem for file in DATA.glob("*.yaml")))
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 10_000], help="memories in the store")
    parser.add_argument("--keywords", choices=["distilled", "tags", "none"], default="distilled")
    parser.add_argument("--after-a-task", action="store_true", help="open each later step's session with a task")
    parser.add_argument("--rivals", action="store_true", help="put all projects' notes in each one's store")
    parser.add_argument("--in-process", action="store_true", help="call recall directly, without DSH")
    parser.add_argument("--misses", action="store_true", help="list each check that did not hold")
    options = parser.parse_args()
    sets = [load_projects(name, options.keywords) for name in options.sets]
    for size in options.sizes:
        results = defaultdict(list)
        for name, outcome, about in chain.from_iterable(measure(projects, size, options) for projects in sets):
            results[name].append(outcome)
            if options.misses and outcome is False and about:
                print(f"MISS {name}: {about}")
        print(f"Among {size:,} memories")
        added = statistics.mean(results.pop(ADDED_CHARS))
        for name, outcomes in results.items():
            print(f"  {name:<42} {sum(outcomes):>4}/{len(outcomes):<4} {statistics.mean(outcomes):7.1%}")
        print(f"  {ADDED_CHARS:<42} {added:>4.0f}")


if __name__ == "__main__":
    main()
