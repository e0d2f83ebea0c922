"""Text as the index reads it, and where a query's terms stand in a text."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from distilld.core import terms as core_terms
from distilld.core.terms import TOKENIZER, every_term, indexed, is_pair
from distilld.core.text import CJK

if TYPE_CHECKING:
    from distilld.core.database import Database

PASSAGE_CHARS = 200
_LEAD_CHARS = 40
# A third of all the words in English talk, and nobody searches for them.
NOT_INDEXED = frozenset(
    """a an and are as at be but by for had has have he her his i if in is it its me my of on or our s she so t that
    the their them there they this to was we were what with you your""".split()  # noqa: SIM905
)

Span = tuple[int, int]


@cache
def _chinese_run() -> re.Pattern[str]:
    return re.compile(f"([{CJK}]+)")


@cache
def _word() -> re.Pattern[str]:
    return re.compile(f"[cCfF](?:\\+\\+|#)|[^\\W_{CJK}]+")


def spaced(text: str) -> str:
    """Each Chinese character is a word, and a pair is searched for as a phrase. Indexed pairs take twice the room."""
    if text.isascii():
        return " ".join(_words_of(text))
    pieces = _chinese_run().split(text)
    others = pieces[::2]
    runs = pieces[1::2]
    # A full stop keeps the ends of two runs from reading as a pair.
    return " ".join([*_words_of(" ".join(others)), *"。".join(runs)])


def _words_of(text: str) -> list[str]:
    return [word for word in indexed(text).split() if word not in NOT_INDEXED]


@cache
def edition() -> str:
    """Changes with anything that `spaced` depends on. A row can be deleted only by the words it was added with."""
    source = b"".join(Path(module).read_bytes() for module in (__file__, core_terms.__file__))
    return f"{zlib.crc32(source):x} {unicodedata.unidata_version}"


@cache
def _stemmer() -> "Database":
    from distilld.core.database import Database

    schema = f"""
        CREATE VIRTUAL TABLE word USING fts5(text, content='', columnsize=0, tokenize='{TOKENIZER}');
        CREATE VIRTUAL TABLE stems USING fts5vocab(word, instance)
    """
    return Database(None, [schema], durable=False)


@lru_cache(8192)
def stem(word: str) -> str:
    """As SQLite stems it for the index."""
    database = _stemmer()
    with database.transaction():
        database.run("INSERT INTO word (rowid, text) VALUES (1, ?)", [word])
        rows = database.run("SELECT term FROM stems")
        database.run("INSERT INTO word (word) VALUES ('delete-all')")
    return str(rows[0][0]) if rows else word


def matches(text: str, terms: Sequence[str]) -> list[Span]:
    """Where any form of the terms stands in `text`, in order."""
    return _merged(span for span, _ in _matched_terms(text, terms))


def best_passage(text: str, terms: Sequence[str]) -> tuple[str, list[Span]]:
    """The line's worth of `text` with the most different terms, and where they stand in it."""
    line = " ".join(text.split())
    found = _matched_terms(line, terms)

    def variety(first: int) -> int:
        end = found[first][0][0] + PASSAGE_CHARS - _LEAD_CHARS
        return len({term for span, term in found[first : first + 40] if span[1] <= end})

    anchor = found[max(range(len(found)), key=variety)][0][0] if found else 0
    start = anchor - _LEAD_CHARS if anchor > _LEAD_CHARS * 3 // 2 else 0
    if start:
        # Begin at a word, where the language has spaces.
        start = line.find(" ", start, anchor) + 1 or start
    passage = line[start : start + PASSAGE_CHARS]
    if start + PASSAGE_CHARS < len(line):
        passage += "…"
    if start:
        passage = "…" + passage
    return passage, matches(passage, terms)


def _matched_terms(text: str, terms: Sequence[str]) -> list[tuple[Span, str]]:
    found = [(pair.span(), term) for term in terms if is_pair(term) for pair in re.finditer(re.escape(term), text)]
    stems = {stem(term) for term in terms if not is_pair(term)}
    beginnings = {root[:2] for root in stems}
    for word in _word().finditer(text):
        # Stemming takes a query, so most words are ruled out before it.
        parts = (part for part in _terms_in(word[0]) if part[:2] in beginnings)
        found += [(word.span(), root) for root in stems.intersection(map(stem, parts))]
    return sorted(found)


_terms_in = lru_cache(8192)(every_term)


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
