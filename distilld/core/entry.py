"""One memory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from distilld.core import clock
from distilld.core.scope import Scope
from distilld.core.text import digest, one_line

Category = Literal["fact", "decision", "lesson", "preference", "topic"]
CATEGORIES: tuple[str, ...] = get_args(Category)
MAX_FILE_BYTES = 256 << 10
MAX_TITLE_CHARS = 120
MAX_LIST_ITEMS = 32


@dataclass(slots=True)
class Entry:
    """Times are in milliseconds. `said` is when the knowledge was stated, `updated` when it was written."""

    scope: Scope
    slug: str
    title: str
    body: str
    category: str = "fact"
    manual: bool = False
    created: int = 0
    updated: int = 0
    said: int = 0
    keywords: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    turns: tuple[str, ...] = ()
    # The subdirectory it concerns, and the manual entry that it corrects.
    path: str = ""
    corrects: str = ""
    # A hand-written file need not be named after its slug.
    filename: str = ""
    # Names the file's bytes, so that a write can tell whether they changed since they were read.
    version: str = ""
    # When it was last said again. Only the catalog knows, as a repeat leaves the file alone.
    confirmed: int = 0
    # Front matter that is not distilld's, word for word.
    extra: str = ""

    @property
    def file(self) -> Path:
        return self.scope.folder / (self.filename or f"{self.slug}.md")

    @property
    def last_said(self) -> int:
        return max(self.said, self.confirmed)

    @property
    def origin(self) -> Literal["manual", "distilled"]:
        return "manual" if self.manual else "distilled"

    @property
    def repeats_title(self) -> bool:
        """The title is a piece of the text, as when none was given."""
        return len(self.title) > len(self.body) * 0.3 and self.title.rstrip("…").casefold() in self.body.casefold()

    def summary(self, limit: int = 160) -> str:
        return one_line(self.body[: limit * 4], limit)

    def describe(self) -> dict[str, Any]:
        """The form that `--json` and the page use."""
        return {
            "slug": self.slug,
            "title": self.title,
            "body": self.body,
            "scope": self.scope.kind,
            "project": self.scope.project,
            "shared": self.scope.shared,
            "category": self.category,
            "origin": self.origin,
            "said": clock.iso(self.said),
            "updated": clock.iso(self.updated),
            "keywords": self.keywords,
            "path": self.path,
            "corrects": self.corrects,
            "version": self.version,
            "in_history": self.scope.is_history,
            "file": f"{self.scope.folder}/{self.filename}",
        }


def content_hash(body: str) -> str:
    """Blind to spacing, which editors and formatters change on their own."""
    return digest(" ".join(body.split()))


def split_list(items: Sequence[str] | str) -> tuple[str, ...]:
    """A single string is a list as people type it."""
    return tuple(filter(None, map(str.strip, re.split("[,，、]", items))) if isinstance(items, str) else items)


def tidy_list(items: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (one_line(item) for item in items))))[:MAX_LIST_ITEMS]
