"""The names of entries."""

import re
import unicodedata

from distilld.core.errors import Refused
from distilld.core.text import digest

MAX_LENGTH = 80
RESERVED = frozenset({"memory", "readme", "agents", "claude", "con", "prn", "aux", "nul"})
SUFFIX_GLOB = "-" + "[0-9a-f]" * 6
_STEM_LENGTH = 56
_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def is_slug(text: str) -> bool:
    return len(text) <= MAX_LENGTH and _SLUG.fullmatch(text) is not None and text not in RESERVED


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
        return digest(title)
    return f"{slug}-note" if slug in RESERVED else slug


def suffixed(slug: str, seed: str) -> str:
    return f"{slug[: MAX_LENGTH - 7].rstrip('-')}-{digest(seed, 6)}"
