"""One memory."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any, Literal, get_args

from distilld.core import clock
from distilld.core.errors import Refused
from distilld.core.scope import Scope
from distilld.core.text import one_line, short_hash

Category = Literal["fact", "decision", "lesson", "preference", "topic"]
Origin = Literal["manual", "agent", "distilled"]
CATEGORIES: tuple[str, ...] = get_args(Category)
MAX_FILE_BYTES = 256 << 10
MAX_TITLE_CHARS = 120
MAX_TURNS = 32
MAX_LIST_ITEMS = 80
UID_LENGTH = 16

_DERIVED_TITLE_CHARS = 60
_UID = re.compile(f"[0-9a-f]{{{UID_LENGTH}}}")


@dataclass(slots=True)
class Entry:
    """Times are in milliseconds. `said` is when the knowledge was stated, `updated` when it was written."""

    scope: Scope
    slug: str
    title: str
    body: str
    category: str = "fact"
    # A person wrote or edited it.
    manual: bool = False
    created: int = 0
    updated: int = 0
    said: int = 0
    keywords: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    turns: tuple[str, ...] = ()
    # The subdirectory that it concerns.
    path: str = ""
    # The uid of the manual entry that it contradicts.
    corrects: str = ""
    # A hand-written file need not be named after its slug.
    filename: str = ""
    # Names the file's bytes, so that a write can tell whether they changed since they were read.
    version: str = ""
    # When it was last said again. A repeat leaves the entry's own file alone.
    confirmed: int = 0
    # Outlasts renames, moves, sharing and history.
    uid: str = ""
    # The agent saved it with a tool.
    by_agent: bool = False
    # It was distilled from words that the human said.
    quoted: bool = False
    # The first moment at which it no longer holds.
    until: int = 0
    # The title was cut from the text, and changes with it.
    derived_title: bool = False
    session: str = ""
    # Of a correction: it takes the entry back, with nothing in its place.
    retracts: bool = False
    # Of a correction: the hash of the text that it was said after.
    overrules: str = ""
    # Of a correction: empty once the entry that it corrects is gone.
    corrects_slug: str = ""
    # Of a version in history: where its file was.
    came_from: str = ""
    # Other tools' summary of the note, which only helps to find it.
    description: str = ""
    # Front matter that is not distilld's, word for word.
    extra: str = ""
    # What contradicts it and waits for a person's decision. Listing, searching and looking up fill it in.
    corrections: tuple["Entry", ...] = field(default=(), compare=False, repr=False)

    @property
    def file(self) -> Path:
        return self.scope.folder / (self.filename or f"{self.slug}.md")

    @property
    def label(self) -> str:
        """How a message names it. A slug keeps only ASCII, and so may say nothing of the title."""
        return self.slug if self.title.isascii() else f"{self.slug} ({one_line(self.title, 40)})"

    @property
    def last_said(self) -> int:
        return max(self.said, self.confirmed)

    @property
    def origin(self) -> Origin:
        if self.manual:
            return "manual"
        return "agent" if self.by_agent else "distilled"

    @property
    def repeats_title(self) -> bool:
        """The title is a piece of the text, as when none was given."""
        if self.derived_title:
            return True
        return len(self.title) > len(self.body) * 0.3 and self.title.rstrip("…").casefold() in self.body.casefold()

    @property
    def last_day(self) -> str:
        """The last day on which it holds; empty if it has no end."""
        return clock.day(self.until - 1) if self.until else ""

    def is_expired(self, now: int) -> bool:
        return 0 < self.until <= now

    def summary(self, limit: int = 160) -> str:
        return one_line(self.body[: limit * 4], limit)

    def describe(self) -> dict[str, Any]:
        """The form that `--json` and the page use."""
        return {
            "uid": self.uid,
            "slug": self.slug,
            "title": self.title,
            "body": self.body,
            "scope": self.scope.kind,
            "project": self.scope.project,
            "shared": self.scope.shared,
            "category": self.category,
            "origin": self.origin,
            "quoted": self.quoted,
            "said": clock.iso(self.said),
            "updated": clock.iso(self.updated),
            "until": self.last_day,
            "keywords": self.keywords,
            "path": self.path,
            "session": self.session,
            "corrects": self.corrects_slug,
            "corrects_uid": self.corrects,
            "retracts": self.retracts,
            "corrections": [correction.describe() for correction in self.corrections],
            "version": self.version,
            "in_history": self.scope.is_history,
            "file": f"{self.scope.folder}{os.sep}{self.filename}",
        }


@dataclass(frozen=True)
class Dispute:
    """An entry that a person wrote, and a correction that waits for their decision."""

    original: Entry
    correction: Entry

    @property
    def correction_is_newer(self) -> bool:
        if not self.correction.overrules:
            return self.correction.last_said >= self.original.last_said
        # The text decides, as a teammate's clone cannot know when an edit by hand was made.
        if self.correction.overrules != content_hash(self.original.body):
            return self.correction.confirmed > self.original.last_said
        return self.correction.last_said >= self.original.confirmed

    @property
    def newest_first(self) -> list[Entry]:
        if self.correction_is_newer:
            return [self.correction, self.original]
        return [self.original, self.correction]


def new_uid() -> str:
    return os.urandom(UID_LENGTH // 2).hex()


def is_uid(text: str) -> bool:
    return _UID.fullmatch(text) is not None


def content_hash(body: str) -> str:
    """Blind to spacing, which editors and formatters change on their own."""
    return short_hash(" ".join(body.split()))


def title_from(body: str) -> str:
    return one_line(body, _DERIVED_TITLE_CHARS)


def is_cut_from(title: str, body: str) -> bool:
    start = body[: MAX_TITLE_CHARS * 8]
    return title in (title_from(start), one_line(start, MAX_TITLE_CHARS))


def parse_until(last_day: str) -> int:
    """The midnight that ends that day, here."""
    try:
        day = datetime.fromtimestamp(clock.parse(last_day) / 1000).date()
        return round(datetime.combine(day + timedelta(days=1), time()).timestamp() * 1000)
    except (OverflowError, OSError, ValueError):
        raise Refused(f"{last_day!r} is out of the range of dates") from None


def check_category(category: str | None) -> None:
    if category not in (None, *CATEGORIES):
        raise Refused(f"category is one of {', '.join(CATEGORIES)}")


def split_list(items: Sequence[str] | str) -> tuple[str, ...]:
    """A single string is a list as people type it."""
    if isinstance(items, str):
        items = [item.strip() for item in re.split("[,，、\n]", items)]
    return tuple(item for item in items if item)


def tidy_list(items: Sequence[str]) -> tuple[str, ...]:
    lines = (one_line(item) for item in items)
    return tuple(dict.fromkeys(line for line in lines if line))[:MAX_LIST_ITEMS]


def joined_turns(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))[-MAX_TURNS:]
