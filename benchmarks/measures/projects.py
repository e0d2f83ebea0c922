"""Projects as a whole: listing, sharing, exporting and importing them."""

import json
import os
import subprocess

from benchmarks.stock import stocked
from benchmarks.timing import spread, timed
from distilld.app import App
from testbed.machine import Machine
from testbed.repositories import repository


def _cpu(machine, *arguments):
    """Of the whole process."""
    before = os.times()
    assert machine.start(*arguments, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL).wait() == 0
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return f"{seconds:.2f} s of CPU"


def projects(machine, workload):
    app = App(machine.dsh)
    for number in range(200):
        root = repository(machine.home / f"project-{number}", f"git@example.invalid:acme/{number}.git")
        private = app.place(root).private
        workload.store(private, 50)
        machine.write(private.folder / "_project.json", json.dumps({"format": 1, "root": str(root)}))
    yield "the first `projects`, 200 repositories of 50 entries", _cpu(machine, "projects")
    yield "`projects` again", _cpu(machine, "projects")
    for name, directory in (("with memory", root), ("without", repository(machine.project))):
        yield f"finding a repository's scopes, {name}", spread([timed(app.place, directory) for _ in range(200)])


def sharing(machine, workload):
    app, place = stocked(machine, workload, 2000)
    app.store.projects.record(place.private)
    archive = machine.home / "memory.zip"
    yield "export 2,000 entries", _cpu(machine, "export", archive)
    other = Machine(machine.folder / "other", machine.provider)
    yield "import them", _cpu(other, "import", archive)
    yield "import them again", _cpu(other, "import", archive)
    yield "share 2,000 entries", _cpu(machine, "share")
    yield "unshare them", _cpu(machine, "unshare", "--yes")


MEASURES = [projects, sharing]
