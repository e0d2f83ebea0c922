"""SIGKILL before each write of a retraction, a revision and the merging of an agent's note."""

import os
import sys
from collections import Counter

import pytest

from distilld.app import App
from testbed.marked import marked_facts

# For each step in turn: copy the DSH home, replay there until killed just before that step, and replay to the end.
# It forks, so that distilld is imported only once.
KILLER = """
import itertools, os, shutil, signal, sys
import openai, distilld.fronts.cli, distilld.pipeline.job
from distilld.core.database import Database

home, share, shares = os.environ["DSH_HOME"], int(sys.argv[1]), int(sys.argv[2])

def replay(last_step):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    steps = itertools.count(1)

    def counted(function):
        def wrapper(*arguments, **options):
            if next(steps) == last_step:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments, **options)
        return wrapper

    os.fsync, os.replace, os.unlink = map(counted, (os.fsync, os.replace, os.unlink))
    Database.transaction = counted(Database.transaction)
    sys.argv[1:] = ["--replay"]
    distilld.fronts.cli.main()
    sys.exit(0)

shutil.move(home, f"{home}-before")
for step in itertools.count(1 + share, shares):
    shutil.copytree(f"{home}-before", home)
    os.environ["DISTILLD_MODEL"] = f"step-{step}"
    was_killed = replay(step) == -signal.SIGKILL
    assert replay(0) == 0, step
    shutil.move(home, f"{home}-step-{step}")
    if not was_killed:
        break
"""
# DISTILLD_TEST_KILL_STRIDE=1 kills at every step.
STRIDE = int(os.environ.get("DISTILLD_TEST_KILL_STRIDE", 3))


def model(request):
    if request.purpose == "fuse" and "title: Release" in request.user:
        return {"title": "Release", "answer": "Build, then check 9443."}
    if request.purpose == "fuse" and "title: Bun" in request.user:
        return {"title": "Package manager", "answer": "Install with bun."}
    return marked_facts(request)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
async def test_a_kill_before_any_write_loses_and_doubles_nothing(talk, machine, provider):
    provider.answer = model
    talk.save("Editor", "Use Helix.")
    await talk.say(
        "FACT Freeze = No deploys on Fridays.\nFACT Port = Staging is on 8443.\n"
        "FACT Release = Build, then check 8443.\nFACT Package manager = Install with pnpm."
    )
    log = machine.log()
    talk.save("Bun", "Install things with bun.", by_agent=True, session=log.session)
    saving = ("memory_save", {"title": "Bun", "content": "Install things with bun."}, "Saved.")
    log.turn("FORGET Freeze\nFORGET Editor\nFACT Port = Staging is on 9443.", tools=[saving])
    earlier_events = len(machine.events())

    endpoint = {"DISTILLD_BASE_URL": provider.url, "DISTILLD_API_KEY": "key-for-loopback"}
    machine.run(0, STRIDE, command=(sys.executable, "-c", KILLER), env=endpoint)

    calls = Counter(request.body["model"] for request in provider.requests)
    homes = list(machine.home.glob(".dsh-step-*"))
    assert len(homes) > 40 / STRIDE
    for home in homes:
        step = home.name.removeprefix(".dsh-")
        home.rename(machine.dsh)
        talk.app = App()
        assert sorted(talk.bodies().values()) == [
            "Build, then check 9443.",
            "FORGET Editor",
            "Install with bun.",
            "Staging is on 9443.",
            "Use Helix.",
        ], step
        assert talk.history("freeze") == ["No deploys on Fridays."], step
        assert talk.history("release") == ["Build, then check 8443.", "Build, then check 9443."], step
        assert len(talk.history("package-manager")) == 3, step
        actions = Counter(event["data"].get("action") for event in machine.events()[earlier_events:])
        del actions[None]
        assert actions == {"retracted": 1, "created": 1, "fused": 3, "merged": 1}, step
        # Four calls, and at most the one in flight again.
        assert calls[step] in (4, 5), step
        machine.dsh.rename(home)
