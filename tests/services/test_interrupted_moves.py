"""A command that is killed while it moves or imports memory loses nothing, and running it again doubles nothing."""

import random
import shutil
import subprocess
import sys

import pytest

from tests.services.people import Computer

# Runs distilld, and kills it just before its nth change to a file or folder. With 0 it says how many there are.
KILLER = """
import atexit, os, signal, sys
import distilld.fronts.cli

limit, steps = int(sys.argv.pop(1)), 0

def counted(function):
    def wrapper(*arguments, **options):
        global steps
        steps += 1
        if steps == limit:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return function(*arguments, **options)
    return wrapper

os.fsync, os.replace, os.rename, os.unlink = map(counted, (os.fsync, os.replace, os.rename, os.unlink))
atexit.register(lambda: print(steps, file=sys.stderr))
distilld.fronts.cli.main()
"""
TEXTS = ["New 0", "New 1", "New 2"]
KILLS = 6


def stock(computer):
    for number in range(3):
        computer.save(f"Topic {number}", f"Old {number}")
        computer.save(f"Topic {number}", f"New {number}")


def sharing(me):
    stock(me)
    return ["share"]


def unsharing(me):
    stock(me)
    me.app.sharing.share(me.place())
    return ["unshare", "--yes"]


def relinking(me):
    old = Computer(me.home, me.home / "old")
    old.project.mkdir()
    stock(old)
    old.project.rmdir()
    return ["relink", old.project]


def importing(me):
    other = Computer(me.home / "other", me.project)
    other.save("Topic 0", "Old 0")
    me.take(other.export())
    stock(other)
    return ["import", other.export()]


@pytest.mark.windows
@pytest.mark.parametrize("prepare", [sharing, unsharing, relinking, importing])
def test_a_kill_at_any_step_loses_and_doubles_nothing(app, machine, prepare):
    arguments = prepare(Computer(machine.home, machine.project))
    folders = {"memory-projects": machine.dsh / "memory-projects", "shop": machine.project}
    for name, folder in folders.items():
        shutil.copytree(folder, machine.folder / name)

    def run_until(step):
        for name, folder in folders.items():
            shutil.rmtree(folder / ".dsh" if name == "shop" else folder, ignore_errors=True)
            shutil.copytree(machine.folder / name, folder, dirs_exist_ok=True)
        command = [sys.executable, "-c", KILLER, str(step), *map(str, arguments)]
        return subprocess.run(command, cwd=machine.project, env=machine.env, capture_output=True, input=b"")

    steps = int(run_until(0).stderr.split()[-1])
    for step in random.Random(1).sample(range(1, steps), min(KILLS, steps - 1)):
        run_until(step)
        me = Computer(machine.home, machine.project)
        if prepare is not importing:
            store = me.app.store
            assert {entry.body for entry in store.entries(store.every_scope())} == set(TEXTS), step
        machine.run(*arguments, code=None)
        assert me.bodies() == TEXTS, step
        assert sorted(me.past()) == ["Old 0", "Old 1", "Old 2"], step
        assert all(entry.scope.shared == (prepare is sharing) for entry in me.entries()), step
