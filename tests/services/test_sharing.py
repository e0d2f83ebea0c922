"""Sharing a project's memory through git, relinking it, and importing other plugins' stores."""

import hashlib
import shutil
import threading

import pytest

from testbed.machine import Machine, wait_for
from testbed.marked import marked_facts


def git(machine, *arguments):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "pull.rebase=false")
    return machine.run(*identity, *arguments, command=("git",)).stdout


def commit(machine):
    git(machine, "add", "-A")
    git(machine, "commit", "-m", "Memories")


def test_a_clone_recalls_at_once_writes_only_after_its_own_share_and_merges_without_conflict(machine, provider):
    git(machine, "init", "-b", "main")
    machine.run("save", "Build", f"Run {machine.project}/build.sh with {machine.home}/tools.")
    assert "Run ./build.sh with ~/tools." in machine.run("share", "--dry-run").stdout
    assert not (machine.project / ".dsh").exists()
    machine.run("share")
    commit(machine)
    assert len(git(machine, "ls-files").split()) == 2 and str(machine.home) not in git(machine, "show")

    mate = Machine(machine.folder / "mate", provider)
    shutil.rmtree(mate.project / ".git")
    git(mate, "clone", machine.project, ".")
    assert "Run ./build.sh" in mate.run("recall").stdout
    mate.run("save", "Lint", "Use ruff.")
    assert "distilld share" in mate.run("forget", "build", code=1).stderr and git(mate, "status", "--short") == ""
    mate.run("share")
    for person, text in ((machine, "On Mondays."), (mate, "On Fridays.")):
        person.run("save", "Releases", text)
        commit(person)
    git(mate, "pull", "--no-edit")
    assert len(mate.bodies()) == 4 and git(mate, "status", "--short") == ""


def test_unshare_reverses_share(machine):
    machine.run("save", "Port", "8080")
    machine.run("share")
    machine.run("save", "Port", "9090")
    machine.run("unshare")
    assert machine.bodies() == {"port": "9090"} and not (machine.project / ".dsh").exists()


def test_a_moved_project_is_pointed_back_at_its_memory(machine):
    machine.run("save", "Port", "8080")
    machine.run("save", "Port", "9090")
    old, machine.project = machine.project, machine.project.rename(machine.home / "store")
    assert not machine.bodies() and machine.json("projects")[0]["state"] == "missing"
    machine.run("relink", old)
    assert machine.bodies() == {"port": "9090"} and machine.json("history", "port")[0]["body"] == "8080"


@pytest.mark.parametrize(
    "save", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")], ids=["clean", "Windows"]
)
def test_import_keeps_dates_categories_paths_and_marks_and_is_repeatable(machine, save):
    theirs = machine.dsh / f"memory/projects/shop-{hashlib.sha1(str(machine.project).encode()).hexdigest()[:8]}"
    files = {
        machine.project / ".dsh/memory/memories/20260203-cache.md": (
            "---\nid: x\npath: web/ui\nsaved_at: 2026-02-03T12:00:00.000Z\ntags: cdn, a: b\n---\n\n"
            "# Cache: rules\n\nPurge the CDN.\n"
        ),
        machine.dsh / "memory/memories/shell.md": "---\nsaved_at: 2026-02-04T12:00:00Z\n---\n# Shell\nUse fish.",
        theirs / "memories.md": (
            "## Decisions\n- [d-0a1b2c3d] 队列用 NATS。 <!-- 2026-03-05 auto -->\n\n"
            "## Preferences\n- [p-0a1b2c3e] Squash merges.\n"
        ),
        theirs / "topics/releases.md": "Tag, then push.\n",
    }
    for path, text in files.items():
        machine.write(path, save(text))
    machine.log()
    assert (
        sum(store["new"] for store in machine.json("import", "--dry-run", cwd=machine.home)) == 5
        and not machine.bodies()
    )
    machine.run("import", cwd=machine.home)
    entries = {entry["body"]: entry for entry in machine.json("list")}
    cache, queue = entries["Purge the CDN."], entries["队列用 NATS。"]
    assert (cache["title"], cache["path"], cache["said"][:10], cache["keywords"]) == (
        "Cache: rules",
        "web/ui",
        "2026-02-03",
        ["cdn", "a: b"],
    )
    assert (queue["category"], queue["origin"], queue["said"][:7]) == ("decision", "distilled", "2026-03")
    assert (
        entries["Use fish."]["scope"],
        entries["Squash merges."]["origin"],
        entries["Tag, then push."]["category"],
    ) == ("user", "manual", "topic")
    machine.run("forget", "shell")
    assert sum(store["new"] for store in machine.json("import")) == 0
    assert all(path.read_bytes() == save(text) for path, text in files.items())


def test_import_keeps_two_topics_with_one_value(machine):
    for name in ("web", "api"):
        machine.write(machine.project / f".dsh/memory/memories/{name}.md", f"# Testing {name}\n\nmake check\n")
    assert [machine.json("import")[0]["new"] for _ in range(2)] == [2, 0]


