"""The directories that the user opened as workspaces in DSH, or started a session in."""

from contextlib import suppress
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


def used_directories(dsh_home: Path, session_roots: list[Path]) -> set[Path]:
    """As the logs spell them."""
    from distilld.dsh.logs import find_logs, identify

    used = set(workspaces(dsh_home))
    for log in find_logs(session_roots):
        with suppress(OSError):
            used.update(Path(cwd) for cwd in identify(log)[1:] if cwd)
    return used
