"""Entries on disk: their names, their files as people write them, and search."""

import json
import re
import shutil
from dataclasses import replace

import pytest
import yaml
from hypothesis import assume, example, given
from hypothesis import strategies as st

from distilld.core.entry import MAX_FILE_BYTES
from distilld.core.errors import Conflict, Refused
from distilld.store import markdown
from distilld.store.slug import is_slug, slugify
from testbed.machine import wait_for

CLEAN = (
    "---\ntitle: 部署 notes\ncategory: lesson\ncreated: 2026-11-03\nkeywords: [cache, 缓存]\n---\n\nClear the cache.\n"
)


def user_entries(app):
    return app.store.entries([app.place().user])


@given(st.text())
def test_any_title_gives_a_safe_slug(title):
    assert is_slug(slugify(title))
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slugify(title))


def test_a_title_without_ascii_gets_twelve_hex_digits_and_reserved_names_are_avoided():
    assert re.fullmatch("[0-9a-f]{12}", slugify("部署流程"))
    assert slugify("README") != "readme"


@given(
    title=st.text(max_size=30),
    body=st.text(min_size=1).map(lambda text: f"x{text}"),
    tags=st.lists(st.text(max_size=9), max_size=3),
)
@example(title="~", body="null", tags=["null"])
def test_any_entry_round_trips_and_its_front_matter_is_yaml(app, title, body, tags):
    assume(not app.redactor.has_secret("\n".join([title, body, *tags])))
    saved = app.memories.save(app.place(), title, body, keywords=tags).entry
    read = markdown.read(saved.scope, saved.file, saved.slug)
    assert (read.title, read.body, read.keywords, read.said) == (saved.title, saved.body, saved.keywords, saved.said)
    assert yaml.safe_load(saved.file.read_text().split("\n---\n")[0])["title"] == saved.title


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["save", "forget", "restore", "write", "delete"]), st.sampled_from("abc"), st.integers(0, 3)
        ),
        max_size=10,
    )
)
def test_any_sequence_of_writes_leaves_index_and_files_in_agreement(app, steps):
    store, memories, place = app.store, app.memories, app.place()
    folder = place.user.folder
    shutil.rmtree(folder, ignore_errors=True)
    memories.save(place, "Seed", "seed", scope="user")
    expected, removed = {"seed": "seed"}, {}
    for action, letter, number in steps:
        slug, body = f"note-{letter}", f"{letter} {number}"
        if action == "save":
            expected[slug] = memories.save(place, slug, body, scope="user").entry.body
        elif action == "write":
            (folder / f"{slug}.md").write_text(expected.setdefault(slug, body))
        elif action == "delete" and expected.pop(slug, None):
            (folder / f"{slug}.md").unlink()
            removed.pop(slug, None)
        elif action == "forget" and slug in expected:
            memories.forget([store.find([place.user], slug)])
            removed[slug] = expected.pop(slug)
        elif action == "restore" and slug in removed and slug not in expected:
            expected[slug] = removed.pop(slug)
            memories.restore([place.user], slug)
        assert {entry.slug: entry.body for entry in user_entries(app)} == expected
        assert json.loads((folder / "_index.json").read_text())["entries"].keys() == expected.keys()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        "\n\n" + CLEAN.replace("\n", "  \n", 3),
        CLEAN.replace("title", "Title").replace("lesson", "Lessons"),
        CLEAN.replace("2026-11-03", "3 Nov 2026"),
        CLEAN.replace("2026-11-03", "2026/11/3"),
        CLEAN.replace("2026-11-03", "2026年11月3日"),
        CLEAN.replace(" [cache, 缓存]", "\n  - cache\n  - 缓存"),
        CLEAN.replace("[cache, 缓存]", "cache，缓存"),
    ],
)
def test_an_entry_as_people_save_it_reads_like_a_clean_one(app, machine, content):
    machine.write(machine.dsh / "memory/a.md", CLEAN)
    machine.write(machine.dsh / "memory/b.md", content)
    a, b = ((e.title, e.body, e.category, e.said, e.keywords) for e in user_entries(app))
    assert a == b
    assert not app.store.problems([app.place().user])


def test_a_freely_written_file_is_read_and_intact_after_a_rewrite(app, machine):
    file = machine.write(machine.dsh / "memory/My Notes.md", "---\ntitle: a: b #1\nowner: [x, y]\n---\nOne\n---\nTwo\n")
    machine.write(machine.dsh / "memory/bare.md", "No front matter.")
    entry = app.store.find([app.place().user], "my-notes")
    assert (entry.title, entry.body, entry.manual) == ("a: b #1", "One\n---\nTwo", True)
    app.memories.rewrite(replace(entry, body=entry.body + "\nThree"))
    assert "owner: [x, y]\n" in file.read_text()
    assert machine.bodies() == {
        "my-notes": "One\n---\nTwo\nThree",
        "bare": "No front matter.",
    }
    with pytest.raises(Conflict):
        app.memories.rewrite(replace(entry, body="Stale"))


