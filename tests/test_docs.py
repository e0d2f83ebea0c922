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


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    linked = set(re.findall(r"\| \[.*\]\(docs/(.*)\) \|", (ROOT / "README.md").read_text("utf-8")))
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("page", ["memories.md", "settings.md", "routes.md", "turns.md"])
def test_the_commands_succeed_in_order(machine, page):
    commands = [shlex.split(line, comments=True)[1:] for block in blocks(page, "sh") for line in block.splitlines()]
    machine.new_project("code/shop")
    codes = [machine.run(*command, env={"EDITOR": "true"}, code=None).returncode for command in commands]
    assert set(codes) == {0}


def test_the_python_example(machine):
    (example,) = blocks("agents.md", "python")
    assert machine.run(command=(sys.executable, "-c", example)).stdout == "staging-port Staging listens on 8443.\n"


def test_the_example_entry(machine):
    machine.write(machine.dsh / "memory/port.md", *blocks("formats.md", "markdown"))
    assert machine.json("show", "port")["keywords"] == ["gateway", "端口"]
