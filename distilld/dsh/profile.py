"""A DSH profile that has the user's providers and the relay, and nothing else: no sessions, tools or telemetry."""

import json
from collections.abc import Iterator
from pathlib import Path

import yaml

from distilld.core import files, safe_yaml
from distilld.dsh.records import parts, string

_PACKAGE = "@deepseek-ai/dsh-"
# By the ids that DSH's own profiles give them, which the user's patches refer to.
_ROWS = {
    "llm": "llm",
    "credentials": "credentials-local",
    "authorization": "authorization",
    "llm-pi-ai": "llm-pi-ai",
    "llm-deepseek": "llm-deepseek-api-key",
    "deepseek-account": "deepseek-account-platform",
    "llm-deepseek-account": "llm-deepseek-account",
}
_ROWS_BEFORE_0_2 = {
    "llm": "llm",
    "credentials": "credentials-local",
    "settings": "settings-file",
    "llm-pi-ai": "llm-pi-ai",
    "llm-deepseek": "llm-deepseek",
}


def write(folder: Path, version: str, provider: str, mailbox: Path) -> Path:
    """Write the profile into `folder`, under `$DSH_HOME/profiles`. Returns a file to be passed as `--patch`."""
    packages = _ROWS_BEFORE_0_2 if version.startswith("0.1.") else _ROWS
    rows: list[dict[str, object]] = [{"id": row, "name": _PACKAGE + package} for row, package in packages.items()]
    relay = Path(__file__).with_name("relay.mjs")
    rows.append({"id": "distilld-relay", "name": relay.as_uri(), "config": {"folder": str(mailbox)}})
    patch = yaml.safe_dump([{"insert": rows}]) + "".join(_users_patches(folder.parent, provider, set(packages)))
    # DSH 0.1 would otherwise watch the profile, which is removed once DSH is up.
    manifest = {"name": folder.name, "private": True, "dsh": {"profile": {"bundles": [], "patchReload": "startup"}}}
    files.write_atomic(folder / "package.json", json.dumps(manifest))
    files.write_atomic(folder / "cordis.patch.yml", patch)
    overlay = folder / "overlay.yml"
    switched_off = [{"id": row, "disabled": True} for row in _other_plugins(folder.parent.parent / "cordis.patch.yml")]
    files.write_atomic(overlay, json.dumps(switched_off))
    return overlay


def _users_patches(profiles: Path, provider: str, rows: set[str]) -> Iterator[str]:
    """What the user's profiles set on these rows. Nodes are copied, not values, so types and `!!js` tags stay."""
    texts = [files.read_text(path) for path in sorted(profiles.glob("*/cordis.patch.yml"))]
    patches = [patch for text in texts for patch in _patches(text) if _field(patch, "id") in rows]
    # A later patch replaces a row's whole configuration, so one that defines this provider goes last.
    for patch in sorted(patches, key=lambda patch: _defines(patch, provider)):
        if _field(patch, "disabled") is None:
            yield yaml.serialize(yaml.SequenceNode("tag:yaml.org,2002:seq", [patch], flow_style=False))


def _patches(text: str) -> list[yaml.Node]:
    safe_yaml.load(text, "a profile's cordis.patch.yml")
    root = yaml.compose(text, yaml.SafeLoader)
    return root.value if isinstance(root, yaml.SequenceNode) else []


def _child(node: yaml.Node | None, key: str) -> yaml.Node | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return next((value for name, value in pairs if name.value == key), None)


def _field(node: yaml.Node, key: str) -> str | None:
    child = _child(node, key)
    return child.value if isinstance(child, yaml.ScalarNode) else None


def _defines(patch: yaml.Node, provider: str) -> bool:
    return _child(_child(_child(patch, "config"), "providers"), provider) is not None


def _other_plugins(home_patch: Path) -> Iterator[str]:
    """DSH adds these to every profile. Only the providers among them are wanted."""
    if not home_patch.exists():
        return
    for patch in parts(safe_yaml.load(files.read_text(home_patch), home_patch)):
        for row in parts(patch.get("insert")):
            if row.get("id") and not string(row.get("name")).startswith(f"{_PACKAGE}llm-"):
                yield string(row["id"])
