"""When and where a turn worked: all that decides whether it is withheld."""

import glob
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Self
from urllib.parse import unquote

from distilld.core import directories, system
from distilld.core.turn import ToolCall, Turn

_BARE_WORD = re.compile(r"""[^\s"'`=,;|&<>()]+""")
_QUOTED_WORD = re.compile(r""""([^"\n]+)"|'([^'\n]+)'|((?:[^\s"'\\]|\\ )+)""")
# As in `HEAD:src/a.py`, `@src/a.py` and `-Isrc`.
_ATTACHED = re.compile(r"(?:[^:@]*[:@]|-[A-Za-z])(?P<path>.+)")
_INNER_WORD = re.compile(r"'([^'\"\n]+)'|\"([^'\"\n]+)\"|File: (.+)")
_BRACES = re.compile(r"(?P<before>[^{]*)\{(?P<choices>[^{},]*,[^{}]*)\}(?P<after>.*)")
_CHANGE_OF_DIRECTORY = re.compile(
    r"""(?<![\w-])(?:cd|pushd|Set-Location|-C)(?![\w-])[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|((?:\\ |[^\s;|&)])*))"""
)
_HOME_VARIABLE = re.compile(r"(?i)^(?:\$HOME|\$\{HOME\}|\$env:USERPROFILE|%USERPROFILE%)(?=[/\\]|$)")
_FILE_URL = re.compile(r"(?i)file://(?:localhost)?(?:/(?=[a-z]:))?")
_LONGEST_PATH = 1024
_MAX_CHANGES = 20
_MAX_MATCHES = 1000


@dataclass(slots=True)
class Footprint:
    id: str
    session: str
    started: int
    ended: int
    # Where it ended comes first.
    directories: list[str]
    # What its tool calls name, perhaps from one of the directories.
    paths: Collection[str] = ()

    @classmethod
    def of(cls, turn: Turn) -> Self:
        """A result tells of what its request worked on, so that counts too."""
        request = turn.request
        worked = [turn, request] if request else [turn]
        visited = [directory for each in worked for directory in (each.cwd, *each.visited, each.session_cwd)]
        distinct = [directory for directory in dict.fromkeys(visited) if directory]
        return cls(turn.id, turn.session, turn.started or turn.ended, turn.ended, distinct, NamedPaths(worked))

    def full_paths(self) -> Iterator[str]:
        """Each path from each directory, and what it matches if it has wildcards."""
        for path, directory in product(self.paths, self.directories):
            yield path if system.is_absolute_anywhere(path) else str(directories.pure(directory) / path)
            if glob.has_magic(path) and directories.exists(directory):
                matches = islice(glob.iglob(path, root_dir=directory), _MAX_MATCHES)
                yield from (os.path.join(directory, match) for match in matches)


class NamedPaths(Collection[str]):
    """Worked out only when asked for, as most people ignore nothing and decoding tool calls takes time."""

    def __init__(self, turns: Iterable[Turn]) -> None:
        self._turns = turns

    def __iter__(self) -> Iterator[str]:
        calls = (call for turn in self._turns for call in turn.tools)
        return iter(dict.fromkeys(path for call in calls for path in _paths_in(call)))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, path: object) -> bool:
        return any(path == named for named in self)


def _paths_in(call: ToolCall) -> Iterator[str]:
    """Any word of a command may be a path. A word that only looks like one costs a turn; one missed is a leak."""
    if call.is_memory_tool:
        return
    if call.path:
        yield os.path.expanduser(call.path)
    words = [_spelled_out(word) for word in _words_of(call.command) if len(word) <= _LONGEST_PATH]
    for start in _starting_points(call):
        yield from (os.path.join(start, word) for word in words)
    for word in call.mentions:
        if 0 < len(word) <= _LONGEST_PATH:
            yield _spelled_out(word)


def _words_of(command: str) -> Iterator[str]:
    for word in _BARE_WORD.findall(command):
        yield word
        attached = _ATTACHED.fullmatch(word)
        if attached:
            yield attached["path"]
    # These may stand inside other quotes.
    yield from map(_unquoted, _INNER_WORD.findall(command))
    for word in map(_unquoted, _QUOTED_WORD.findall(command)):
        braces = _BRACES.fullmatch(word)
        if braces:
            yield from (braces["before"] + choice + braces["after"] for choice in braces["choices"].split(","))
        else:
            yield word


def _starting_points(call: ToolCall) -> list[str]:
    """Where the shell starts, and each directory that the command changes to, from there or from the one before."""
    points = [call.path]
    for target in _CHANGE_OF_DIRECTORY.findall(call.command)[:_MAX_CHANGES]:
        directory = _spelled_out(_unquoted(target) or "~")
        points += [os.path.join(call.path, directory), os.path.join(points[-1], directory)]
    return list(dict.fromkeys(points))


def _unquoted(alternatives: tuple[str, ...]) -> str:
    return "".join(alternatives).replace("\\ ", " ")


def _spelled_out(word: str) -> str:
    url = _FILE_URL.match(word)
    if url:
        return unquote(word[url.end() :])
    return os.path.expanduser(_HOME_VARIABLE.sub("~", word))
