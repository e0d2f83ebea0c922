"""Claude Code's memory folders, `~/.claude/projects/<name>/memory`, and the directory that each is about.

The name is the directory with a hyphen for all but ASCII letters and digits, so `/t/a-b` and `/t/a/b` have one name,
as do `~/商店` and `~/博客`. A folder is matched only where that leaves no doubt.
"""

import json
import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from distilld.core import directories, system

# A longer name is cut here, and ends in a hash that differs between Claude Code's runtimes.
_NAME_CHARS = 200
_TRANSCRIPT_HEAD_BYTES = 256 << 10


def memory_folders() -> list[Path]:
    home = Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()
    return sorted(folder for folder in home.glob("projects/*/memory") if folder.is_dir())


def directories_of(folder: Path, known: Collection[Path]) -> set[Path]:
    """Each directory that the folder may be about. `known` are those where DSH has run."""
    name = folder.parent.name
    recorded = {directory for directory in _in_transcripts(folder.parent) if _is_named(directory, name)}
    if recorded:
        return {directories.resolve(directory) for directory in recorded}
    found = {directories.resolve(directory) for directory in _on_disk(name)}
    found |= {directory for directory in known if _is_named(directory, name)}
    # Without a transcript, any other Chinese name of the same length fits as well.
    if all(str(directory).isascii() or directory in known for directory in found):
        return found
    return set()


def _name_of(directory: Path) -> str:
    """JavaScript counts a character beyond U+FFFF as two."""
    spelled = unicodedata.normalize("NFC", directories.text(directory))
    return re.sub("[^A-Za-z0-9]", lambda found: "--" if ord(found[0]) > 0xFFFF else "-", spelled)


def _folded(name: str) -> str:
    return (name.lower() if system.WINDOWS else name)[:_NAME_CHARS]


def _is_named(directory: Path, name: str) -> bool:
    return _folded(_name_of(directory)) == _folded(name)


def _in_transcripts(project_folder: Path) -> set[Path]:
    """The directories where its sessions began."""
    return {directory for transcript in project_folder.glob("*.jsonl") for directory in _first_cwd(transcript)}


def _first_cwd(transcript: Path) -> Iterator[Path]:
    with suppress(OSError), open(transcript, "rb") as file:
        for line in file.read(_TRANSCRIPT_HEAD_BYTES).splitlines():
            with suppress(ValueError, KeyError, TypeError):
                yield Path(json.loads(line)["cwd"])
                return


def _on_disk(name: str) -> Iterator[Path]:
    """Spell the name out against the directories that exist."""
    pending = [Path(f"{name[0]}:/" if system.WINDOWS else "/")]
    while pending:
        directory = pending.pop()
        if _is_named(directory, name):
            yield directory
            continue
        with suppress(OSError):
            for child in directory.iterdir():
                if f"{_folded(name)}-".startswith(_folded(_name_of(child) + "-")) and os.path.isdir(child):
                    pending.append(child)
