"""What merges and sync tools leave in a scope. None of it is a memory."""

import re
from pathlib import Path

from distilld.core.errors import Refused

OVERVIEW_MARK = "<!-- Written by distilld from the entries in this folder. Edit those, not this file. -->"

# Syncthing; Dropbox, Nextcloud and Seafile, in English and Chinese; ownCloud; Synology; `git mergetool`.
_CONFLICT_NAME = re.compile(
    r"\.sync-conflict-|[(（][^()]*(?i:conflicted copy|sfconflict|case conflict)|(?:[(（][^()]*冲突|冲突副本)[^()]*\d{4}"
    r"|_conflict-\d{8}|_\d{4}_(?:Case|Upload|Download)?Conflict\.md$|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+\.md$"
)
# What iCloud, Google Drive and OneDrive add to a name. A person might choose the same, so it proves nothing alone.
_COPY_SUFFIX = re.compile(r"(?: \d+| ?\(\d+\)|-(?:DESKTOP|LAPTOP)-[\w-]+)\.md$")
_MARKERS = ("<<<<<<<", "=======", ">>>>>>>")


def is_conflict_copy(filename: str) -> bool:
    return _CONFLICT_NAME.search(filename) is not None


def is_conflict_copy_of(filename: str, original: str) -> bool:
    found = _CONFLICT_NAME.search(filename)
    return found is not None and filename[: found.start()].rstrip(" _-") == original[: -len(".md")]


def is_numbered_copy_of(filename: str, original: str) -> bool:
    return _COPY_SUFFIX.sub(".md", filename) == original


def check_not_a_copy(file: Path, text: str) -> None:
    if text.startswith(OVERVIEW_MARK) or is_numbered_copy_of(file.name, "MEMORY.md"):
        raise Refused(f"{file} is a copy of MEMORY.md, and is not recalled; delete it")
    if is_conflict_copy(file.name):
        raise Refused(f"{file} is a conflict copy, and is not recalled; merge it into the original and delete it")


def check_no_conflict(file: Path, text: str, *, may_quote: bool) -> None:
    """With `may_quote`, markers inside a code block are an example."""
    if _MARKERS[0] not in text:
        return
    found = 0
    in_code = False
    for line in text.split("\n"):
        if line.lstrip().startswith(("```", "~~~")):
            in_code = may_quote and not in_code and not found
        elif not in_code and line.startswith(_MARKERS[found]):
            found += 1
        if found == len(_MARKERS):
            raise Refused(f"{file} has merge-conflict markers, and is not recalled until they are resolved")
