"""The interface that a model and the built-in extractor share."""

from collections.abc import Sequence
from typing import Protocol

from distilld.core.entry import Entry
from distilld.distill.decisions import Ask
from distilld.distill.excerpt import Excerpt
from distilld.distill.replies import Note, Proposals
from distilld.store.writer import Cause


class SplitPack(Exception):
    """The pack or the reply to it does not fit, or the provider refuses one of its turns: send half as many."""


class Distiller(Protocol):
    async def distill(self, pack: Sequence[Excerpt], kept: Sequence[Entry], cause: Cause) -> Proposals:
        """Raises `Unavailable`, `SplitPack` or `Unusable`."""

    async def fuse(self, question: Ask, cause: Cause) -> Note | None:
        """None if the answer to the question is no. Raises `Unavailable` or `Unusable`."""
