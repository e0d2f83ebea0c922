"""When two texts are one memory. In doubt they are two, as a duplicate costs less than an overwritten fact."""

import re
from collections.abc import Sequence

from distilld.core import terms
from distilld.core.entry import Entry, content_hash
from distilld.core.scope import Scope
from distilld.core.text import digest
from distilld.store.catalog import Catalog, topic_of
from distilld.store.slug import slugify

_CANDIDATES = (
    "id IN (SELECT id FROM entries WHERE folder = ?1 AND topic = ?2 "
    "UNION SELECT id FROM entries WHERE folder = ?1 AND slug = ?3 "
    "UNION SELECT id FROM entries WHERE folder = ?1 AND hash = ?4)"
)


def stands_alone(body: str) -> bool:
    """Whether it says the same under any title, as a sentence does and `8443`, a host name or `make check` does not."""
    start = body[:200]
    words = sum(not all(map(terms.is_cjk, word)) for word in start.split()) + sum(map(terms.is_cjk, start)) / 2
    return words >= (3 if body.endswith((".", "!", "。", "！")) else 4)


def identity(entry: Entry) -> str:
    """Equal for exact repeats."""
    text = content_hash(entry.body)
    return text if stands_alone(entry.body) else digest(f"{text} {topic_of(entry.title)} {entry.path}")


def updated_by(catalog: Catalog, scopes: Sequence[Scope], draft: Entry, *, titled: bool, append: bool) -> Entry | None:
    """The entry that saving `draft` changes. A title that was only cut from the text names nothing."""
    text = content_hash(draft.body)
    keys = topic_of(draft.title), draft.title, text
    for scope in scopes:
        same = []
        for entry in catalog.select(scope, _CANDIDATES, *keys):
            repeats = not append and content_hash(entry.body) == text
            named = (titled or repeats) and _is_named(entry, draft.title)
            # One title in two subdirectories is two memories, but the same text may be given its path later.
            here = draft.path in ("", entry.path) or (repeats and not entry.path)
            if here and (named or (repeats and not titled and stands_alone(draft.body))):
                same.append(((not named, entry.path != draft.path, bool(entry.corrects)), entry))
        if same:
            return min(same, key=lambda match: match[0])[1]
    return None


def _is_named(entry: Entry, title: str) -> bool:
    if topic_of(entry.title) == topic_of(title):
        # "Node < 18" is not "Node >= 18".
        return re.findall("[<>]", entry.title) == re.findall("[<>]", title)
    # `redis` is all that a slug keeps of "Redis 缓存过期时间", and is a topic of its own too.
    lossy = entry.slug == slugify(entry.title) != digest(entry.title) and any(map(terms.is_cjk, entry.title))
    return entry.slug == title and not lossy
