"""An entry as a file: YAML front matter and a Markdown body."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from distilld.core import clock, files
from distilld.core.entry import (
    CATEGORIES,
    MAX_FILE_BYTES,
    MAX_TITLE_CHARS,
    Entry,
    content_hash,
    is_cut_from,
    is_uid,
    parse_until,
    title_from,
)
from distilld.core.errors import NewerFormat, Refused
from distilld.core.scope import Scope, subdirectory
from distilld.core.text import one_line, short_hash
from distilld.store import leftovers
from distilld.store.front_matter import Fields
from distilld.store.slug import slug_of

FORMAT = 2

_Value = TypeVar("_Value")
# A version in history has front matter that its hand-written file may have lacked.
_MAX_VERSION_BYTES = MAX_FILE_BYTES * 2
_HEADING = re.compile(r"#{1,6}\s+(.+)")
_OWN_KEYS = frozenset(
    {"format", "uid", "title", "category", "origin", "quoted", "said", "created", "updated", "until", "path"}
    | {"corrects", "retracts", "overrules", "keywords", "sources", "session", "turns", "came_from"}
    | {"title_hash", "hash"}
)
# The values of `type` in other agents' notes.
_CATEGORY_OF_TYPE = {"user": "preference", "feedback": "lesson"} | {name: name for name in CATEGORIES}
# `json.dumps` with options makes an encoder for each call.
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def read(scope: Scope, file: Path, slug: str, doubts: list[str] | None = None) -> Entry:
    limit = _MAX_VERSION_BYTES if scope.is_history else MAX_FILE_BYTES
    data = files.read_bytes(file, limit, follow=False)
    return _Reader(file, data, doubts).entry(scope, slug)


def parse(scope: Scope, filename: str, data: bytes, doubts: list[str] | None = None) -> Entry:
    return _Reader(Path(filename), data, doubts).entry(scope, slug_of(filename))


def split_heading(body: str) -> tuple[str, str]:
    first, _, rest = body.strip().partition("\n")
    heading = _HEADING.fullmatch(first)
    if heading is None:
        return "", body.strip()
    return heading[1].strip(), rest.strip()


def version_of(data: bytes) -> str:
    return short_hash(data.decode("latin-1"))


class _Reader:
    """Gives only what the file says: no uid if it has none, and no `said` if its text is undated or was edited.

    A field that cannot be read keeps its default, is described in `doubts`, and stays in the file as a comment.
    """

    def __init__(self, file: Path, data: bytes, doubts: list[str] | None) -> None:
        self._file = file
        self._version = version_of(data)
        self._doubts = [] if doubts is None else doubts
        text = files.decode(data, file)
        if "\0" in text:
            raise Refused(f"{file} is not a text file")
        if not text.strip():
            raise Refused(f"{file} is empty")
        leftovers.check_not_a_copy(file, text)
        try:
            self._fields = Fields(text, file, _OWN_KEYS)
        except Refused:
            # Both sides of a conflict give the same keys.
            leftovers.check_no_conflict(file, text, may_quote=False)
            raise
        self._extra = self._fields.extra
        self._check_format()
        self._body = self._fields.body.strip("\n").rstrip()
        self._hash = self._fields.text("hash")
        self._is_as_written = self._hash == content_hash(self._body)
        if not self._is_as_written:
            leftovers.check_no_conflict(file, text, may_quote=not self._hash)

    def entry(self, scope: Scope, slug: str) -> Entry:
        fields = self._fields
        origin = fields.text("origin").lower() if self._is_as_written else "manual"
        description = one_line(fields.text("description"), 1000)
        created, updated, said = self._times()
        title, derived_title = self._title()
        name = slug if scope.is_history else self._file.stem
        return Entry(
            scope,
            slug,
            title or one_line(name, MAX_TITLE_CHARS),
            self._body or description,
            self._category(),
            manual=origin not in ("distilled", "agent"),
            created=created,
            updated=updated,
            said=said,
            keywords=fields.items("keywords") or fields.items("tags"),
            sources=fields.items("sources"),
            turns=fields.items("turns"),
            path=self._checked("path", lambda path: subdirectory(path, scope.root), ""),
            corrects=one_line(fields.text("corrects")),
            filename=self._file.name,
            version=self._version,
            uid=self._uid(),
            by_agent=origin == "agent",
            quoted=fields.flag("quoted"),
            until=self._checked("until", parse_until, 0),
            derived_title=derived_title,
            session=one_line(fields.text("session")),
            retracts=fields.flag("retracts"),
            overrules=one_line(fields.text("overrules")),
            came_from=fields.text("came_from"),
            description=description,
            extra=self._extra,
        )

    def _check_format(self) -> None:
        version = self._fields.text("format")
        if version.isdecimal() and int(version[:9]) > FORMAT:
            raise NewerFormat(self._file, version)
        if version and not version.isdecimal():
            self._keep_as_comment("format")

    def _uid(self) -> str:
        uid = self._fields.text("uid")
        if uid and not is_uid(uid):
            self._keep_as_comment("uid")
            return ""
        return uid

    def _title(self) -> tuple[str, bool]:
        """And whether it is derived from the text."""
        title = one_line(self._fields.text("title"), MAX_TITLE_CHARS)
        if title and is_cut_from(title, self._body):
            return title, True
        # The text was edited, and the title still is the old text or its start.
        if title and content_hash(title) in (self._fields.text("title_hash"), self._hash):
            return title_from(self._body), True
        title = title or self._fields.text("name") or split_heading(self._body)[0]
        return one_line(title, MAX_TITLE_CHARS), False

    def _category(self) -> str:
        kind = self._fields.text("type") or self._fields.nested("metadata", "type")
        return self._checked("category", _category_named, _CATEGORY_OF_TYPE.get(kind.lower(), "fact"))

    def _times(self) -> tuple[int, int, int]:
        """When it was created, updated and said. Each stands in for another that is missing."""
        created = self._time("created") or self._time("date")
        updated = self._time("updated") or created
        said = self._time("said") or updated
        created = created or updated or said
        was_edited = self._hash and not self._is_as_written
        return created, updated, 0 if was_edited else said

    def _time(self, key: str) -> int:
        return self._checked(key, clock.parse, 0)

    def _checked(self, key: str, convert: Callable[[str], _Value], default: _Value) -> _Value:
        text = self._fields.text(key)
        try:
            return convert(text) if text else default
        except Refused as error:
            self._doubts.append(f"{self._file}: {key}: {error}")
            self._keep_as_comment(key)
            return default

    def _keep_as_comment(self, key: str) -> None:
        if key in _OWN_KEYS:
            self._extra += f"# {key}: {one_line(self._fields.text(key))}\n"


def _category_named(text: str) -> str:
    category = text.lower().removesuffix("s")
    if category not in CATEGORIES:
        raise Refused(f"not one of {', '.join(CATEGORIES)}; read as fact")
    return category


def render(entry: Entry) -> str:
    lines = [f"format: {FORMAT}"]
    if entry.uid:
        lines.append(f"uid: {_quoted(entry.uid)}")
    lines += [
        f"title: {_quoted(entry.title)}",
        f"category: {entry.category}",
        f"origin: {entry.origin}",
        f"said: {clock.iso(entry.said)}",
        f"created: {clock.iso(entry.created)}",
        f"updated: {clock.iso(entry.updated)}",
    ]
    if entry.until:
        lines.append(f"until: {entry.last_day}")
    optional = {
        "quoted": entry.quoted,
        "path": entry.path,
        "corrects": entry.corrects,
        "retracts": entry.retracts,
        "overrules": entry.overrules,
        "keywords": entry.keywords,
        "sources": entry.sources,
        "session": entry.session,
        "turns": entry.turns,
        "came_from": entry.came_from,
        "title_hash": content_hash(entry.title) if entry.derived_title else "",
        "hash": content_hash(entry.body),
    }
    lines += [f"{key}: {_quoted(value)}" for key, value in optional.items() if value]
    return "---\n" + "\n".join(lines) + f"\n{entry.extra}---\n\n{entry.body}\n"
