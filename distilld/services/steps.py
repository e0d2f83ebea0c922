"""Changes to a person's machine, which can be shown before they are made."""

import difflib
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from distilld.core import files, system
from distilld.core.errors import Refused
from distilld.dsh import patch


@dataclass
class Step:
    summary: str
    take: Callable[[], object]
    detail: str = ""


def write_file(path: Path, text: str, *, show: bool = True) -> list[Step]:
    """No step if the file has that text already."""
    old = patch.read(path)
    if old == text:
        return []
    detail = _changed_lines(old, text) if show else ""
    return [Step(f"write {path}", lambda: patch.write(path, text), detail)]


def delete_file(path: Path) -> list[Step]:
    return [Step(f"delete {path}", lambda: files.remove(path))] if path.exists() else []


def run_command(*command: str, may_fail: bool = False) -> Step:
    line = system.shell_line(list(command))

    def take() -> None:
        try:
            subprocess.run(command, check=True, capture_output=True, text=True, timeout=120)
        except (OSError, subprocess.SubprocessError) as error:
            if may_fail:
                return
            reason = str(getattr(error, "stderr", "") or error).strip()
            raise Refused(
                f"`{line}` failed: {reason}. The bridge is installed. Without a service manager, run "
                "`distilld install --no-service` and keep `distilld` running yourself"
            ) from None

    return Step(f"run {line}", take)


def _changed_lines(old: str, new: str) -> str:
    # No context lines: the user's own rows may hold keys.
    diff = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm=""))
    return "\n".join(line for line in diff[2:] if not line.startswith("@@"))
