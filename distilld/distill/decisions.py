"""What `decide` can answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from distilld.core.entry import Entry


@dataclass(frozen=True)
class Create:
    """A new topic."""

    entry: Entry


@dataclass(frozen=True)
class Fuse:
    """`entry` takes the place of `old`, which goes to history."""

    old: Entry
    entry: Entry
    action: Literal["fused", "superseded"] = "fused"
    # The agent's own note, if that is what was fused in.
    absorbs: Entry | None = None


@dataclass(frozen=True)
class Correct:
    """`entry` stands beside one that is not the distiller's to rewrite, in place of an earlier correction if any."""

    entry: Entry
    replacing: Entry | None = None


@dataclass(frozen=True)
class Confirm:
    """`old` says it already. `said` is 0 unless it was the human who said it again."""

    old: Entry
    said: int
    absorbs: Entry | None = None


@dataclass(frozen=True)
class Retract:
    """`old` goes to history, as taken back at the time `said`."""

    old: Entry
    said: int


@dataclass(frozen=True)
class Archive:
    """`entry` goes straight to history, as taken back at the time `said`."""

    entry: Entry
    said: int


@dataclass(frozen=True)
class Leave:
    """Nothing changes."""


@dataclass(frozen=True)
class Ask:
    """Only a model can tell. Decide again with its verdict under `key`."""

    key: str
    older: Entry
    newer: Entry
    replaces: Sequence[str] = ()
    # Whether the two are one topic, the older holds a value that the newer changed, or the newer takes it back.
    about: Literal["topic", "value", "retraction"] = "topic"


Decision = Create | Fuse | Correct | Confirm | Retract | Archive | Leave | Ask
