"""The directories that the user opened as workspaces in DSH."""

from pathlib import Path

from distilld.core import directories
from distilld.dsh import records


def workspaces(dsh_home: Path) -> list[Path]:
    try:
        storage = records.loads((dsh_home / "storages/workspace.json").read_bytes())
    except OSError:
        return []
    rows = records.part(storage, "tables", "workspaces").values()
    paths = [records.string(records.part(row).get("path")) for row in rows]
    return [directories.resolve(path) for path in paths if path]
