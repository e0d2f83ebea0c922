"""Which project a directory is in, and memory that follows a repository to another path."""

import os
from pathlib import Path

import pytest

from distilld.app import App
from distilld.core import directories, system
from distilld.core.errors import Refused
from distilld.core.scope import subdirectory
from distilld.store.repository import canonical_origin
from testbed.repositories import clone, commit, delete, git, repository
from tests.services.people import Computer

SHOP = "git@example.invalid:acme/shop.git"
ACME, CHESS = ("/clients/acme", "/games/chess") if system.WINDOWS else ("D:\\clients\\acme", "E:\\games\\chess")


@pytest.fixture
def me(app, machine):
    return Computer(machine.home, machine.project)


@pytest.mark.windows
def test_another_systems_directories_are_projects_of_their_own(machine):
    machine.run("share")
    machine.log(ACME).turn("FACT Client = Acme pays late.")
    machine.log(CHESS).turn("FACT Engine = Bitboards.")
    machine.run("--replay")
    assert machine.bodies() == {}
    counts = {row["project"]: row["memories"] for row in machine.json("projects")}
    assert counts == {str(machine.project): 0, ACME: 1, CHESS: 1}

    machine.run("relink", ACME, cwd=machine.new_project("acme"))
    machine.log(f"{ACME}/web").turn("FACT Font = Inter.")
    machine.run("--replay")
    assert machine.bodies(machine.home / "acme").keys() == {"client", "font"}


@pytest.mark.windows
@pytest.mark.parametrize("cwd", [ACME, "src", ".", "../shop", "~"])
def test_a_logs_directory_does_not_depend_on_where_the_command_runs(me, monkeypatch, cwd):
    (me.project / "src").mkdir()
    inside = me.app.store.projects.place(cwd, own_session=False)
    monkeypatch.chdir(me.home)
    assert inside == me.app.store.projects.place(cwd, own_session=False)
    assert inside.private.folder != me.place().private.folder


@pytest.mark.windows
def test_spellings_of_one_windows_directory_are_one_project(me):
    spellings = ["Q:\\Clients\\Acme", "q:/clients/acme/", "Q:\\clients\\x\\..\\ACME", "\\\\?\\Q:\\clients\\acme"]
    assert len({me.app.store.projects.place(cwd, own_session=False).private.folder for cwd in spellings}) == 1


@pytest.mark.windows
def test_paths_are_joined_and_compared_by_their_own_systems_rules():
    assert directories.text(directories.resolve("\\\\?\\UNC\\server\\share\\x")) == "\\\\server\\share\\x"
    root = directories.resolve("Q:\\shop")
    assert directories.relative(directories.resolve(root, "web\\ui"), root) == "web/ui"
    assert directories.relative(directories.resolve(root, "q:/SHOP/api"), root) == "api"
    assert directories.relative(directories.resolve(root, "..\\shop-2"), root) is None
    assert directories.relative(directories.resolve(root, "R:\\shop\\api"), root) is None


@pytest.mark.windows
def test_an_entrys_path_is_stored_from_the_root_with_slashes(tmp_path):
    assert subdirectory("web\\ui\\", tmp_path) == "web/ui"
    assert subdirectory(str(tmp_path / "web" / "ui"), tmp_path) == "web/ui"
    for outside in ("Q:\\elsewhere", "Q:elsewhere", "\\\\server\\share\\x", "/etc", "..\\other", f"{tmp_path}/../x"):
        with pytest.raises(Refused, match="not a subdirectory"):
            subdirectory(outside, tmp_path)


@pytest.mark.windows
def test_home_temporary_folders_and_drive_roots_are_no_projects(me):
    for directory in (me.home, Path(me.home.anchor), *system.non_projects()):
        assert me.place(directory).root is None


@pytest.mark.windows
@pytest.mark.skipif(not system.WINDOWS, reason="letter case counts here")
def test_letter_case_does_not_make_another_project(me):
    me.save("Port", "8080")
    assert me.bodies(str(me.project).upper()) == ["8080"]


def test_a_vanished_directory_is_traceable_only_to_a_project_that_is_still_there(me):
    is_traceable = me.app.store.projects.is_traceable
    me.save("Port", "8080")
    assert is_traceable(me.project / "deleted/subfolder")
    assert not is_traceable(me.home / "removed-worktree")
    assert not is_traceable(ACME)
    renamed = me.project.rename(me.home / "renamed")
    assert not is_traceable(me.project / "src")
    me.relink(me.project, renamed)
    assert is_traceable(me.project / "src")


@pytest.mark.parametrize(
    "url",
    [
        "git@example.com:Acme/shop.git",
        "ssh://git@example.com:2222/acme/shop",
        "ssh://git@ssh.example.com:443/acme/shop.git",
        "https://example.com/acme/shop/",
        "https://me:p@ss/word@EXAMPLE.com/acme/shop.git",
        "https://example.com/acme/shop.git?private_token=abc",
    ],
)
def test_an_origin_has_one_form_and_no_credentials(url):
    assert canonical_origin(url) == "example.com/acme/shop"


def test_a_second_clone_is_told_of_the_memory_and_can_use_it_until_unlinked(me):
    second = clone(repository(me.project, SHOP), me.home / "shop 2", "https://example.invalid/acme/shop")
    me.save("Port", "8080")
    assert me.bodies(second) == []
    assert me.hint(second).command == system.shell_line(["distilld", "link", str(me.project)])
    assert me.hint() is None

    me.save("Editor", "Vim", second)
    me.app.linking.link(me.app.linking.plan_link(me.place(second), me.project))
    me.save("Queue", "NATS", second)
    assert me.bodies() == me.bodies(second) == ["8080", "NATS", "Vim"]
    assert me.place(second).relative(second / "web") == "web"
    assert me.states() == ["linked", "private"]
    with pytest.raises(Refused, match="one memory already"):
        me.app.linking.plan_link(me.place(), second)

    me.app.linking.unlink(me.app.linking.plan_unlink(me.place(second)))
    assert me.bodies() == ["8080", "NATS"]
    assert me.bodies(second) == ["Vim"]


