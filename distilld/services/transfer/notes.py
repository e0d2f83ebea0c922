"""Reading the notes of other plugins and agents, one function for each format. Their files are only read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from distilld.core import clock, files
from distilld.core.entry import CATEGORIES, MAX_FILE_BYTES, MAX_TITLE_CHARS, Entry, title_from
from distilld.core.errors import Refused
from distilld.core.scope import Scope, subdirectory
from distilld.core.text import one_line
from distilld.store import markdown
from distilld.store.front_matter import Fields

# Leaves room for distilld's own front matter.
MAX_NOTE_BYTES = MAX_FILE_BYTES - 4096

_BULLET = re.compile(r" ?(?:[-*+•]|\d+\.)\s+(?:\[[a-z]-[0-9a-f]+\]\s*)?(.*)", re.IGNORECASE)
_INDENTED_ITEM = re.compile(r"\s+\S+\s+\[\w-")
_MARK = re.compile(
    r"\s?<!--(\s*(?:\d[^<>]{0,60}?|[^<>]{0,60}?(?:auto|manual)|[a-z]{3,9} \d[^<>]{0,20}))\s*-->", re.IGNORECASE
)
_INDEX_LINE = re.compile(r"\s*(?:[-*+•]|\d+\.)?\s*\**\[[^\]]*\]\((?!\w+://)[^)]*\.md\).*", re.IGNORECASE)
_SECTION_HEADING = re.compile(r" ?#{1,2}\s+(.+)")
_FENCE = re.compile(r"\s*(?:```|~~~)")


@dataclass(frozen=True)
class Note:
    entry: Entry
    # Tells it from the other notes of its file when its text changes. None if only its text does.
    name: str | None = None
    # Fields that could not be read, and kept their defaults.
    doubts: list[str] = field(default_factory=list)


def markdown_file(file: Path, scope: Scope) -> Iterator[Note]:
    """Any note, with or without front matter."""
    fields = Fields(_text(file), file)
    doubts: list[str] = []
    entry = markdown.read(scope, file, "", doubts)
    modified = fields.text("modified") or fields.nested("metadata", "modified")
    try:
        said = clock.parse(modified) if modified else entry.said
    except Refused as error:
        doubts.append(f"{file}: modified: {error}")
        said = entry.said
    heading, rest = markdown.split_heading(entry.body)
    if heading == entry.title and rest:
        entry.body = rest
    # What ties it to entries and turns of some other store means nothing here.
    entry = replace(entry, said=said or _modified(file), uid="", corrects="", retracts=False, came_from="", turns=())
    yield Note(entry, "", doubts)


def index_file(file: Path, scope: Scope) -> Iterator[Note]:
    """A `MEMORY.md`. Its links to the other files say nothing new, and each section of the rest is a note."""
    sections: dict[str, list[str]] = {}
    heading = ""
    is_code = False
    for line in Fields(_text(file), file).body.split("\n"):
        if _FENCE.match(line):
            is_code = not is_code
        starts = None if is_code else _SECTION_HEADING.fullmatch(line)
        if starts:
            heading = starts[1].strip()
        elif is_code or not _INDEX_LINE.fullmatch(line):
            sections.setdefault(heading, []).append(line)
    for heading, lines in sections.items():
        body = "\n".join(lines).strip()
        title = one_line(heading, MAX_TITLE_CHARS) or title_from(body)
        yield Note(Entry(scope, "", title, body, manual=True, said=_modified(file)), heading)


def fooxe_file(file: Path, scope: Scope) -> Iterator[Note]:
    fields = Fields(_text(file), file)
    title, body = markdown.split_heading(fields.body)
    saved_at = fields.text("saved_at")
    entry = Entry(
        scope,
        "",
        one_line(title or file.stem, MAX_TITLE_CHARS),
        body or title,
        manual=True,
        said=clock.parse(saved_at) if saved_at else _modified(file),
        keywords=fields.items("tags"),
        path=subdirectory(fields.text("path"), scope.root),
    )
    yield Note(entry, "")


def topic_file(file: Path, scope: Scope) -> Iterator[Note]:
    title = one_line(file.stem, MAX_TITLE_CHARS)
    yield Note(Entry(scope, "", title, _text(file).strip(), "topic", manual=True, said=_modified(file)), "")


def bullet_file(file: Path, scope: Scope) -> Iterator[Note]:
    """A list under headings that name categories. An item may end in a comment with its date and origin."""
    for category, lines in _list_items(files.read_text(file, follow=False)):
        marks = " ".join(mark[1] for mark in map(_MARK.search, lines) if mark).strip()
        date, origin = re.split(r"(?i)\s*(auto|manual|$)", marks, maxsplit=1)[:2]
        body = "\n".join(_MARK.sub("", line).strip() for line in lines).strip()
        if len(body.encode()) > MAX_NOTE_BYTES:
            raise Refused(f"a list item has more than {MAX_NOTE_BYTES:,} bytes")
        said = clock.parse(date) if re.search(r"\d", date) else _modified(file)
        yield Note(Entry(scope, "", title_from(body), body, category, manual=origin.lower() != "auto", said=said))


def _list_items(text: str) -> list[tuple[str, list[str]]]:
    """Each item's category and lines."""
    items: list[tuple[str, list[str]]] = []
    category = "fact"
    in_item = False
    for line in text.split("\n"):
        if line.lstrip().startswith("#"):
            name = line.strip("#:： \t\xa0").lower().removesuffix("s")
            category = name if name in CATEGORIES else "fact"
            in_item = False
            continue
        # Within an item, an indented bullet is part of it unless it has an id of its own.
        may_be_nested = in_item and not _INDENTED_ITEM.match(line)
        bullet = _BULLET.match(line if may_be_nested else line.lstrip())
        if bullet:
            items.append((category, [bullet[1]]))
            in_item = True
        elif in_item and line.strip():
            items[-1][1].append(line.strip())
    return items


def _text(file: Path) -> str:
    return files.read_text(file, MAX_NOTE_BYTES, follow=False)


def _modified(file: Path) -> int:
    return file.stat().st_mtime_ns // 1_000_000
