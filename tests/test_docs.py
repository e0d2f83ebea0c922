"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", ["use.md", "settings.md"])
def test_the_commands_succeed_in_order(machine, page):
    commands = [shlex.split(line, comments=True)[1:] for block in blocks(page, "sh") for line in block.splitlines()]
    machine.new_project("code/shop")
    assert [machine.run(*command, env={"EDITOR": "true"}).returncode for command in commands] == [0] * 7


def test_the_python_example(machine):
    (example,) = blocks("agents.md", "python")
    assert machine.run(command=(sys.executable, "-c", example)).stdout == "staging-port Staging listens on 8443.\n"


def test_the_example_entry(machine):
    machine.write(machine.dsh / "memory/port.md", *blocks("formats.md", "markdown"))
    assert machine.json("show", "port")["keywords"] == ["gateway", "端口"]