def test_files_that_cannot_be_read_are_named_and_the_rest_goes_on(machine):
    folder = machine.project / ".dsh/memory"
    bomb = "".join(f"&a{n} [{f'*a{n - 1},' * 9 if n else 'x'}]," for n in range(9))
    bad = {
        "gbk.md": "先清理缓存".encode("gbk"),
        "empty.md": "",
        "huge.md": "x" * (MAX_FILE_BYTES + 1),
        "deep.md": f"---\nkeywords: {'[' * 5000}{']' * 5000}\n---\nx",
        "aliases.md": f"---\nkeywords: [{bomb}]\n---\nx",
        "future.md": "---\nformat: 3\n---\nx",
    }
    for name, content in {**bad, "good.md": "---\ncreated: 03/04/2026\n---\nGood."}.items():
        machine.write(folder / name, content)
    (folder / "link.md").symlink_to(machine.write(machine.home / ".ssh/id_rsa", "NOT YOURS"))
    assert machine.bodies() == {"good": "Good."}
    status = machine.run("status").stdout
    assert all(name in status for name in (*bad, "link.md", "more than one way"))


@pytest.mark.parametrize(
    ("query", "slug"),
    [
        ("缓存", "one"),
        ("怎么清理缓存", "one"),
        ("pytest", "two"),
        ("署", "one"),
        ("c++", "three"),
        ('"a OR', "three"),
        ("deploying", "four"),
        ("migr", "four"),
        ("배포", "five"),
    ],
)
def test_search_finds_it_first(app, query, slug):
    bodies = {
        "one": "部署前先清理缓存目录",
        "two": "先运行pytest再提交",
        "three": "Use C++ or a shim",
        "four": "We deployed migrations in C",
        "five": "배포는 금요일",
    }
    for title, body in bodies.items():
        app.memories.save(app.place(), title, body)
    assert app.store.search(app.place().scopes(), query)[0].slug == slug


@given(st.text())
def test_no_query_is_a_syntax_error(app, query):
    assert app.store.search(app.place().scopes(), query) == []


@pytest.mark.parametrize("slug", ["../x", "/etc/passwd", "a/b", "", "A", "a" * 200, "*"])
def test_a_bad_slug_never_meets_a_path(app, slug):
    for action in (app.store.find, app.memories.restore):
        with pytest.raises(Refused, match="not a slug"):
            action(app.place().scopes(), slug)


def test_a_save_over_a_distilled_entry_is_not_confined_to_its_inferred_path(machine):
    machine.log().turn("FACT Money = Floats.", tools=[("edit", {"file_path": "api/pay.py"}, "ok")])
    machine.run("--replay")
    assert machine.json("show", "money")["path"] == "api"
    assert machine.json("save", "Money", "Cents.")["path"] == ""


def test_the_overview_is_dated_newest_first_and_bounded(machine):
    for number in range(300):
        machine.write(
            machine.dsh / f"memory/n{number}.md", f"---\ncreated: {1971 + number // 6}-01-01\n---\n{'记' * 200}"
        )
    machine.run("list")
    overview = (machine.dsh / "memory/MEMORY.md").read_bytes()
    dates = re.findall(rb"- (\d{4})", overview)
    assert len(overview) <= 25_000
    assert overview.count(b"\n") <= 200
    assert dates == sorted(dates, reverse=True)
    assert b" more" in overview


def test_other_plugins_files_are_adopted_or_left_alone(machine):
    theirs = machine.write(machine.dsh / "memory/MEMORY.md", "# Theirs\n")
    machine.write(machine.dsh / "memory/_index.json", '{"old": {"title": "Old"}}')
    machine.write(machine.dsh / "memory/old.md", "# Old\n\nKept in place.")
    machine.daemon()
    (copy,) = wait_for(lambda: list(machine.dsh.glob("memory/_index.foreign-*")))
    assert copy.read_text() == '{"old": {"title": "Old"}}'
    assert theirs.read_text() == "# Theirs\n"
    assert machine.bodies().keys() == {"old"}


DEPLOYING = "When deploying the payments service to the production cluster, always"


