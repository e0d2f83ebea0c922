"""The interface that a model and the built-in extractor share."""

from collections.abc import Sequence
from typing import Protocol

from distilld.core.entry import Entry
from distilld.distill.excerpt import Excerpt
from distilld.distill.replies import Note, Proposal
from distilld.store.writer import Cause


class TooMuch(Exception):
    """The pack, or the reply to it, does not fit: send half as many turns."""


class Distiller(Protocol):
    async def distill(self, pack: Sequence[Excerpt], kept: Sequence[Entry], cause: Cause) -> list[Proposal]:
        """Raises `Unavailable`, `TooMuch` or `Unusable`."""

    async def fuse(self, older: Entry, newer: Entry, cause: Cause) -> Note | None:
        """None if the topics differ. Raises `Unavailable` or `Unusable`."""
