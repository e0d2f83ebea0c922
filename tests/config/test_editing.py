"""Changing the settings file."""

import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from distilld.config.editing import ListChange, change
from distilld.config.layers import BadSetting, Config
from distilld.core.errors import Refused

COMMENTED = """\
# Mine.
Max-Tokens = 500 # Cheap.
ignored_projects = [ # Clients.
  # Under an NDA.
  "~/a#1", # Acme.
  "~/b", # Beta.
] # Ask first.
concurrency = 2"""
COMMENTS = ["# Mine.", "# Cheap.", "# Clients.", "# Under an NDA.", "# Acme.", "# Beta.", "# Ask first."]


@pytest.fixture
def config(app, machine):
    machine.write(app.home.config, COMMENTED)
    return app.config


def test_a_folder_is_added_below_the_others_and_nothing_else_moves(config):
    change(config, {"ignored_projects": ListChange(add=["~/c"])})
    assert config.text() == COMMENTED.replace("# Beta.\n", '# Beta.\n  "~/c",\n') + "\n"


def test_a_line_that_is_reset_leaves_its_comment(config):
    change(config, {"max_tokens": None})
    assert config.text().startswith("# Mine.\n# Cheap.\nignored_projects")
    assert config.settings.max_tokens == 3000


def test_every_comment_survives_any_run_of_edits(config, machine):
    folders = st.lists(st.sampled_from(["~/a#1", "~/b", "~/c", '~/"d']), unique=True)
    lists = st.none() | folders | st.builds(ListChange, folders, folders)
    edits = st.fixed_dictionaries({}, optional={"ignored_projects": lists, "max_tokens": st.sampled_from([None, 99])})

    @given(st.lists(edits, max_size=3))
    def check(run):
        machine.write(config.path, COMMENTED)
        expected = {"~/a#1", "~/b"}
        for edit in run:
            change(config, edit)
            value = edit.get("ignored_projects", expected)
            if isinstance(value, ListChange):
                value = expected.difference(value.remove).union(value.add)
            expected = set(value or ())
        assert [config.text().count(comment) for comment in COMMENTS] == [1] * len(COMMENTS)
        assert sorted(tomllib.loads(config.text()).get("ignored_projects", [])) == sorted(expected)

    check()


def test_changes_to_a_list_from_several_processes_all_hold(config):
    added = [f"~/{number}" for number in range(8)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda folder: change(Config(config.path), {"ignored_projects": ListChange([folder])}), added))
    assert sorted(config.settings.ignored_projects) == [*added, "~/a#1", "~/b"]


def test_a_refused_change_names_its_setting_and_changes_nothing(config):
    for key, value in (("concurrency", 0), ("provider", "p"), ("model", ListChange(["m"]))):
        with pytest.raises(BadSetting) as refusal:
            change(config, {"max_tokens": 99, key: value})
        assert refusal.value.key == key
        assert ", line" not in str(refusal.value)
    assert config.text() == COMMENTED


def test_the_service_mends_a_bad_file_and_warns_of_a_folder_that_is_not_there(app, machine):
    machine.write(app.home.config, "max_tokns = 1 # Oops.\n")
    (remark,) = app.settings_service.change({"max_tokns": None, "ignored_projects": "~/shop, ~/shpo"})
    assert str(remark).startswith("ignored_projects: ~/shpo matches no folder")
    assert app.settings.ignores(machine.project)
    assert "# Oops." in app.config.text()


def test_turning_the_index_off_deletes_it_at_once(app, machine):
    machine.log().turn("Quokka.")
    app.sessions.catch_up()
    app.settings_service.change({"index_sessions": False})
    assert not app.home.session_index.exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [("max_tokens =\xa0500", "U\\+00A0"), ("model = “m”", "U\\+201C"), (r'memory_dir = "C:\Users"', "single quotes")],
)
def test_a_slip_that_toml_refuses_is_named(config, line, cause):
    with pytest.raises(Refused, match=cause):
        config.parse(f"# Mine.\n{line}\n")


def test_numbers_are_taken_as_people_type_them_unless_that_is_ambiguous(config):
    change(config, {"max_tokens": "２００", "daily_token_budget": "3,000,000"})
    assert (config.settings.max_tokens, config.settings.daily_token_budget) == (200, 3_000_000)
    with pytest.raises(BadSetting, match="write a number"):
        change(config, {"timeout_seconds": "1,5"})
