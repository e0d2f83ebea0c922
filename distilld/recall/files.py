"""The notes that are about a file."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from distilld.core.entry import Entry
from distilld.recall.view import View

_CANDIDATES = 20
_READ_FOLDERS = 6
_NOTES_A_FOLDER = 3
_PATH = r"[A-Za-z0-9_.@\[\]/-]"
_FILE_IN_PROSE = re.compile(rf"(?<!{_PATH}){_PATH}{{2,200}}\.[a-z][a-z0-9]{{0,7}}(?![A-Za-z0-9(])")
# A project has many files of these names, so the name alone means the one at its root.
_COMMON_NAME = re.compile(
    r"(?i)(?:__init__|build|cargo|config|index|layout|lib|main|mod|models|package|page|readme|route|types|utils)\.\w+"
)


def named_in(text: str) -> list[str]:
    return list(dict.fromkeys(_FILE_IN_PROSE.findall(text[:4000].replace("\\", "/"))))


def notes_about(view: View, paths: Iterable[str]) -> list[Entry]:
    """Those that have a path among their sources come before those that mention it."""
    sourced = []
    mentioning = []
    for path in paths:
        for entry in _candidates(view, PurePosixPath(path)):
            if _mentions("\n".join(entry.sources), path):
                sourced.append(entry)
            elif _mentions(f"{entry.title}\n{entry.body}", path):
                mentioning.append(entry)
    return sourced + mentioning


def notes_about_folders(view: View, paths: Iterable[str]) -> list[Entry]:
    """Those whose source is a folder of these files, deepest first. One at the root, such as src, holds too much."""
    folders = {str(folder) for path in paths for folder in PurePosixPath(path).parents if len(folder.parts) > 1}
    deepest = sorted(folders, key=lambda folder: (-folder.count("/"), folder))[:_READ_FOLDERS]
    return [entry for folder in deepest for entry in view.entries.with_source(folder, _NOTES_A_FOLDER)]


def _candidates(view: View, path: PurePosixPath) -> list[Entry]:
    found = view.naming(path.name, _CANDIDATES)
    if len(found) == _CANDIDATES:
        # Files of this name in other folders may have crowded out this one's notes.
        return view.naming("/".join(path.parts[-3:]), _CANDIDATES) + found
    return found


def _mentions(text: str, path: str) -> bool:
    """By the whole path or by its end, but not by the same name in another folder."""
    file = PurePosixPath(path)
    pattern = rf"(?<!{_PATH}){_PATH}*{re.escape(file.name)}(?!\.?[A-Za-z0-9_-])"
    spellings = {found.removeprefix("./") for found in re.findall(pattern, text.replace("\\", "/"))}
    if path in spellings and (file.suffix or "/" in path or not path.islower()):
        return True
    if not file.suffix or _COMMON_NAME.fullmatch(file.name):
        spellings.discard(file.name)
    return any(path.endswith(f"/{spelled}") for spelled in spellings)
