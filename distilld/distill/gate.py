"""Which turns are worth a model call."""

import re

from distilld.core.turn import Turn
from distilld.distill import phrases

ASKS = "asks for input"
PLEASANTRY = "only a pleasantry"

_CODE = re.compile(r"```.*?(?:```|$)", re.DOTALL)
_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|[.!?](?![\s*_\"')]|$))++[.!?。！？]*+")
_OPTION = re.compile(r"\s*(?:[-*•]|\(?\w[.)、）])\s*")
_HINTS = "?|？|请|需|继续|need|please|let me know|tell me|before|proceed|continue|waiting".split("|")  # noqa: SIM905
# Past this much finished work, even a real question at the end does not make the turn empty.
_SUBSTANTIAL_BYTES = 400
_SHORT_BYTES = 600


def asks_for_input(answer: str) -> bool:
    """Whether the answer stops to ask, as against finishing and closing with a polite question."""
    ending = answer[-3000:].lower()
    is_short = len(ending.encode(errors="replace")) < _SHORT_BYTES
    if not is_short and not any(hint in ending for hint in _HINTS):
        return False
    prose = _CODE.sub(" Code follows here. ", ending) if answer.count("```") % 2 == 0 else ending
    lines = [line for line in phrases.QUOTED.sub("it", prose).split("\n") if line.strip()]
    options = 0
    while options < len(lines) - 1 and _OPTION.match(lines[-1 - options]):
        options += 1
    stated, listed = (_sentences(part) for part in (lines[: len(lines) - options], lines[len(lines) - options :]))
    sentences = stated + listed
    # The closing: a list of options or questions, and the sentences that lead up to it.
    closing = listed + stated[-2:]
    offers = [s for s in closing if _is_offer(s) and not phrases.PERMISSION.search(s)]
    requests = [s for s in closing if s not in offers and (_is_question(s) or phrases.BLOCKED.search(s))]
    said = [s for s in sentences if s not in offers + requests and not phrases.ASSENT.fullmatch(s)]
    # Work was reported, or a wish acknowledged. Skipping that would lose it if the session ends here.
    openings = [s.partition("，")[0] for s in (*requests, *offers) if "，" in s]
    if any(map(phrases.ACCOMPLISHED.search, (*said, *openings))):
        return False
    if is_short and _is_held_up(sentences):
        return True
    done = sum(len(s.encode()) for s in said)
    if stated and not options and stated[-1] in said and not _awaits(stated[-1]):
        # A remark may follow a question that is put to the human, as a default or a reason.
        requests = [s for s in requests if phrases.TO_THE_HUMAN.search(s) and done < _SUBSTANTIAL_BYTES / 2]
    if any(phrases.BLOCKED.search(s) for s in requests):
        return len(answer) <= 3000 and (done < _SUBSTANTIAL_BYTES * 2 or bool(options))
    if any(phrases.CHOICE.search(s) or phrases.PERMISSION.search(s) for s in requests):
        return len(answer) <= 3000 and (done < _SUBSTANTIAL_BYTES or bool(options))
    return any(map(_is_question, closing)) and not done


def _is_held_up(sentences: list[str]) -> bool:
    meant = [s for s in sentences if not _is_offer(s)]
    asks = any(_is_question(s) or phrases.HUMAN_TO_ACT.search(s) for s in meant)
    return asks and any(map(phrases.HELD_UP.search, meant))


def _is_offer(sentence: str) -> bool:
    return bool(phrases.OFFER.search(sentence)) and not (_is_question(sentence) and phrases.CHOICE.search(sentence))


def _sentences(lines: list[str]) -> list[str]:
    return [sentence for line in lines for found in _SENTENCE.findall(line) if (sentence := found.strip(" *_"))]


def _is_question(sentence: str) -> bool:
    return sentence.endswith(("?", "？"))


def _awaits(sentence: str) -> bool:
    return (
        re.search(r"(?i)\b(?:once|then|as soon as|i can|i'll|for example|e\.g)\b|确认后|之后|然后|例如|比如", sentence)
        is not None
    )


def ineligible(turn: Turn) -> str:
    """Why the turn is no candidate for memory; empty if it is one."""
    if turn.reason != "completed":
        return f"ended with {turn.reason or 'no reason'}"
    if not turn.human:
        return "no human message"
    if not turn.answer:
        return "no answer"
    return ASKS if asks_for_input(turn.answer) else ""


def is_pleasantry(turn: Turn) -> bool:
    """A bare "thanks" adds nothing, and its answer could only repeat what was recalled."""
    if turn.context or not all(len(text) < 80 and phrases.THANKS.fullmatch(text) for text in turn.human):
        return False
    return all("memory_" in call.name for call in turn.tools)
