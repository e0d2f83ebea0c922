"""The names of entries, and of their files."""

import re
import unicodedata

from distilld.core import system
from distilld.core.errors import Refused
from distilld.core.text import short_hash

MAX_LENGTH = 80
# Files of these names are other programs' instructions, or derived.
_NOT_ENTRIES = frozenset({"memory", "readme", "agents", "claude"})
_STEM_LENGTH = 56
_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_SHARED_NAME = re.compile(r"([a-z0-9-]+)\.[0-9a-f]{6}\.md")

is_entry_name = re.compile(
    rf"(?i)(?!\.|(?:{'|'.join(_NOT_ENTRIES)})\.md$)[^/\\\x00-\x1f\x7f-\x9f\ud800-\udfff]+\.md"
).fullmatch


def is_slug(text: str) -> bool:
    return len(text) <= MAX_LENGTH and _SLUG.fullmatch(text) is not None and not _is_reserved(text)


def _is_reserved(slug: str) -> bool:
    return slug in _NOT_ENTRIES or system.is_reserved_name(slug)


def checked(text: str) -> str:
    if not is_slug(text):
        raise Refused(f"{text[:MAX_LENGTH]!r} is not a slug: lowercase letters and digits, joined by single hyphens")
    return text


def slugify(title: str) -> str:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", title) if not unicodedata.combining(c))
    slug = "-".join(re.findall("[a-z0-9]+", unaccented.lower()))
    if len(slug) > _STEM_LENGTH:
        slug = slug[: _STEM_LENGTH + 1].rpartition("-")[0] or slug[:_STEM_LENGTH]
    if len(slug) < 2 or not re.search("[a-z]", slug):
        return short_hash(title)
    return f"{slug}-note" if _is_reserved(slug) else slug


def suffixed(slug: str, seed: str) -> str:
    return f"{slug[: MAX_LENGTH - 7].rstrip('-')}-{short_hash(seed, 6)}"


def shared_filename(slug: str, uid: str) -> str:
    """Teammates who note the same topic then add two files, which git merges without conflict."""
    return f"{slug}.{uid[:6]}.md"


def slug_of(filename: str) -> str:
    """The slug that a file asks for. Two files can ask for the same one."""
    shared = _SHARED_NAME.fullmatch(filename)
    stem = shared[1] if shared else filename[: -len(".md")]
    return stem if is_slug(stem) else slugify(stem)
