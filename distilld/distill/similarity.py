"""How alike two notes are in their words."""

from distilld.core import terms
from distilld.core.entry import Entry

_STEM_LETTERS = 5
# Of the titles, and of the whole notes: the more alike the titles, the less the rest need be.
_ENOUGH_OVERLAP = ((0, 0.6), (0.5, 0.4), (0.75, 0.25))
_ENOUGH_DESCRIBED = 1 / 3


def may_share_topic(first: Entry, second: Entry, *, loosely: bool = False) -> bool:
    """Generous, because fusion may still answer that the topics differ. `loosely` takes any titles for alike."""
    if terms.wording(first.title) == terms.wording(second.title):
        return True
    if _are_numbered_apart(first.title, second.title):
        return False
    titles = 1 if loosely else _title_overlap(_stems(first.title), _stems(second.title))
    # Keywords join notes in two languages, but two replies may guess at very different ones for the same words.
    wholes = max(_overlap(_stems(text(first)), _stems(text(second))) for text in (whole_text, _stated_text))
    return any(titles >= of_titles and wholes >= of_wholes for of_titles, of_wholes in _ENOUGH_OVERLAP)


def may_describe(retraction: Entry, entry: Entry) -> bool:
    """An open retraction has far fewer words than its note, so it is enough that the note holds some of them."""
    description = " ".join([retraction.title, *retraction.keywords])
    is_held = share_found(description, whole_text(entry)) >= _ENOUGH_DESCRIBED
    return is_held or may_share_topic(retraction, entry, loosely=True)


def share_found(text: str, within: str) -> float:
    """How much of `text`, from 0 to 1, is in `within`."""
    stems = _stems(text)
    return len(stems & _stems(within)) / len(stems) if stems else 0


def whole_text(entry: Entry) -> str:
    return f"{_stated_text(entry)} {' '.join(entry.keywords)}"


def _stated_text(entry: Entry) -> str:
    return f"{entry.title} {entry.body[:1000]}"


def _are_numbered_apart(first: str, second: str) -> bool:
    """As "Shard 1 owner" and "Shard 2 owner" are."""
    ours = _numbers(first)
    theirs = _numbers(second)
    return bool(ours - theirs and theirs - ours)


def _numbers(text: str) -> set[str]:
    return {term for term in terms.every_term(text) if any(map(str.isdigit, term))}


def _stems(text: str) -> set[str]:
    singular = (term.removesuffix("s") for term in terms.content_terms(text))
    return {term[:_STEM_LETTERS] if term.isalpha() else term for term in singular}


def _title_overlap(first: set[str], second: set[str]) -> float:
    shorter, longer = sorted((first, second), key=len)
    # One title may only spell out the other: "Retention" and "Track data retention".
    if shorter and shorter <= longer:
        return 1
    return _overlap(first, second)


def _overlap(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)
