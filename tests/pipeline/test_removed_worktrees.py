"""A worktree that lay inside another repository is still its own repository's once it is removed."""

import pytest

from distilld.privacy import withheld
from testbed.machine import wait_for
from testbed.repositories import delete, git, repository


@pytest.fixture
def client(machine):
    return repository(machine.home / "clients/acme")


@pytest.fixture
def tree(machine, client):
    """The client's worktree, inside the shop."""
    tree = repository(machine.project) / "trees/fix"
    git(client, "worktree", "add", tree)
    return tree


def assert_only_open_turns_pass(machine, provider):
    machine.log().turn("An open word.")
    machine.run("--replay")
    assert "An open word." in str(provider.requests)
    assert "HUSH" not in str(provider.requests)
    assert machine.json("sessions", "open word")
    assert machine.json("sessions", "--all-projects", "HUSH") == []


@pytest.mark.parametrize("ignored", ["~/clients/acme", "~/clients", "~/cli*/a*"])
def test_one_that_git_still_lists_is_withheld_also_after_git_forgets_it(machine, provider, client, tree, ignored):
    machine.log(tree / "src").turn("HUSH.")
    delete(tree)
    machine.configure(ignored_projects=[ignored])
    assert machine.json("--replay", "--dry-run")["skipped"] == {withheld.IGNORED: 1}
    assert not list(machine.state.rglob("*worktrees*"))
    assert machine.json("sessions", "--all-projects", "HUSH") == []
    git(client, "worktree", "prune")
    assert_only_open_turns_pass(machine, provider)


def test_one_that_was_there_when_its_repository_was_ignored_is_withheld(machine, provider, client, tree):
    machine.log(tree).turn("HUSH.")
    machine.log().turn("HUSH, from outside.", tools=[("bash", {"command": "cat trees/fix/a.py"}, "text")])
    machine.run("config", "set", "ignored_projects", client)
    git(client, "worktree", "remove", tree)
    assert_only_open_turns_pass(machine, provider)


def test_one_that_distilld_was_used_in_is_withheld_once_its_repository_is_ignored(machine, provider, client, tree):
    machine.run("recall", cwd=tree)
    machine.log(tree).turn("HUSH.")
    git(client, "worktree", "remove", tree)
    machine.configure(ignored_projects=["~/clients"])
    assert_only_open_turns_pass(machine, provider)


def test_the_daemon_notes_one_that_no_session_has_been_in_yet(machine, provider, client):
    machine.configure(ignored_projects=["~/clients"])
    daemon = machine.daemon()
    tree = machine.project / "fix"
    git(client, "worktree", "add", tree)
    wait_for(lambda: list(machine.state.rglob("*worktrees*")), seconds=20)
    machine.stop(daemon)
    machine.log(tree).turn("HUSH.")
    git(client, "worktree", "remove", tree)
    assert_only_open_turns_pass(machine, provider)


def test_what_only_the_journal_knows_keeps_a_turn_out_of_the_index(machine, client, tree):
    machine.log(tree).turn("HUSH.")
    machine.run("--replay")
    git(client, "worktree", "remove", tree)
    for file in machine.state.rglob("*worktrees*"):
        file.unlink()
    machine.configure(ignored_projects=["~/clients"])
    assert machine.json("sessions", "--all-projects", "HUSH") == []


@pytest.mark.parametrize("successor", ["folder", "worktree"])
def test_when_its_path_is_used_again_only_the_earlier_turns_are_withheld(machine, provider, client, tree, successor):
    machine.log(tree).turn("HUSH.")
    machine.run("config", "set", "ignored_projects", client)
    git(client, "worktree", "remove", tree)
    if successor == "folder":
        tree.mkdir()
    else:
        git(machine.project, "worktree", "add", tree)
    machine.run("sessions")
    machine.log(tree).turn("Later work.")
    assert_only_open_turns_pass(machine, provider)
    assert "Later work." in str(provider.requests)


def test_its_memories_go_to_its_own_repository(machine, client, tree):
    machine.run("recall", cwd=tree)
    machine.log(tree / "src").turn("FACT Queue = RabbitMQ.")
    git(client, "worktree", "remove", tree)
    machine.run("--replay")
    assert machine.bodies(client) == {"queue": "RabbitMQ."}
    assert machine.bodies() == {}


def test_a_path_that_two_repositories_worktrees_have_had_goes_to_neither(machine, client, tree):
    machine.run("recall", cwd=tree)
    machine.log(tree).turn("FACT Queue = RabbitMQ.")
    git(client, "worktree", "remove", tree)
    git(machine.project, "worktree", "add", tree)
    machine.run("recall", cwd=tree)
    git(machine.project, "worktree", "remove", tree)
    machine.run("--replay")
    assert [row["project"] for row in machine.json("projects") if row["memories"]] == [str(tree)]


def test_a_repository_that_was_moved_out_of_another_and_then_ignored_is_left_out(machine, provider):
    nested = repository(machine.project / "acme")
    machine.run("save", "Port", "8080", cwd=nested)
    machine.log(nested).turn("HUSH.")
    nested.rename(machine.home / "client")
    machine.configure(ignored_projects=["~/client"])
    assert_only_open_turns_pass(machine, provider)


def test_one_that_left_no_trace_is_kept_out_by_ignoring_its_path(machine, provider, client, tree):
    machine.log(tree).turn("HUSH.")
    git(client, "worktree", "remove", tree)
    machine.configure(ignored_projects=["~/clients", str(tree)])
    assert_only_open_turns_pass(machine, provider)


def test_a_torn_line_costs_no_other_worktree(machine, provider, client, tree):
    machine.write(machine.state / "withheld/worktrees.jsonl", '{"top": "/x", "ma')
    machine.log(tree).turn("HUSH.")
    machine.run("config", "set", "ignored_projects", client)
    git(client, "worktree", "remove", tree)
    assert_only_open_turns_pass(machine, provider)
