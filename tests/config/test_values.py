"""Values as people type them, and which directories an ignored folder covers."""

import pytest
from pydantic import ValidationError

from distilld.config.settings import Settings
from distilld.core import system

pytestmark = pytest.mark.windows


@pytest.mark.parametrize(
    "typed",
    [
        "~/shop:~/blog",
        "~/shop;~/blog",
        "~/shop, ~/blog",
        "~/shop，~/blog",
        "~/shop\n~/blog\n",
        ["~/shop, ~/blog,"],
        ['"~/shop" "~/blog"'],
        '["~/shop", "~/blog"]',
    ],
)
def test_a_list_of_folders_as_people_type_it(typed):
    assert Settings(ignored_projects=typed).ignored_projects == ["~/shop", "~/blog"]


def test_a_drives_colon_and_a_comma_in_a_name_separate_nothing():
    typed = r"D:\clients\acme, inc;e:/games;\\server\share\x"
    assert Settings(ignored_projects=typed).ignored_projects == [
        r"D:\clients\acme, inc",
        "e:/games",
        r"\\server\share\x",
    ]


@pytest.mark.parametrize(
    ("directory", "ignored"),
    [
        (r"D:\clients\acme", True),
        (r"d:\CLIENTS\Acme\src\deep", True),
        ("D:/clients/acme/", True),
        (r"\\?\D:\clients\acme\src", True),
        (r"D:\clients\other\..\acme", True),
        (r"\\SERVER\Share\team\app", True),
        (r"\\?\UNC\server\share\team", True),
        (r"D:\work\client-7\src", True),
        (r"D:\clients\acme2", False),
        (r"E:\clients\acme", False),
        (r"\\server\share\teams", False),
    ],
)
def test_windows_paths_are_compared_as_windows_does(directory, ignored):
    # No such server is looked up: on Windows itself, only drives are tried.
    if system.WINDOWS and "server" in directory.lower():
        pytest.skip("it would ask the network for the share")
    folders = [r"D:\clients\acme", r"D:\work\client-*"]
    if not system.WINDOWS:
        folders.append(r"\\server\share\team")
    assert Settings(ignored_projects=folders).ignores(directory) is ignored


def test_an_ignored_folder_covers_its_subfolders_and_no_neighbour(tmp_path):
    settings = Settings(ignored_projects=[str(tmp_path / "[shop]")])
    assert settings.ignores(tmp_path / "[shop]" / "src")
    assert not settings.ignores(tmp_path / "[shop]2")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("base_url", "http://127.0.0.1:36495v1", "port"),
        ("base_url", "http://127.0.0.1:99999/v1", "port"),
        ("base_url", "http://127.0.0.1\u200b/v1", r"U\+200B"),
        ("base_url", "http://127.0.0.1：8000/v1", r"U\+FF1A"),
        ("base_url", "http://[::1/v1", "IPv6"),
        ("api_key", "sk-abc\u200bdef", r"character 7 is U\+200B"),
        ("api_key", "密钥", r"U\+5BC6"),
    ],
)
def test_a_value_that_could_not_be_sent_is_refused_by_field(field, value, cause):
    with pytest.raises(ValidationError, match=cause) as refusal:
        Settings(**{"model": "m", "base_url": "http://localhost", field: value})
    assert refusal.value.errors()[0]["loc"] == (field,)


def test_config_refuses_them_and_changes_nothing(machine):
    file = machine.write(machine.home / "notes.txt", "")
    assert "memory_dir" in machine.run("config", "memory_dir", file / "memory", code=1).stderr
    assert "base_url" in machine.run("config", "base_url=http://127.0.0.1:36495v1", "model=m", code=1).stderr
    assert "api_key" in machine.run("config", "api_key=sk-abc\u200b", code=1).stderr
    assert not (machine.state / "config.toml").exists()