def test_restore_and_purge_follow_an_entry_into_the_shared_scope(machine):
    for command in (
        ["save", "Zebra", "Quokka 1"],
        ["share"],
        ["save", "Zebra", "Quokka 2"],
        ["forget", "zebra"],
        ["restore", "zebra"],
    ):
        machine.run(*command)
    assert [(entry["body"], entry["shared"]) for entry in machine.json("list")] == [("Quokka 2", True)]
    machine.run("restore", "zebra", 1)
    assert list(machine.bodies().values()) == ["Quokka 1"]
    machine.run("forget", "zebra")
    machine.run("forget", "zebra", "--purge")
    assert b"Quokka" not in machine.kept_bytes() and b"Zebra" not in machine.kept_bytes()


def test_purge_old_logs_and_imports_follow_a_project_that_was_shared_and_moved(machine):
    machine.write(machine.project / ".dsh/memory/memories/theirs.md", "# Imported\n\nFrom the other plugin.")
    machine.log(machine.project / "src").turn("FACT Queue = RabbitMQ.")
    for command in (["import"], ["forget", "imported", "--purge"], ["save", "Zebra", "Quokka"], ["share"], ["unshare"]):
        machine.run(*command)
    old, machine.project = machine.project, machine.project.rename(machine.home / "store")
    assert "not in a project" in machine.run("relink", old, cwd=machine.home, code=1).stderr
    for command in (["relink", old], ["--replay"], ["import"], ["forget", "zebra", "--purge"]):
        machine.run(*command)
    assert machine.bodies() == {"queue": "RabbitMQ."} and b"zebra" not in machine.kept_bytes().lower()


def test_purge_reaches_what_was_indexed_before_a_shared_project_moved(machine):
    machine.run("save", "Zebra", "Quokka")
    machine.run("share")
    old, machine.project = machine.project, machine.project.rename(machine.home / "store")
    machine.run("relink", old)
    machine.run("forget", "zebra", "--purge")
    assert b"quokka" not in (kept := machine.kept_bytes().lower()) and b"zebra" not in kept


def test_what_was_said_last_still_leads_once_it_is_shared(machine):
    machine.run("save", "Port", "8080.")
    machine.log().turn("FACT Port = 9090.")
    for command in (["--replay"], ["save", "Port", "8080."], ["share"]):
        machine.run(*command)
    digest = machine.run("recall").stdout
    assert digest.index("Port: 8080.") < digest.index("Port: 9090.")


def test_a_folder_cannot_be_shared_over_a_project_that_it_would_swallow(machine):
    notes = machine.write(machine.home / "work/notes/a.txt", "").parent
    machine.run("save", "Port", "8080", cwd=notes)
    refusal = machine.run("share", cwd=notes.parent, code=1).stderr
    assert "separate project" in refusal and not (notes.parent / ".dsh").exists()


def test_a_repository_inside_a_shared_project_keeps_its_own_memory(machine):
    library = machine.new_project("shop/vendor/library")
    machine.run("save", "Build", "Use zig.", cwd=library)
    machine.run("share")
    machine.log(library).turn("FACT Plan = Drop the old API.")
    machine.run("--replay")
    assert machine.bodies(library).keys() == {"build", "plan"} and not machine.bodies()


def test_history_stays_out_of_git_on_a_branch_that_lacks_the_shared_folder(machine):
    git(machine, "init", "-b", "main")
    git(machine, "commit", "--allow-empty", "-m", "Start")
    git(machine, "checkout", "-b", "feature")
    for command in (["share"], ["save", "Port", "8080"], ["save", "Zebra", "Quokka"], ["forget", "zebra"]):
        machine.run(*command)
    commit(machine)
    git(machine, "checkout", "main")
    assert list(machine.project.glob(".dsh/memory/.history/zebra*")) and git(machine, "status", "--short") == ""
    git(machine, "worktree", "add", tree := machine.home / "tree", "feature")
    assert list(machine.bodies(tree).values()) == ["8080"]


def test_a_worktree_of_a_bare_clone_recalls_what_is_committed(machine):
    git(machine, "init", "-b", "main")
    machine.run("save", "Port", "8080")
    machine.run("share")
    commit(machine)
    git(machine, "clone", "--bare", ".", "../bare.git")
    git(machine, "-C", "../bare.git", "worktree", "add", tree := machine.home / "tree", "main")
    machine.run("save", "Queue", "RabbitMQ", cwd=tree)
    assert set(machine.bodies(tree).values()) == {"8080", "RabbitMQ"}
    assert "bare repository" in machine.run("share", cwd=tree, code=1).stderr


@pytest.mark.parametrize("change", ["unshare", "relink"])
def test_a_memory_goes_where_its_project_is_when_the_reply_comes(machine, provider, change):
    released = threading.Event()
    provider.answer = lambda request: (released.wait(60), marked_facts(request))[1]
    machine.run(*(["share"] if change == "unshare" else ["save", "Port", "8080"]))
    machine.daemon()
    machine.log().turn("FACT Queue = RabbitMQ.")
    wait_for(lambda: provider.requests)
    if change == "unshare":
        machine.run("unshare")
    else:
        old, machine.project = machine.project, machine.project.rename(machine.home / "store")
        machine.run("relink", old)
    released.set()
    machine.settle(1)
    assert "queue" in machine.bodies() and not (machine.project / ".dsh").exists()
