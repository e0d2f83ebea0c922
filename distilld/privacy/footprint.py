"""When and where a turn worked: all that decides whether it is withheld."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from distilld.core.turn import ToolCall, Turn

_BARE_WORD = re.compile(r"""[^\s"'`=,;|&<>()]+""")
_QUOTED_WORD = re.compile(r""""([^"\n]+)"|'([^'\n]+)'|((?:[^\s"'\\]|\\ )+)""")
_HOME_VARIABLE = re.compile(r"(?i)^(?:\$HOME|\$\{HOME\}|\$env:USERPROFILE|%USERPROFILE%)(?=[/\\]|$)")
_FILE_URL = re.compile(r"(?i)file://(?:localhost)?(?:/(?=[a-z]:))?")
_LONGEST_PATH = 1024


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
        directories = [directory for each in worked for directory in (each.cwd, *each.visited, each.session_cwd)]
        distinct = [directory for directory in dict.fromkeys(directories) if directory]
        return cls(turn.id, turn.session, turn.started or turn.ended, turn.ended, distinct, NamedPaths(worked))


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
    with_spaces = ("".join(groups).replace("\\ ", " ") for groups in _QUOTED_WORD.findall(call.command))
    for word in (*_BARE_WORD.findall(call.command), *with_spaces):
        if len(word) <= _LONGEST_PATH:
            # A shell's `path` is the directory that it runs in.
            yield os.path.join(call.path, _spelled_out(word))
    for word in call.mentions:
        if 0 < len(word) <= _LONGEST_PATH:
            yield _spelled_out(word)


def _spelled_out(word: str) -> str:
    url = _FILE_URL.match(word)
    if url:
        return unquote(word[url.end() :])
    return os.path.expanduser(_HOME_VARIABLE.sub("~", word))
