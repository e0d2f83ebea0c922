"""The notes that explain a failed command."""

import re

from distilld.core import terms
from distilld.dsh.step import Failure
from distilld.recall.relevance import Ranking
from distilld.recall.view import View
from distilld.store.search import Match
from distilld.store.vocabulary import is_everyday

_CANDIDATES = 12
_MOST = 2
_READ_LINES, _LINE_CHARS = 24, 300
_READ_NOTE_CHARS = 4000
_COMPLAINT = re.compile(
    r"(?i)error|exception|fail|fatal|panic|denied|refused|invalid|cannot|can't|could not|unable|not found|no such"
    r"|timed? ?out|killed|missing|^E |错误|失败|异常|无法|找不到|拒绝"
)
# What DSH adds, and what differs from one time to the next or says only where: paths, addresses and numbers.
_NOISE = re.compile(r"\[(?:stderr|exit code: -?\d+)\]|(?<![!-~])[!-~]*[/\\][!-~]*|\b(?:0x)?\d[\d.:a-f-]{4,}\b")
# A name that only one kind of error has: EADDRINUSE, TS2551, ORA-00942, UndefinedColumn.
_ERROR_NAME = re.compile(
    r"(?a)\b(?:E(?!RROR)[A-Z_]{5,}|[A-Z]{1,5}-?\d{3,5}|[A-Z]+(?:_[A-Z]+)+|(?:[A-Z][a-z]+){2,}(?:Error|Exception))\b"
)

# How many telling words in a row make a quotation, and the scores that are enough with one, with a name, and alone.
_QUOTED_WORDS = 2
_QUOTING_SCORE, _NAMING_SCORE, _LESSON_SCORE, _PLAUSIBLE_SCORE = 0.9, 1.2, 2.6, 1.6


def lessons_for(view: View, failure: Failure) -> Ranking:
    message = _message(failure)
    ranking = Ranking()
    if not message.strip():
        return ranking
    names = set(_ERROR_NAME.findall(message))
    phrases = _phrases(message)
    for match in view.matches(f"{failure.command}\n{message}", _CANDIDATES):
        if _explains(match, names, phrases):
            ranking.likely.append(match.entry)
        elif match.entry.category == "lesson" and match.score >= _PLAUSIBLE_SCORE:
            ranking.possible.append(match.entry)
    return Ranking(ranking.likely[:_MOST], [] if ranking.likely else ranking.possible[:1])


def _message(failure: Failure) -> str:
    """The lines that complain and those next to them or, in short output, all lines."""
    plain = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", failure.output)
    # Tools repeat the command, and a note that gives that command does not thereby explain its failure.
    plain = plain.replace(failure.command.strip() or "\0", " ")
    lines = list(dict.fromkeys(_NOISE.sub(" ", line[:_LINE_CHARS]).strip() for line in plain.splitlines()))

    def priority(number: int) -> tuple[bool, bool, int]:
        follows_complaint = number > 0 and _COMPLAINT.search(lines[number - 1]) is not None
        from_an_end = min(number, len(lines) - 1 - number)
        return not _COMPLAINT.search(lines[number]), not follows_complaint, from_an_end

    chosen = sorted(range(len(lines)), key=priority)[:_READ_LINES]
    return "\n".join(lines[number] for number in chosen)


def _phrases(text: str) -> set[tuple[str, ...]]:
    """Each four words in a row of which enough are telling, and each three that all are."""
    phrases: set[tuple[str, ...]] = set()
    for line in text.splitlines():
        words = _words(line)
        telling = {term for term in terms.content_terms(line) if not is_everyday(term) and not term.isdigit()}
        for length, least in ((4, _QUOTED_WORDS), (3, 3)):
            runs = (tuple(words[start : start + length]) for start in range(len(words) - length + 1))
            phrases.update(run for run in runs if len(telling.intersection(run)) >= least)
    return phrases


def _words(text: str) -> list[str]:
    return terms.indexed(text).split()


def _explains(match: Match, names: set[str], phrases: set[tuple[str, ...]]) -> bool:
    entry = match.entry
    if entry.category == "lesson" and match.score >= _LESSON_SCORE:
        return True
    text = "\n".join([entry.title, *entry.keywords, entry.body[:_READ_NOTE_CHARS]])
    if match.score >= _NAMING_SCORE and not names.isdisjoint(_ERROR_NAME.findall(text)):
        return True
    if match.score < _QUOTING_SCORE:
        return False
    words = f" {terms.indexed(text)} "
    return any(f" {' '.join(phrase)} " in words for phrase in phrases)
