"""The notes that explain a failed command."""

import re
from collections.abc import Iterator

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.dsh.step import Failure
from distilld.recall.relevance import Ranking
from distilld.recall.view import View
from distilld.store.scoring import Match
from distilld.store.vocabulary import is_everyday

_CANDIDATES = 20
_MOST = 2
_READ_LINES = 24
_READ_CLAUSES = 6
_LEAST_CLAUSE_TERMS = 3
_LINE_CHARS = 300
_READ_NOTE_CHARS = 4000
_COMPLAINT = re.compile(
    r"(?i)error|exception|fail|fatal|panic|denied|refused|invalid|cannot|can't|could not|unable|not found|no such"
    r"|timed? ?out|killed|missing|^E |错误|失败|异常|无法|找不到|拒绝"
)
# What DSH adds, and what differs from one time to the next or says only where: paths, addresses and numbers.
_NOISE = re.compile(r"\[(?:stderr|exit code: -?\d+)\]|(?<![!-~])[!-~]*[/\\][!-~]*|\b(?:0x)?\d[\d.:a-f-]{4,}\b")
# App\Exceptions\MissingTenant only looks like a path.
_CLASS_AT_END = re.compile(r"(?<=\\)(?:[A-Z][a-z]+){2,}(?=:?$)")
# A name that only one kind of error has: EADDRINUSE, TS2551, ORA-00942, UndefinedColumn.
_ERROR_NAME = re.compile(
    r"(?a)\b(?:E(?!RROR)[A-Z_]{5,}|[A-Z]{1,5}-?\d{3,5}|[A-Z]+(?:_[A-Z]+)+|(?:[A-Z][a-z]+){2,}(?:Error|Exception))\b"
)
# A name of several words from the project's own code: uq_open_session, MissingTenant.
_IDENTIFIER = re.compile(r"(?a)\b(?:[A-Za-z0-9]+(?:_[A-Za-z0-9]+)+|(?:[A-Z][a-z0-9]+){2,})\b")
_CODE = re.compile(r"`([^`\n]+)`")
_CLAUSE_END = re.compile(r"""[][():,;'"\n：，。]""")
_QUOTED = re.compile(r"[`\"“「]([^`\"“”「」\n]{8,80})[`\"”」]")

# The score that is enough for a note that quotes the error, for one that names it, and for a lesson that does neither.
_QUOTING_SCORE = 0.7
_NAMING_SCORE = 1.2
_LESSON_SCORE = 2.25
# Long output shares some words with any lesson.
_LESSON_COVERAGE = 0.06
_PLAUSIBLE_SCORE = 1.6
_SECOND_SHARE = 0.6


def lessons_for(view: View, failure: Failure) -> Ranking:
    message = _message(failure)
    if not message.strip():
        return Ranking()
    error = _Error(message, is_certain=failure.is_certain)
    matches = view.matches(f"{failure.command}\n{message}", _CANDIDATES)
    explaining = list(filter(error.is_explained_by, matches))
    if explaining:
        return _best_of(explaining)
    quoting = _quoting(view, error)
    if quoting or not failure.is_certain:
        return Ranking(quoting[:_MOST])
    plausible = (match.entry for match in matches if match.score >= _PLAUSIBLE_SCORE)
    return Ranking(possible=[entry for entry in plausible if entry.category == "lesson"][:1])


def _quoting(view: View, error: "_Error") -> list[Entry]:
    """An error of everyday words, such as "Too many open files", scores too little to be found by its terms."""
    holders = (entry for clause in error.clauses[:_READ_CLAUSES] for entry in view.naming(clause, _CANDIDATES))
    return [entry for entry in holders if error.has_a_quote_of(entry.body[:_READ_NOTE_CHARS])]


def _best_of(explaining: list[Match]) -> Ranking:
    """Of notes that match by the very same words, as one lesson for several services does, the first is whole."""
    close = [match for match in explaining if match.score >= explaining[0].score * _SECOND_SHARE]
    first_by_words: dict[frozenset[str], Entry] = {}
    for match in close:
        first_by_words.setdefault(frozenset(match.parts), match.entry)
    return Ranking(list(first_by_words.values())[:_MOST], [match.entry for match in close])


