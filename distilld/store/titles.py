"""When two titles name one topic. In doubt they do not, as a duplicate costs less than an overwritten fact."""

import re
import unicodedata

from distilld.core.text import CJK, short_hash

# The patterns are compiled on first use, which spares most commands several milliseconds.
# Letters that stand free: not part of a flag, a path, a number or an identifier.
_WORD = rf"(?<![^\s(\[\"'“‘{CJK}])[^\W\d_{CJK}]+(?:[-'’][^\W\d_{CJK}]+)*(?![^\s()\]\"'”’,:;!?.{CJK}]|\.\w)"
_WIDE = "[\uff00-\uffef]+"
# Chinese is written with or without spaces around Latin words.
_SPACE_BY_CJK = f"(?<=[{CJK}]) | (?=[{CJK}])"


def topic_of(title: str) -> str:
    """Equal for titles that differ only in spacing, width or the case of ordinary words."""
    narrow = re.sub(_WIDE, lambda wide: unicodedata.normalize("NFKC", wide[0]), title)
    text = " ".join(unicodedata.normalize("NFC", narrow).split())
    text = re.sub(_WORD, _without_case, text)
    return short_hash(re.sub(_SPACE_BY_CJK, "", text))


def same_title(first: str, second: str) -> bool:
    return topic_of(first) == topic_of(second)


def _without_case(word: re.Match[str]) -> str:
    # A lone letter is a name or a unit: "Size in b" is not "Size in B".
    is_name = len(word[0]) == 1 and word.start() > 0 and word[0] not in "aA"
    return word[0] if is_name else word[0].casefold()
