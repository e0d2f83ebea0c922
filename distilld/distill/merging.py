"""The entry that two become."""

from dataclasses import replace

from distilld.core.entry import Entry, content_hash, joined_turns, parse_until, tidy_list
from distilld.distill import bounds, values
from distilld.distill.replies import Note


def merged(old: Entry, fresh: Entry, note: Note) -> Entry:
    """`old`, with the words of `note` and what else `fresh` brings."""
    older, newer = (old, fresh) if old.last_said <= fresh.said else (fresh, old)
    # `fact` is only what a memory is when it is nothing else.
    category = older.category if newer.category == "fact" else newer.category
    keywords = note.keywords or bounds.joined_keywords(newer.keywords, older.keywords)
    sources = note.sources or [*newer.sources, *older.sources]
    outdated = values.dropped_values(older.body, note.answer)
    return replace(
        old,
        title=note.title,
        body=note.answer,
        category=category,
        said=newer.last_said,
        until=_until(older, newer, note),
        keywords=tuple(values.without(keywords, outdated)),
        sources=tidy_list(sources),
        turns=joined_turns(old.turns, fresh.turns),
        path=old.path if old.path == fresh.path else "",
        quoted=old.quoted or fresh.quoted,
        by_agent=False,
        derived_title=False,
    )


def _until(older: Entry, newer: Entry, note: Note) -> int:
    """In doubt there is no end, so that a passing exception cannot take a lasting rule out of recall with it."""
    if note.until and (older.until or newer.until):
        return parse_until(note.until)
    if older.until or same_text(note.answer, newer.body):
        return newer.until
    return 0


def same_text(first: str, second: str) -> bool:
    return content_hash(first) == content_hash(second)
