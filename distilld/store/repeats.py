"""When two texts are one memory. In doubt they are two, as a duplicate costs less than an overwritten fact."""

from collections.abc import Sequence

from distilld.core import terms
from distilld.core.entry import Entry, content_hash
from distilld.core.scope import Scope
from distilld.core.text import short_hash
from distilld.store.catalog import Catalog
from distilld.store.slug import slugify
from distilld.store.titles import same_title, topic_of


def stands_alone(body: str) -> bool:
    """Whether it says the same under any title, as a sentence does and `8443`, a host name or `make check` does not."""
    start = body[:200]
    spaced_words = sum(not all(map(terms.is_cjk, word)) for word in start.split())
    words = spaced_words + sum(map(terms.is_cjk, start)) / 2
    is_sentence = body.endswith((".", "!", "。", "！"))
    return words >= (3 if is_sentence else 4)


def identity(entry: Entry) -> str:
    """Equal for exact repeats."""
    text = content_hash(entry.body)
    if stands_alone(entry.body):
        return text
    return short_hash(f"{text} {topic_of(entry.title)} {entry.path}")


def repeat_of(catalog: Catalog, scopes: Sequence[Scope], entry: Entry, named_slug: str = "") -> Entry | None:
    """The kept entry that says just what this one does."""
    for kept in catalog.with_text(scopes, entry.body):
        if stands_alone(entry.body) or kept.slug == named_slug or same_title(kept.title, entry.title):
            return kept
    return None


def updated_by(catalog: Catalog, scopes: Sequence[Scope], draft: Entry, *, titled: bool, append: bool) -> Entry | None:
    """The entry that saving `draft` changes. A title that was only cut from the text names nothing."""
    for scope in scopes:
        same = [entry for entry in catalog.alike(scope, draft) if _is_same(entry, draft, titled=titled, append=append)]
        if same:
            return min(same, key=lambda entry: _distance(entry, draft))
    return None


def _is_same(entry: Entry, draft: Entry, *, titled: bool, append: bool) -> bool:
    is_named = _is_named(entry, draft.title)
    # One title in two subdirectories is two memories.
    is_here = draft.path in ("", entry.path)
    if append or content_hash(entry.body) != content_hash(draft.body):
        return titled and is_named and is_here
    # But the same text may be given its path later.
    if entry.path and not is_here:
        return False
    return is_named or (not titled and stands_alone(draft.body))


def _distance(entry: Entry, draft: Entry) -> tuple[bool, bool, bool]:
    """The title counts most, then the path. An entry comes before its correction."""
    return not _is_named(entry, draft.title), entry.path != draft.path, bool(entry.corrects)


def _is_named(entry: Entry, title: str) -> bool:
    if same_title(entry.title, title):
        return True
    if entry.slug != title:
        return False
    # `env` is all that a slug keeps of ".env", and `redis` of "Redis 缓存过期时间". Each is a title of its own too.
    is_shortened = entry.slug == slugify(entry.title) != short_hash(entry.title)
    return not is_shortened or same_title(entry.title, title.replace("-", " "))
