"""Sharing a project's memory through git, relinking it, and importing other plugins' stores."""

import hashlib
import shutil
import threading

import pytest

from testbed.machine import Machine, wait_for
from testbed.marked import marked_facts
from testbed.repositories import commit, git
from tests.services.people import Computer


@pytest.fixture
def me(app, machine):
    return Computer(machine.home, machine.project)


def test_a_clone_recalls_at_once_writes_only_after_its_own_share_and_merges_without_conflict(machine, provider):
    git(machine.project, "init", "-b", "main")
    machine.run("save", "Build", f"Run {machine.project}/build.sh with {machine.home}/tools.")
    assert "Run ./build.sh with ~/tools." in machine.run("share", "--dry-run").stdout
    assert not (machine.project / ".dsh").exists()
    machine.run("share")
    commit(machine.project)
    assert len(git(machine.project, "ls-files").split()) == 2
    assert str(machine.home) not in git(machine.project, "show")

    mate = Machine(machine.folder / "mate", provider)
    shutil.rmtree(mate.project / ".git")
    git(mate.project, "clone", machine.project, ".")
    assert "Run ./build.sh" in mate.run("recall").stdout
    mate.run("save", "Lint", "Use ruff.")
    assert "distilld share" in mate.run("forget", "build", code=1).stderr
    assert git(mate.project, "status", "--short") == ""
    mate.run("share")
    for person, text in ((machine, "On Mondays."), (mate, "On Fridays.")):
        person.run("save", "Releases", text)
        commit(person.project)
    git(mate.project, "pull", "--no-edit")
    assert len(mate.bodies()) == 4
    assert git(mate.project, "status", "--short") == ""


def test_unshare_reverses_share(machine):
    machine.run("save", "Port", "8080")
    machine.run("share")
    machine.run("save", "Port", "9090")
    machine.run("unshare", "--yes")
    assert machine.bodies() == {"port": "9090"}
    assert not (machine.project / ".dsh").exists()


def test_unshare_shows_what_teammates_lose_and_needs_consent(machine):
    machine.run("save", "Staging port", "8080")
    machine.run("share")
    refusal = machine.run("unshare", code=1)
    assert "Staging port" in refusal.stdout
    assert "--yes" in refusal.stderr
    assert machine.json("list")[0]["shared"]


@pytest.mark.windows
def test_chosen_entries_are_shared_and_later_ones_stay_private(machine, me):
    def shared():
        return sorted(entry.title for entry in me.entries() if entry.scope.shared)

    me.save("构建", "make")
    me.save("Gossip", "The boss is leaving.")
    assert "boss" not in machine.run("share", "构建").stdout
    machine.log().turn("FACT Queue = NATS.")
    machine.run("--replay")
    me.save("Port", "8080")
    assert shared() == ["构建"]
    assert me.states() == ["partly shared"]

    machine.run("share", "port", "--later")
    me.save("Lint", "ruff")
    machine.run("unshare", "port", "--yes")
    me.save("Host", "db1")
    assert shared() == ["Lint", "构建"]
    assert len(me.entries()) == 6


@pytest.mark.windows
def test_an_entry_keeps_its_name_uid_dates_and_history_through_every_move(machine, me):
    me.save("Release steps", "Tag.")
    saved = me.save("Release steps", "Tag, then push.")

    def check():
        entry = me.find("release-steps")
        assert (entry.slug, entry.uid, entry.said, entry.created) == (saved.slug, saved.uid, saved.said, saved.created)
        assert me.past() == ["Tag."]

    me.app.sharing.share(me.place())
    check()
    me.app.sharing.unshare(me.place())
    check()
    old, me.project = me.project, machine.new_project("store")
    me.relink(old)
    check()


def test_what_git_clean_takes_can_be_restored(me):
    git(me.project, "init")
    me.save("Port", "8080")
    me.app.sharing.share(me.place())
    me.save("Queue", "NATS")
    git(me.project, "clean", "-fd")
    assert me.bodies() == []
    me.restore("port")
    me.restore("queue")
    assert me.bodies() == ["8080", "NATS"]


def test_opening_and_joining_a_shared_folder_rewrites_no_committed_file(machine, me):
    git(me.project, "init")
    machine.write(me.project / ".dsh/memory/build-3fa9c1.md", '---\nformat: 1\ntitle: "Build"\n---\n\nmake\n')
    machine.write(me.project / ".dsh/memory/部署.md", "先清理缓存。")
    commit(me.project)
    assert me.bodies() == ["make", "先清理缓存。"]
    me.app.sharing.share(me.place())
    me.save("Port", "8080")
    assert git(me.project, "diff", "--name-only") == ""
    me.app.sharing.unshare(me.place())
    assert me.find("Build").slug == "build"


