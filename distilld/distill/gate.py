"""Which turns are worth a model call."""

import re

from ..dsh.turn import Turn

ASKS = "asks for input"
PLEASANTRY = "only a pleasantry"

_CODE = re.compile(r"```.*?(?:```|$)", re.DOTALL)
_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|[.!?](?![\s*_\"')]|$))++[.!?。！？]*+")
_OPTION = re.compile(r"\s*(?:[-*•]|\(?\w[.)、）])\s*")
_BLOCKED = re.compile(
    r"\bbefore (?:i|we) (?:can )?(?:start|begin|proceed|continue|go|do)"
    r"|\bi(?:'ll| will)?(?: still| first)? need (?:to know|you to|your|more|some more|a few|a bit more|the following)"
    r"|(?:^|\bi(?:'m| am)? )(?:can(?:'|no)t|unable to) (?:proceed|continue|go on)|\bwaiting for your"
    r"|^\W*(?:please|(?:could|can|would) you(?: please)?) (?:tell|provide|specify|clarify|confirm"
    r"|choose|share|pick|paste|send)"
    r"|^\W*(?:please )?(?:let me know|tell me) (?:which|what|where|whether)"
    r"|请(?:你|您|先){0,2}(?:告诉|告知|提供|确认|选择|指定|补充|说明)|需要(?:你|您)先?(?:提供|确认|告诉|补充|选择)"
    r"|我(?:还|先)?需要(?:先)?(?:知道|了解|确认|更多)|(?:开始|继续)之?前|(?:^|我)[^，]{0,4}无法继续",
    re.IGNORECASE,
)
_OFFER = re.compile(
    r"\b(?:anything|something|what) else|\bany (?:other|more|further|questions)|\blet me know if|\bif you|\bfeel free"
    r"|^\W*(?:would you like|do you want|do you need|want me|need me|shall i|should i|want to|does (?:that|this)"
    r"|is (?:that|this)|sounds? good|makes? sense|how does|what do you think|happy to|ok\b|okay\b)"
    r"|还有|还需要|其[他它]|别的|需要我|要我|要不要|是否需要|如果|如有|如需|随时|可以吗|觉得",
    re.IGNORECASE,
)
_CHOICE = re.compile(
    r"\b(?:which|what(?! else| do you think)|where|who|how (?:many|much|should)|or)\b|哪|还是"
    r"|多少|什么(?!问题|需要|可以)",
    re.IGNORECASE,
)
_PERMISSION = re.compile(
    r"\b(?:are you sure|(?:(?:shall|should|may|can) i|ok(?:ay)? to|want (?:me )?to) (?:proceed|go ahead))\W*[?]"
    r"|^(?:proceed|continue)[?]|\bdid you mean\b|你?确定.{0,20}[吗？]|是否继续|可以开始吗",
    re.IGNORECASE,
)
_ACCOMPLISHED = re.compile(
    r"^(?:all )?(?:done|fixed|noted|understood|got it|added|updated|created|removed|renamed|saved|switched|set up)\b"
    r"|\bi(?:'ve| have)? (?:fixed|added|updated|created|removed|renamed|saved|moved|changed|switched|implemented)\b"
    r"|\bfrom now on\b|\btests? (?:now )?pass|已经?(?:记|修|改|完成|添加|更新|删除"
    r"|创建|切换|部署)|(?:完成|好了|记住了)(?:[。！，]|$)"
)
_TO_THE_HUMAN = re.compile(r"\b(?:you|your|should (?:i|we))\b|[你您请]")
_ASSENT = re.compile(r"(?:sure|ok|okay|of course|certainly|好的?|可以|没问题)\W*", re.IGNORECASE)
_THANKS = re.compile(
    r"(?:\W|thanks|thank you|thx|ty|a lot|so much|very much|hi|hello|bye|great|nice|cool|perfect"
    r"|谢谢你?|多谢|感谢|辛苦了|你好|再见)++",
    re.IGNORECASE,
)
_HINTS = "?|？|请|需|继续|need|please|let me know|tell me|before|proceed|continue|waiting".split("|")  # noqa: SIM905
# Past this much finished work, even a real question at the end does not make the turn empty.
_SUBSTANTIAL_BYTES = 400


def asks_for_input(answer: str) -> bool:
    """Whether the answer stops to ask, as against finishing and closing with a polite question."""
    ending = answer[-3000:].lower()
    if not any(hint in ending for hint in _HINTS):
        return False
    prose = _CODE.sub(" Code follows here. ", ending) if answer.count("```") % 2 == 0 else ending
    lines = [line for line in prose.split("\n") if line.strip()]
    options = 0
    while options < len(lines) - 1 and _OPTION.match(lines[-1 - options]):
        options += 1
    stated, closing = (_sentences(part) for part in (lines[: len(lines) - options], lines[len(lines) - options :]))
    # The closing: a list of options or questions, and the sentences that lead up to it.
    closing += stated[-2:]
    offers = [s for s in closing if _OFFER.search(s) and not (_is_question(s) and _CHOICE.search(s))]
    offers = [s for s in offers if not _PERMISSION.search(s)]
    requests = [s for s in closing if s not in offers and (_is_question(s) or _BLOCKED.search(s))]
    said = [s for s in _sentences(lines) if s not in offers + requests and not _ASSENT.fullmatch(s)]
    # Work was reported, or a wish acknowledged. Skipping that would lose it if the session ends here.
    if any(map(_ACCOMPLISHED.search, (*said, *(s.partition("，")[0] for s in requests if "，" in s)))):
        return False
    done = sum(len(s.encode()) for s in said)
    if stated and not options and stated[-1] in said and not _awaits(stated[-1]):
        # A remark may follow a question that is put to the human, as a default or a reason.
        requests = [s for s in requests if _TO_THE_HUMAN.search(s) and done < _SUBSTANTIAL_BYTES / 2]
    if any(_BLOCKED.search(s) for s in requests):
        return len(answer) <= 3000 and (done < _SUBSTANTIAL_BYTES * 2 or bool(options))
    if any(_CHOICE.search(s) or _PERMISSION.search(s) for s in requests):
        return len(answer) <= 3000 and (done < _SUBSTANTIAL_BYTES or bool(options))
    return any(map(_is_question, closing)) and not done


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
    if turn.context or not all(len(text) < 80 and _THANKS.fullmatch(text) for text in turn.human):
        return False
    return all("memory_" in call.name for call in turn.tools)