def test_link_and_unlink_through_the_command(machine):
    second = machine.new_project("second")
    machine.run("save", "Port", "8080")
    machine.run("link", machine.project, cwd=second)
    assert "--yes" in machine.run("unlink", cwd=second, code=1).stderr
    assert machine.bodies(second) == {"port": "8080"}
    machine.run("unlink", "--yes", cwd=second)
    assert machine.bodies(second) == {}


def test_a_linked_clone_keeps_the_memory_when_the_other_is_deleted_or_replaced(me):
    second = clone(repository(me.project, SHOP), me.home / "second", SHOP)
    me.save("Port", "8080")
    me.app.linking.link(me.app.linking.plan_link(me.place(second), me.project))
    delete(me.project)
    assert me.bodies(second) == ["8080"]

    repository(me.project, "git@example.invalid:acme/blog.git")
    me.save("Theme", "Dark")
    assert me.bodies(second) == []
    me.relink(me.hint(second).command.split()[-1], second)
    assert me.bodies(second) == ["8080"]
    assert me.bodies() == ["Dark"]


def test_a_renamed_repository_is_told_to_relink_even_before_its_first_commit(me):
    git(me.project, "init")
    me.save("Port", "8080")
    renamed = me.project.rename(me.home / "store")
    hint = me.hint(renamed)
    assert hint.text.startswith(f"This repository has 1 memory under another path, {me.project}.")
    assert f"distilld relink {me.project}" in hint.text_zh
    assert me.hint(repository(me.home / "unrelated")) is None


def test_status_list_and_doctor_say_where_the_memory_is(machine):
    second = clone(repository(machine.project, SHOP), machine.home / "second", SHOP)
    machine.run("save", "Port", "8080")
    for command in ("status", "list", "doctor"):
        result = machine.run(command, cwd=second, code=None)
        assert f"distilld link {machine.project}" in result.stdout + result.stderr, command


def test_two_projects_from_one_template_are_not_called_the_same(me):
    other = clone(repository(me.project, SHOP), me.home / "blog", "git@example.invalid:acme/blog.git")
    me.save("Port", "8080")
    assert me.bodies(other) == []
    assert me.hint(other).text.startswith("A repository with the same first commit")


@pytest.mark.parametrize("origins", [(SHOP, "git@example.invalid:acme/blog.git"), (None, None)])
def test_a_different_repository_at_a_reused_path_starts_empty(me, origins):
    repository(me.project, origins[0])
    me.save("Port", "8080")
    me.app.sharing.share(me.place(), [])
    moved = me.project.rename(me.home / "moved")
    repository(me.project, origins[1])
    assert me.bodies() == []
    assert me.hint().text.startswith("A different repository")
    assert me.place().since > 0
    me.save("Theme", "Dark")
    assert me.bodies() == ["Dark"]
    assert me.states() == ["private", "replaced"]

    me.relink(me.hint(moved).command.split()[-1], moved)
    assert me.bodies(moved) == ["8080"]
    assert me.bodies() == ["Dark"]


def test_a_plain_folder_at_a_repositorys_path_starts_empty_until_the_person_says_otherwise(me):
    repository(me.project)
    me.save("Port", "8080")
    delete(me.project / ".git")
    assert me.bodies() == []
    repository(me.project)
    assert me.hint().command == f"distilld relink {me.project}"
    me.relink(".")
    assert me.bodies() == ["8080"]
    assert me.place().since == 0


def test_a_repository_keeps_its_memory_through_ordinary_changes(me):
    me.save("Port", "8080")
    for change in (
        ["init"],
        ["commit", "--allow-empty", "-m", "Start"],
        ["commit", "--allow-empty", "--amend", "-m", "Begin"],
        ["remote", "add", "origin", "git@example.invalid:me/draft.git"],
        ["remote", "set-url", "origin", SHOP],
        ["checkout", "--orphan", "pages"],
    ):
        git(me.project, *change)
        assert me.bodies() == ["8080"], change
    commit(me.project)
    elsewhere = me.project.rename(me.home / "elsewhere")
    clone(elsewhere, me.project, "https://example.invalid/acme/shop")
    assert me.bodies() == ["8080"]


def test_git_is_not_run_again_for_each_prompt(me, monkeypatch):
    repository(me.project, SHOP)
    me.save("Port", "8080")
    commit(me.project)
    monkeypatch.setattr("distilld.store.repository._first_commit", lambda *_: pytest.fail("git was asked"))
    assert App().place(me.project).private == me.place().private


def test_the_origin_alone_serves_where_git_is_not_installed(me, monkeypatch):
    second = clone(repository(me.project, SHOP), me.home / "second", SHOP)
    monkeypatch.setenv("PATH", os.devnull)
    me.save("Port", "8080")
    assert me.hint(second).text.startswith("This repository")


def test_relink_asks_before_it_empties_a_project_that_still_exists(machine):
    other = machine.new_project("other")
    machine.run("save", "Staging port", "8080")
    refusal = machine.run("relink", machine.project, cwd=other, code=1)
    assert "Staging port" in refusal.stdout
    assert "--yes" in refusal.stderr
    assert machine.bodies() == {"staging-port": "8080"}

    machine.run("relink", machine.project, "--yes", cwd=other)
    assert machine.bodies(other) == {"staging-port": "8080"}
    assert machine.bodies() == {}