class _Error:
    def __init__(self, message: str, *, is_certain: bool) -> None:
        self._is_certain = is_certain
        self._names = set(_ERROR_NAME.findall(message))
        self._phrases = {phrase for line in message.splitlines() for phrase in _phrases(line)}
        complaints = "\n".join(filter(_COMPLAINT.search, message.splitlines()))
        self._complaints = _spaced(complaints)
        self._identifiers = set(_IDENTIFIER.findall(complaints))
        clauses = _CLAUSE_END.split(complaints)
        self.clauses = [clause for clause in clauses if len(terms.every_term(clause)) >= _LEAST_CLAUSE_TERMS]

    def is_explained_by(self, match: Match) -> bool:
        entry = match.entry
        if match.score < _QUOTING_SCORE:
            return False
        is_alike = match.score >= _LESSON_SCORE and match.coverage >= _LESSON_COVERAGE
        if self._is_certain and entry.category == "lesson" and is_alike:
            return True
        body = entry.body[:_READ_NOTE_CHARS]
        text = "\n".join([entry.title, *entry.keywords, body])
        if match.score >= _NAMING_SCORE and self._is_named_in(text, is_lesson=entry.category == "lesson"):
            return True
        return self._is_quoted_in(f"{entry.title}\n{body}")

    def _is_named_in(self, text: str, *, is_lesson: bool) -> bool:
        if not self._names.isdisjoint(_ERROR_NAME.findall(text)):
            return True
        code = " ".join(_CODE.findall(text))
        return is_lesson and not self._identifiers.isdisjoint(_IDENTIFIER.findall(code))

    def has_a_quote_of(self, text: str) -> bool:
        return any(" " in quoted and _spaced(quoted) in self._complaints for quoted in _QUOTED.findall(text))

    def _is_quoted_in(self, text: str) -> bool:
        if self.has_a_quote_of(text):
            return True
        words = terms.indexed(text).split()
        runs = (tuple(words[start : start + length]) for start in range(len(words)) for length in (3, 4))
        return not self._phrases.isdisjoint(runs)


def _message(failure: Failure) -> str:
    """The lines that complain and, if the command surely failed, as many of the others as there is room for."""
    plain = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", failure.output)
    # Tools repeat the command, and a note that gives that command does not thereby explain its failure.
    plain = plain.replace(failure.command.strip() or "\0", " ")
    lines = list(dict.fromkeys(_NOISE.sub(_class_in, line[:_LINE_CHARS]).strip() for line in plain.splitlines()))

    if not failure.is_certain:
        lines = list(filter(_COMPLAINT.search, lines))

    def priority(number: int) -> tuple[bool, bool, int]:
        follows_complaint = number > 0 and _COMPLAINT.search(lines[number - 1]) is not None
        from_an_end = min(number, len(lines) - 1 - number)
        return not _COMPLAINT.search(lines[number]), not follows_complaint, from_an_end

    chosen = sorted(range(len(lines)), key=priority)[:_READ_LINES]
    return "\n".join(lines[number] for number in chosen)


def _class_in(noise: re.Match[str]) -> str:
    return f" {''.join(_CLASS_AT_END.findall(noise[0]))} "


def _phrases(line: str) -> Iterator[tuple[str, ...]]:
    """Each four words in a row of which two say something, and each three that all do."""
    words = terms.indexed(line).split()
    saying = {term for term in terms.content_terms(line) if not is_everyday(term) and not term.isdigit()}
    for length, least in ((4, 2), (3, 3)):
        for start in range(len(words) - length + 1):
            run = words[start : start + length]
            if len(saying.intersection(run)) >= least:
                yield tuple(run)


def _spaced(text: str) -> str:
    """Its words, each with a space on both sides, so that `in` finds whole words only."""
    return f" {terms.indexed(text)} "
