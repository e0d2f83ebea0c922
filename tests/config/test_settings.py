"""`config.toml`, variables and `distilld config`."""

import re
import tomllib
from pathlib import Path

import pytest

from distilld.config.layers import Config
from distilld.config.settings import Settings
from distilld.core.errors import Refused

ROOT = Path(__file__).parents[2]


def test_config_sets_values_keeps_comments_and_names_sources(machine):
    file = machine.write(machine.state / "config.toml", "# Mine\nmax_tokens = 100  # small\n")
    machine.run("config", "max_tokens", "200")
    machine.run("config", "api_key=a-key-of-mine", "enabled=no", 'ignored_projects=["~/a"]')
    assert file.read_text().startswith("# Mine\nmax_tokens = 200  # small\n")
    shown = machine.json("config", env={"DISTILLD_CONCURRENCY": "2"})
    assert shown["max_tokens"] == {"value": 200, "source": f"{file}, line 2"}
    assert shown["enabled"]["value"] is False
    assert shown["concurrency"]["source"] == "DISTILLD_CONCURRENCY"
    assert "a-key-of-mine" not in str(shown)
    assert machine.json("config", "--unset", "max_tokens")["max_tokens"] == {"value": 3000, "source": "default"}


@pytest.mark.parametrize(
    "content",
    [
        "max_tokens = 9000\n".encode("utf-8-sig"),
        "max_tokens = 9000".encode("utf-16"),
        b"\r\nMax-Tokens = 9_000 \r\n",
        b'max_tokens = "9000"',
    ],
)
def test_the_file_as_people_save_it(app, machine, content):
    machine.write(app.home.config, content)
    assert app.settings.max_tokens == 9000


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("max_tokns = 1", "did you mean max_tokens"),
        ("concurrency = 0", "concurrency"),
        ("model = 'm'", "needs provider"),
        ("provider = 'p'", "needs model"),
        ("memory_dir = 'here'", "full path"),
        ("= =", "not valid TOML"),
    ],
)
def test_a_bad_edit_keeps_the_last_good_values_and_names_the_line(app, machine, line, hint):
    machine.configure(idle_seconds=5)
    assert app.settings.idle_seconds == 5
    machine.write(app.home.config, f"idle_seconds = 6\n{line}\n")
    assert app.settings.idle_seconds == 5
    assert "line 2" in app.config.problem
    assert hint in app.config.problem
    with pytest.raises(Refused):
        _ = Config(app.home.config).settings


def test_memory_dir_moves_both_scopes(machine):
    machine.configure(memory_dir="~/notes")
    files = [machine.json("save", "Port", "8080", "--scope", scope)["file"] for scope in ("user", "project")]
    assert [Path(file).relative_to(machine.home).parts[0] for file in files] == ["notes", "notes-projects"]


def test_the_example_file_gives_every_setting_at_its_default():
    example = (ROOT / "config/config.toml").read_text()
    assert tomllib.loads("\n".join(re.findall(r"(?m)^# (\w+ = .*)", example))) == Settings().model_dump()


def test_config_adds_to_a_list_and_takes_from_it(machine):
    machine.run("config", "ignored_projects+=~/shop", "ignored-projects+=~/blog")
    assert "~/typo matches no folder" in machine.run("config", "ignored_projects+=~/typo").stderr
    assert machine.json("config", "ignored_projects-=~/blog")["ignored_projects"]["value"] == ["~/shop", "~/typo"]
    assert "max_tokens" in machine.run("config", "max_tokens+=1", code=1).stderr