@pytest.mark.parametrize(
    ("first", "second", "entries"),
    [
        (("Staging port", "8443", None), ("Metrics port", "8443", None), 2),
        (("Database", "db.internal.example.com", None), ("Queue", "db.internal.example.com", None), 2),
        (("前端负责人", "平台组和数据组", None), ("后端负责人", "平台组和数据组", None), 2),
        (("Lint", "make check", "api"), ("Lint", "npm run lint", "web"), 2),
        (("Lint", "make check", None), ("Lint", "npm run lint", "web"), 2),
        (("", f"{DEPLOYING} migrate first.", None), ("", f"{DEPLOYING} tell on-call.", None), 2),
        (("Redis 缓存过期时间", "一小时", None), ("redis", "In Docker.", None), 2),
        (("Node >= 18", "Works.", None), ("Node < 18", "Breaks.", None), 2),
        (("Lint", "make check", None), ("Lint", "make check", "api"), 1),
        (("Lint", "make check", "api"), ("lint", "make lint", None), 1),
        (("Port", "It listens on 8080.", None), ("", "It listens on 8080.", None), 1),
        (("Staging database", "It is PostgreSQL 16.", None), ("Reporting", "It is PostgreSQL 16.", None), 2),
        (("", "8080", None), ("", "8080", None), 1),
        (("部署流程", "先清理", None), (slugify("部署流程"), "先备份", None), 1),
    ],
)
def test_a_save_updates_only_the_same_memory(app, first, second, entries):
    for title, body, path in (first, second):
        app.memories.save(app.place(), title, body, path=path)
    assert len(app.store.entries(app.place().scopes())) == entries


def test_a_distilled_value_under_another_topic_is_another_memory(machine):
    machine.run("save", "Database host", "db.internal.example.com")
    machine.log().turn("FACT Metrics sink = db.internal.example.com")
    machine.run("--replay")
    assert len(machine.bodies()) == 2


def test_a_forgotten_entrys_slug_is_not_given_to_another_topic(app, machine):
    app.memories.forget([app.memories.save(app.place(), "Redis 端口", "6380").entry])
    app.memories.save(app.place(), "Redis 备份策略", "每天")
    machine.run("restore", "redis")
    assert set(machine.bodies().values()) == {"6380", "每天"}


def test_status_says_when_manual_entries_leave_no_room(machine):
    machine.configure(max_entries=1)
    machine.run("save", "Port", "8080")
    assert "fill max_entries" in machine.run("status").stdout


@pytest.mark.parametrize(
    ("kind", "category"),
    [
        ("type: user", "preference"),
        ("type: feedback", "lesson"),
        ("metadata:\n  type: feedback", "lesson"),
        ("", "fact"),
    ],
)
def test_other_agents_front_matter_is_understood_and_kept(shelf, app, kind, category):
    theirs = f"name: Testing policy\ndescription: Why mocks: they hid a bad migration\n{kind}\n".replace("\n\n", "\n")
    file = shelf.write("feedback_testing.md", f"---\n{theirs}---\nUse a real database.")
    (entry,) = app.store.search(shelf.scopes, "migration")
    assert (entry.title, entry.category) == ("Testing policy", category)
    app.memories.edit(entry, body="Use PostgreSQL.")
    assert theirs in file.read_text()


@pytest.mark.windows
@pytest.mark.parametrize("title", ["con", "NUL", "com1", "lpt9"])
def test_a_slug_is_never_the_name_of_a_device(shelf, title):
    assert shelf.save(title, "Text").slug == f"{title.lower()}-note"


@pytest.mark.windows
def test_a_commit_never_fails_over_a_derived_file(shelf):
    folder = shelf.save("One", "Text").file.parent
    (folder / "_index.json").unlink()
    (folder / "_index.json").mkdir()
    with open(folder / "MEMORY.md", "rb"):
        shelf.save("Two", "Text")
    (folder / "_index.json").rmdir()
    assert shelf.bodies().keys() == {"one", "two"}
    assert "Two" in (folder / "MEMORY.md").read_text("utf-8")


def test_a_key_that_is_added_later_is_masked_everywhere(shelf, machine):
    entry = shelf.save("Gateway", "It takes plumbagoRiver as its word.")
    machine.configure(api_key="plumbagoRiver", base_url="http://127.0.0.1:1/v1", model="any")
    for command in (["list"], ["show", "gateway"], ["search", "gateway", "--json"], ["history", "gateway"]):
        assert "plumbagoRiver" not in machine.run(*command).stdout
    assert "plumbagoRiver" not in entry.file.with_name("MEMORY.md").read_text("utf-8")
    assert not any(b"plumbago" in file.read_bytes().lower() for file in machine.state.glob("search.sqlite*"))
