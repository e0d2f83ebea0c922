"""The directories that the user opened as workspaces in DSH."""

from pathlib import Path

from distilld.dsh import records


def workspaces(dsh_home: Path) -> list[Path]:
    try:
        table = records.part(records.loads((dsh_home / "storages/workspace.json").read_bytes()), "tables", "workspaces")
    except OSError:
        return []
    return [Path(path).resolve() for row in table.values() if (path := records.string(records.part(row).get("path")))]
