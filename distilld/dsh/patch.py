"""distilld's row in DSH's home patch file, edited as text so that the user's rows, comments and tags stay."""

import json
import subprocess
import textwrap
from importlib import resources
from pathlib import Path

import yaml

from distilld.core import files, safe_yaml, system
from distilld.core.errors import Refused
from distilld.dsh.records import Json, loads, part, parts

ROW_ID = "distilld"


def patch_file(dsh_home: Path) -> Path:
    return dsh_home / "cordis.patch.yml"


def bridge_sources() -> dict[str, str]:
    """The bridge's modules, by file name."""
    modules = (item for item in resources.files(__package__).iterdir() if item.name.endswith(".mjs"))
    return {module.name: module.read_text("utf-8") for module in modules}


def refresh_bridge(folder: Path) -> None:
    """After an upgrade, the next DSH to start gets the modules that go with this release."""
    if not (folder / "bridge.mjs").exists():
        return
    for name, source in bridge_sources().items():
        if read(folder / name) != source:
            files.write_atomic(folder / name, source)


def bridge_row(dsh_home: Path, bridge: Path) -> Json:
    return {
        "id": ROW_ID,
        # Not every DSH loads a module by a path that starts with a drive.
        "name": bridge.as_uri() if system.WINDOWS else str(bridge),
        "config": {"command": [*system.python_command("distilld.bridge"), str(dsh_home)]},
    }


def read(path: Path) -> str:
    return files.read_text(path) if path.exists() else ""


def write(path: Path, text: str) -> None:
    if path.exists() and b"\r\n" in path.read_bytes():
        text = text.replace("\n", "\r\n")
    files.write_atomic(path.resolve(), text)


def installed_row(text: str, name: object) -> Json | None:
    return next((row for patch in _patches(text, name) for row in _own_rows(patch)), None)


def installed_command(path: Path) -> list[str] | None:
    """What the bridge starts, by the patch file at `path`."""
    command = part(installed_row(read(path), path), "config").get("command")
    return command if isinstance(command, list) else None


def answers(command: list[str]) -> bool:
    """Whether the bridge's child starts, and replies as it would to DSH."""
    request = json.dumps({"id": 1, "method": "tools"}).encode() + b"\n"
    try:
        child = subprocess.run(command, input=request, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return "result" in loads(child.stdout)


def with_row(text: str, row: Json, name: object) -> str:
    if installed_row(text, name) == row:
        return text
    text = without_row(text, name)
    patch = {"insert": [row]}
    return _checked(_with_item(text, patch), [*_patches(text, name), patch], name)


def _with_item(text: str, patch: Json) -> str:
    root = yaml.compose(text, yaml.BaseLoader)
    if not isinstance(root, yaml.SequenceNode):
        return _with_block(text, patch, len(text))
    start = root.start_mark.index
    end = root.end_mark.index
    if not root.flow_style:
        return _with_block(text, patch, end, indent=root.start_mark.column)
    if root.value:
        return f"{text[: start + 1]}{json.dumps(patch, ensure_ascii=False)}, {text[start + 1 :]}"
    without_brackets = text[:start] + text[end:].removeprefix("\n")
    return _with_block(without_brackets, patch, len(without_brackets))


def _with_block(text: str, patch: Json, position: int, indent: int = 0) -> str:
    block = yaml.safe_dump([patch], sort_keys=False, allow_unicode=True, default_flow_style=None, width=10_000)
    before = text[:position]
    if before and not before.endswith("\n"):
        before += "\n"
    return before + textwrap.indent(block, " " * indent) + text[position:]


def without_row(text: str, name: object) -> str:
    patches = _patches(text, name)
    index = next((index for index, patch in enumerate(patches) if _own_rows(patch)), None)
    if index is None:
        return text
    if patches.pop(index) != {"insert": [installed_row(text, name)]}:
        raise Refused(f"{name}: the {ROW_ID} row shares its `insert` with other rows; remove it by hand")
    root = yaml.compose(text, yaml.BaseLoader)
    assert isinstance(root, yaml.SequenceNode)
    if root.flow_style:
        item = root.value[index]
        changed = text[: item.start_mark.index] + text[item.end_mark.index :].removeprefix(", ")
    else:
        start, end = _lines_of(text, root.value[index])
        changed = text[:start] + ("" if patches else "[]\n") + text[end:]
    return without_row(_checked(changed, patches, name), name)


def _lines_of(text: str, node: yaml.Node) -> tuple[int, int]:
    """A block's own end mark lies past the comments that follow it, which are the user's."""
    last = node
    while isinstance(last, yaml.CollectionNode) and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
    start = text.rfind("\n", 0, node.start_mark.index) + 1
    end = text.find("\n", last.end_mark.index) + 1 or len(text)
    return start, end


def _own_rows(patch: object) -> list[Json]:
    rows = parts(patch.get("insert")) if isinstance(patch, dict) else []
    return [row for row in rows if row.get("id") == ROW_ID]


def _patches(text: str, name: object) -> list[object]:
    document = safe_yaml.load(text, name) or []
    if not isinstance(document, list):
        raise Refused(f"{name} is not a YAML list, as DSH expects; it was left as it is")
    return document


def _checked(text: str, expected: list[object], name: object) -> str:
    if sorted(map(repr, _patches(text, name))) != sorted(map(repr, expected)):
        raise Refused(f"{name} could not be edited without changing other rows; it was left as it is")
    return text
