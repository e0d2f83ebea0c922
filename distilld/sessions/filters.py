"""Narrowing a search to the turns since some time, or to those that worked on some file."""

import os
from pathlib import Path

from distilld.core import directories
from distilld.core.scope import Place
from distilld.sessions.index import Index

_END_OF_TIME = 1 << 62


def passing_keys(index: Index, since: int, path: str) -> set[int] | None:
    """None if there is no filter."""
    passing = []
    if since:
        passing.append(set(index.ended_within([(since, _END_OF_TIME)])))
    if path:
        passing.append(set(index.touching(path)))
    return set.intersection(*passing) if passing else None


def path_as_indexed(file: str, cwd: Path | str | None, place: Place | None) -> str:
    """From the project's root if it is a path to something there. Otherwise as typed, to match any part of a path."""
    typed = os.path.expanduser(file.strip())
    if typed and cwd is not None and place:
        path = directories.resolve(directories.typed(cwd), typed)
        inside = place.relative(path)
        if inside and (directories.exists(path) or os.path.isabs(typed) or typed.startswith(".")):
            return inside
    return typed.replace("\\", "/").removeprefix("./").strip("/")
