"""Matching directories against folders that a person listed, perhaps with wildcards."""

import glob
import os
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from distilld.core import directories


def lies_in(folders: Sequence[str], places: Iterable[Path | str | None]) -> bool:
    """The folders are looked up each time, so that one which was just made or linked matches at once."""
    if not folders:
        return False
    patterns = [pattern for folder in folders for pattern in _patterns_for(folder)]
    keys = (f"{_key(place)}/" for place in places if place)
    return any(fnmatchcase(key, pattern) for key in keys for pattern in patterns)


def exists(folder: str) -> bool:
    """Whether anything on this machine matches it."""
    spelled = os.path.expanduser(folder)
    return os.path.exists(spelled) or bool(glob.glob(spelled))


def matching(folders: Iterable[str]) -> list[Path]:
    """Those that are on this machine, with wildcards filled in."""
    spelled = list(map(os.path.expanduser, folders))
    matches = [match for folder in spelled if glob.has_magic(folder) for match in glob.glob(folder)]
    return [Path(folder) for folder in (*spelled, *matches) if directories.exists(folder)]


def _patterns_for(folder: str) -> list[str]:
    """For all that lies in the folder as it is spelled or, if that has wildcards, in any that it matches."""
    spelled = os.path.expanduser(folder)
    key = _key(spelled)
    patterns = {key, glob.escape(key)}
    if glob.has_magic(spelled):
        # What a wildcard matches may be a link to elsewhere.
        patterns |= {glob.escape(_key(match)) for match in glob.glob(spelled)}
    return [f"{pattern.rstrip('/')}/*" for pattern in patterns]


def _key(directory: Path | str) -> str:
    return directories.key(directories.resolve(directory))
