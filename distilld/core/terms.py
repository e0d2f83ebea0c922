"""Text as search terms. SQLite only splits them at spaces and stems the English ones."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

from distilld.core.text import CJK

# For FTS5 tables. Its `unicode61` would cut words at the vowel signs of Indic scripts.
TOKENIZER = "porter ascii"

# Thai, Lao, Tibetan, Burmese and Khmer, which like Chinese put no spaces between words.
_UNSPACED = "\u0e01-\u0e4e\u0e81-\u0ecd\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"
# Devanagari to Sinhala, less the full stops. `\w` does not match their vowel signs.
_INDIC = "\u0900-\u0963\u0966-\u0dff"
# Accents, and the vowel points of Hebrew and Arabic, which people type or leave out as they please.
_OPTIONAL_MARKS = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u200c\u200d"

_ASCII_WORD = re.compile("[a-z0-9]+")
_INNER_CAPITAL = re.compile("[A-Z](?<=[A-Za-z0-9][A-Z])")
_CAMEL_CASE = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z0-9]{1,40}?(?:[a-z][A-Z]|[A-Z][a-z]{2}))[A-Za-z0-9]+")
_HUMP = re.compile("[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*")
_CONTRACTION = re.compile(r"(?i)\b[a-z]{1,6}n['’]t\b|(?<=[a-z])['’](?:s|d|m|ll|re|ve)\b|\b(?:e\.g|i\.e)\.")

_STOP_WORDS = frozenset(
    """a about after again ahead all also always am an and any are as at be because been before being both but by can
    could did do does doing done dont each for from get go going got had has have he help her here him his how i if in
    into is it its just know let lets like make may me might more most much must my need needs never no not now of off
    ok okay on once one only or other our out over own please same she should so some such sure tell than thanks that
    the their them then there these they this those to too under up us use used uses using very want was way we were
    what when where whether which while who why will with would yes you your""".split()  # noqa: SIM905
)
# A stop word is a name when it is code, in capitals, or capitalised within a sentence: `which`, GET, "in Go".
_WRITTEN_AS_NAME = re.compile(r"(?<=`)[a-z]+(?=[` ])|(?<![A-Za-z])[A-Z]{2,}(?![a-z])|(?<=[a-z,] )[A-Z][a-z]+")
# These verbs are also tools, which they are taken for unless a stop word follows: "make targets", but "make it so".
_TOOL_VERBS = frozenset({"go", "make"})

_CHINESE_FILLER = (
    "为什么|怎么样|怎么|什么|如何|哪个|哪些|哪里|多少|我们|你们|咱们|帮我|一下|一个|这个|那个|这些|可以|应该|需要|现在|"
    "以后|是不是|有没有|[的了吗呢吧啊是我你他它把和与请给就都也还这那]"
)
_WORDS_WITH_FILLER = "请求|申请|邀请|请假|还原|还款|归还|退还|参与|就绪|饱和|求和|总和|校验和|目的|句柄|供给"


@cache
def _pieces() -> re.Pattern[str]:
    """Compiled on first use, as these large classes take milliseconds."""
    return re.compile(f"([{CJK}]+)|([{_UNSPACED}]+)|([{_INDIC}]+|[^\\W_{CJK}{_UNSPACED}{_INDIC}]+)")


def _folded(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return text.replace("c++", "cplusplus ").replace("c#", "csharp ").replace("f#", "fsharp ")


def _with_humps(name: re.Match[str]) -> str:
    humps = _HUMP.findall(name[0])
    return " ".join([name[0], *(hump for hump in humps if len(hump) > 1 and hump != name[0])])


def _searchable(text: str) -> str:
    """Without case or accents, and with each camelCase name followed by its words."""
    # The first search is far cheaper, and rules out most text.
    if _INNER_CAPITAL.search(text):
        text = _CAMEL_CASE.sub(_with_humps, text)
    text = _folded(text)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", re.sub(f"[{_OPTIONAL_MARKS}]", "", unicodedata.normalize("NFD", text)))


def _letters(run: str) -> list[str]:
    """Each letter together with its vowel and tone marks."""
    letters: list[str] = []
    for character in run:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _cut(text: str, *, with_last: bool = False) -> list[str]:
    """Words, and overlapping pairs of letters where a script does not show its words."""
    if text.isascii():
        return _ASCII_WORD.findall(text)
    terms = []
    for cjk, unspaced, word in _pieces().findall(text):
        if word:
            terms.append(word)
            continue
        letters = cjk or _letters(unspaced)
        terms += map("".join, pairwise(letters))
        if with_last or len(letters) == 1:
            terms.append(letters[-1])
    return terms


def is_cjk(term: str) -> bool:
    return "\u3040" <= term[0] <= "\ud7af" or "\uf900" <= term[0] <= "\ufaff"


def is_pair(term: str) -> bool:
    """Whether the term was cut from a run of letters, and so may be only part of a word."""
    return not term.isascii() and (is_cjk(term) or re.match(f"[{_UNSPACED}]", term) is not None)


def indexed(text: str) -> str:
    """What to put in a full-text table. A run's last letter stands alone too, so that every letter starts a term."""
    return " ".join(_cut(_searchable(text), with_last=True))


def every_term(text: str) -> list[str]:
    return list(dict.fromkeys(_cut(_searchable(text))))


def content_terms(text: str) -> list[str]:
    """The terms that say what a text is about, each once."""
    names = {name.lower() for name in _WRITTEN_AS_NAME.findall(text)} - {"ok"}
    text = _searchable(_CONTRACTION.sub(" ", text))
    if not text.isascii():
        text = re.sub(f"({_WORDS_WITH_FILLER})|{_CHINESE_FILLER}", lambda found: found[1] or " ", text)
    kept = [term for term, following in pairwise([*_cut(text), ""]) if term in names or _is_content(term, following)]
    return list(dict.fromkeys(kept))


def _is_content(term: str, following: str) -> bool:
    if term in _TOOL_VERBS:
        return following not in _STOP_WORDS
    if term in _STOP_WORDS:
        return False
    # A Latin letter can be a name, as C and R are.
    return len(term) > 1 or "a" <= term <= "z"


def word_count(terms: list[str]) -> float:
    """Overlapping pairs are not separate evidence: two characters count as one word."""
    characters = {character for term in terms if is_pair(term) for character in term}
    return sum(not is_pair(term) for term in terms) + len(characters) / 2


def wording(text: str) -> str:
    """The same for texts that differ only in case, spacing and punctuation."""
    return "".join(map("".join, _pieces().findall(_folded(text))))