def test_a_moved_project_is_pointed_back_at_its_memory(machine):
    machine.run("save", "Port", "8080")
    machine.run("save", "Port", "9090")
    old, machine.project = machine.project, machine.project.rename(machine.home / "store")
    assert not machine.bodies()
    assert machine.json("projects")[0]["state"] == "missing"
    machine.run("relink", old)
    assert machine.bodies() == {"port": "9090"}
    assert machine.json("history", "port")[0]["body"] == "8080"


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
    assert sum(store["new"] for store in machine.json("import", "--dry-run", cwd=machine.home)) == 5
    assert not machine.bodies()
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
    assert b"Quokka" not in machine.kept_bytes()
    assert b"Zebra" not in machine.kept_bytes()


def test_purge_old_logs_and_imports_follow_a_project_that_was_shared_and_moved(machine):
    machine.write(machine.project / ".dsh/memory/memories/theirs.md", "# Imported\n\nFrom the other plugin.")
    machine.log(machine.project / "src").turn("FACT Queue = RabbitMQ.")
    for command in (
        ["import"],
        ["forget", "imported", "--purge"],
        ["save", "Zebra", "Quokka"],
        ["share"],
        ["unshare", "--yes"],
    ):
        machine.run(*command)
    old, machine.project = machine.project, machine.project.rename(machine.home / "store")
    assert "not in a project" in machine.run("relink", old, cwd=machine.home, code=1).stderr
    for command in (["relink", old], ["--replay"], ["import"], ["forget", "zebra", "--purge"]):
        machine.run(*command)
    assert machine.bodies() == {"queue": "RabbitMQ."}
    assert b"zebra" not in machine.kept_bytes().lower()


def test_purge_reaches_what_was_indexed_before_a_shared_project_moved(machine):
    machine.run("save", "Zebra", "Quokka")
    machine.run("share")
    old, machine.project = machine.project, machine.project.rename(machine.home / "store")
    machine.run("relink", old)
    machine.run("forget", "zebra", "--purge")
    assert b"quokka" not in machine.kept_bytes().lower()
    assert b"zebra" not in machine.kept_bytes().lower()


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
    assert "separate project" in refusal
    assert not (notes.parent / ".dsh").exists()


def test_a_repository_inside_a_shared_project_keeps_its_own_memory(machine):
    library = machine.new_project("shop/vendor/library")
    machine.run("save", "Build", "Use zig.", cwd=library)
    machine.run("share")
    machine.log(library).turn("FACT Plan = Drop the old API.")
    machine.run("--replay")
    assert machine.bodies(library).keys() == {"build", "plan"}
    assert not machine.bodies()


def test_history_stays_out_of_git_on_a_branch_that_lacks_the_shared_folder(machine):
    git(machine.project, "init", "-b", "main")
    git(machine.project, "commit", "--allow-empty", "-m", "Start")
    git(machine.project, "checkout", "-b", "feature")
    for command in (["share"], ["save", "Port", "8080"], ["save", "Zebra", "Quokka"], ["forget", "zebra"]):
        machine.run(*command)
    commit(machine.project)
    git(machine.project, "checkout", "main")
    assert list(machine.dsh.glob("memory-projects/*/.history/zebra*"))
    assert not list(machine.project.glob(".dsh/**/.history"))
    assert git(machine.project, "status", "--short") == ""
    tree = machine.home / "tree"
    git(machine.project, "worktree", "add", tree, "feature")
    assert list(machine.bodies(tree).values()) == ["8080"]


def test_a_worktree_of_a_bare_clone_recalls_what_is_committed(machine):
    git(machine.project, "init", "-b", "main")
    machine.run("save", "Port", "8080")
    machine.run("share")
    commit(machine.project)
    git(machine.project, "clone", "--bare", ".", "../bare.git")
    tree = machine.home / "tree"
    git(machine.project, "-C", "../bare.git", "worktree", "add", tree, "main")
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
        machine.run("unshare", "--yes")
    else:
        old, machine.project = machine.project, machine.project.rename(machine.home / "store")
        machine.run("relink", old)
    released.set()
    machine.settle(1)
    assert "queue" in machine.bodies()
    assert not (machine.project / ".dsh").exists()
