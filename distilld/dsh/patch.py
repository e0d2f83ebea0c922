"""distilld's row in DSH's home patch file, edited as text so that the user's rows, comments and tags stay."""

import json
import sys
from importlib import resources
from pathlib import Path

import yaml

from distilld.core import files, safe_yaml, system
from distilld.core.errors import Refused
from distilld.dsh.records import Json, parts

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


def python_command(module: str) -> list[str]:
    # -E and -P: a project's PYTHONPATH, or a file in its directory, must not stand in for a library.
    return [sys.executable, "-E", "-P", "-m", module]


def bridge_row(dsh_home: Path, bridge: Path) -> Json:
    return {
        "id": ROW_ID,
        # Not every DSH loads a module by a path that starts with a drive.
        "name": bridge.as_uri() if system.WINDOWS else str(bridge),
        "config": {"command": [*python_command("distilld.bridge"), str(dsh_home)]},
    }


def read(path: Path) -> str:
    return files.read_text(path) if path.exists() else ""


def write(path: Path, text: str) -> None:
    if path.exists() and b"\r\n" in path.read_bytes():
        text = text.replace("\n", "\r\n")
    files.write_atomic(path.resolve(), text)


def installed_row(text: str, name: object) -> Json | None:
    return next((row for patch in _patches(text, name) for row in _own_rows(patch)), None)


def with_row(text: str, row: Json, name: object) -> str:
    if installed_row(text, name) == row:
        return text
    text = without_row(text, name)
    root = yaml.compose(text, yaml.BaseLoader)
    patch = {"insert": [row]}
    if isinstance(root, yaml.SequenceNode) and root.flow_style and root.value:
        at = root.start_mark.index + 1
        changed = f"{text[:at]}{json.dumps(patch, ensure_ascii=False)}, {text[at:]}"
    else:
        if isinstance(root, yaml.SequenceNode) and root.flow_style:
            text, root = text[: root.start_mark.index] + text[root.end_mark.index :].removeprefix("\n"), None
        is_list = isinstance(root, yaml.SequenceNode)
        indent, at = (" " * root.start_mark.column, root.end_mark.index) if root and is_list else ("", len(text))
        block = yaml.safe_dump([patch], sort_keys=False, allow_unicode=True, default_flow_style=None, width=10_000)
        before = text[:at] + ("\n" if text[:at] and not text[:at].endswith("\n") else "")
        changed = before + "".join(indent + line for line in block.splitlines(keepends=True)) + text[at:]
    return _checked(changed, [*_patches(text, name), patch], name)


def without_row(text: str, name: object) -> str:
    patches = _patches(text, name)
    index = next((i for i, patch in enumerate(patches) if _own_rows(patch)), None)
    if index is None:
        return text
    root = yaml.compose(text, yaml.BaseLoader)
    assert isinstance(root, yaml.SequenceNode)
    node = root.value[index]
    if root.flow_style:
        start, end = node.start_mark.index, node.end_mark.index
        end += 2 * text.startswith(", ", end)
    else:
        # A block's own end mark lies past the comments that follow it, which are the user's.
        last = node
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:
            last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        start = text.rfind("\n", 0, node.start_mark.index) + 1
        end = text.find("\n", last.end_mark.index) + 1 or len(text)
    if patches.pop(index) != {"insert": [installed_row(text, name)]}:
        raise Refused(f"{name}: the {ROW_ID} row shares its `insert` with other rows; remove it by hand")
    emptied = "[]\n" if not patches and not root.flow_style else ""
    return without_row(_checked(text[:start] + emptied + text[end:], patches, name), name)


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
