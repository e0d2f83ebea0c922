"""What a person or an agent asks to save, checked and laid over the entry that it changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from distilld.core import clock
from distilld.core.entry import (
    MAX_FILE_BYTES,
    MAX_TITLE_CHARS,
    Entry,
    check_category,
    content_hash,
    parse_until,
    split_list,
    tidy_list,
    title_from,
)
from distilld.core.errors import Refused
from distilld.core.scope import subdirectory
from distilld.core.text import one_line, printable
from distilld.privacy.redact import Redactor

Words = Sequence[str] | str


@dataclass(frozen=True)
class Given:
    """The fields that a save or an edit names. None keeps what the entry has."""

    title: str | None = None
    body: str | None = None
    category: str | None = None
    keywords: Words | None = None
    path: str | None = None
    until: str | None = None

    def onto(self, entry: Entry) -> Entry:
        entry = replace(entry)
        if self.body is not None:
            entry.body = self.body
        if self.title is not None and self.title != entry.title:
            entry.title = self.title
            entry.derived_title = False
        if self.category:
            entry.category = self.category
        if self.keywords is not None:
            entry.keywords = split_list(self.keywords)
        if self.path is not None:
            entry.path = self.path
        if self.until is not None:
            entry.until = parse_until(self.until) if self.until.strip() else 0
        return entry


def vetted(entry: Entry, redactor: Redactor) -> Entry:
    if len(entry.body) > MAX_FILE_BYTES:
        raise Refused(f"the text has {len(entry.body):,} characters; an entry holds {MAX_FILE_BYTES:,} bytes")
    if redactor.has_secret("\n".join([editable_text(entry), entry.path, entry.extra])):
        raise Refused("not saved: the text holds a secret or private text. Say where the secret is kept instead")
    check_category(entry.category)
    body = printable(entry.body).strip("\n").rstrip()
    if not body:
        raise Refused("not saved: the text is empty")
    return replace(
        entry,
        title=one_line(entry.title, MAX_TITLE_CHARS) or title_from(body),
        body=body,
        keywords=tidy_list(entry.keywords),
        path=subdirectory(entry.path, entry.scope.root) if entry.scope.kind == "project" else "",
    )


def needs_correction(old: Entry, draft: Entry, *, append: bool) -> bool:
    """An agent may add to what a person wrote, but not replace it. Only those who share may change a shared entry."""
    if content_hash(old.body) == content_hash(draft.body):
        return False
    return not old.scope.writable or (draft.by_agent and old.manual and not append)


def saved_over(old: Entry, draft: Entry, given: Given, *, append: bool) -> Entry:
    """`draft` is `given` once it has been vetted."""
    is_same_text = not append and content_hash(old.body) == content_hash(draft.body)
    entry = _with_given_fields(old, draft, given)
    entry.body = f"{old.body}\n\n{draft.body}" if append else draft.body
    # A save may name the entry by its slug.
    if given.title not in (None, old.slug):
        entry.title = draft.title
        entry.derived_title = old.derived_title and is_same_text
    if draft.by_agent and (old.manual or is_same_text):
        # Repeating or adding to an entry does not make it the agent's.
        return replace(entry, path=draft.path or old.path)
    if old.origin == "distilled":
        # A path that the distiller inferred would confine a saved entry.
        entry.path = draft.path
    return replace(entry, manual=draft.manual, by_agent=draft.by_agent, quoted=False, retracts=False)


def _with_given_fields(old: Entry, draft: Entry, given: Given) -> Entry:
    entry = replace(old)
    if given.category:
        entry.category = draft.category
    if given.keywords is not None:
        entry.keywords = draft.keywords
    if given.path is not None:
        entry.path = draft.path
    if given.until is not None or old.is_expired(clock.now()):
        entry.until = draft.until
    return entry


def editable_text(entry: Entry) -> str:
    return "\n".join([entry.title, entry.body, *entry.keywords])
