"""Text as search terms. SQLite's tokenizers see a run of Chinese as one word, so it is cut into bigrams here."""

import re
import unicodedata
from functools import cache

from distilld.core.text import CJK

_STOP_WORDS = frozenset(
    """a about after again all also always am an and any are as at be because been before being both but by can
    could did do does doing don done each for from get go going got had has have he help her here him his how i if in
    into is it its just know let like ll m make may me might more most much must my need needs never no not now of off
    ok on once one only or other our out over own please re s same she should so some such t tell than thanks that the
    their them then there these they this those to too under up us use used uses using ve very want was way we were
    what when where whether which while who why will with would yes you your""".split()  # noqa: SIM905
)
_CHINESE_FILLER = (
    "为什么|怎么样|怎么|什么|如何|哪个|哪些|哪里|多少|我们|你们|咱们|帮我|一下|一个|这个|那个|这些|可以|应该|需要|现在|"
    "以后|是不是|有没有|[的了吗呢吧啊是我你他它把和与请给就都也还这那]"
)


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(f"([{CJK}]+)|([^\\W_{CJK}]+)"), re.compile(_CHINESE_FILLER)


def _normal(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return text.replace("c++", "cplusplus").replace("c#", "csharp")


def is_cjk(term: str) -> bool:
    return "\u3040" <= term[0] <= "\ud7af" or "\uf900" <= term[0] <= "\ufaff"


def _cut(text: str, *, closing: bool) -> list[str]:
    terms = []
    for run, word in _patterns()[0].findall(text):
        if word:
            terms.append(word)
        else:
            terms += [run[i : i + 2] for i in range(len(run) if closing else max(1, len(run) - 1))]
    return terms


def indexed(text: str) -> str:
    """A run's last character stands alone too, so that every character starts some term."""
    return " ".join(_cut(_normal(text), closing=True))


def every_term(text: str) -> list[str]:
    return list(dict.fromkeys(_cut(_normal(text), closing=False)))


def content_terms(text: str) -> list[str]:
    terms = _cut(_patterns()[1].sub(" ", _normal(text)), closing=False)
    return [term for term in dict.fromkeys(terms) if term not in _STOP_WORDS and len(term) > 1]


def word_count(terms: list[str]) -> float:
    """Overlapping bigrams are not separate evidence: two characters count as one word."""
    characters = {character for term in terms if is_cjk(term) for character in term}
    return sum(not is_cjk(term) for term in terms) + len(characters) / 2


def wording(text: str) -> str:
    """The same for texts that differ only in case, spacing and punctuation."""
    return "".join(run or word for run, word in _patterns()[0].findall(_normal(text)))
