"""Text that may go into a repository."""

import os
import re
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from distilld.core.entry import Entry


def without_local_paths(entry: Entry) -> Entry:
    """Paths into the project start with `.`, and others in the user's home with `~`."""
    whole = "\n".join([entry.title, entry.body, *entry.keywords, *entry.sources, entry.extra])
    patterns = [pair for pair in _patterns(entry.scope.root, os.path.expanduser("~")) if pair[0].search(whole)]
    if not patterns:
        return entry

    def portable(text: str) -> str:
        for pattern, stand_in in patterns:
            text = pattern.sub(partial(_shortened, stand_in), text)
        return text

    return replace(
        entry,
        title=portable(entry.title),
        body=portable(entry.body),
        keywords=tuple(map(portable, entry.keywords)),
        sources=tuple(map(portable, entry.sources)),
        extra=portable(entry.extra),
    )


def _shortened(stand_in: str, found: re.Match[str]) -> str:
    return stand_in + found[1].replace("\\", "/")


@lru_cache(8)
def _patterns(root: Path | None, home: str) -> list[tuple[re.Pattern[str], str]]:
    folders = ((root, "."), (Path(home).resolve(), "~"), (Path(home), "~"))
    return [(_pattern(folder), stand_in) for folder, stand_in in folders if folder and folder.parent != folder]


def _pattern(folder: Path) -> re.Pattern[str]:
    """Its group is the rest of a Windows path, whose separators and case people write in either way."""
    if folder.drive:
        spelled = r"[\\/]+".join(map(re.escape, folder.as_posix().split("/")))
        return re.compile(rf"(?i)(?<![A-Za-z0-9_.-]){spelled}(?![A-Za-z0-9_-])((?:\\[\w.-]+)*)")
    return re.compile(rf"(?<![A-Za-z0-9_.-]){re.escape(str(folder))}(?![A-Za-z0-9_-])()")
