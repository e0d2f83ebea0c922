"""Which turns go to a model, and which wait for company. A wrong guess here costs a call or a delay."""

import re

from distilld.core.turn import Turn

PLEASANTRY = "only a pleasantry"
EMPTY = "neither you nor the agent said anything"
ASKS = "asks for input; held for the answer"
FOLLOW_UP = "a subagent's or a goal's result; held to share a call"
RESUMED = "unfinished; goes with the turn after it"
UNFINISHED = {
    "aborted": "stopped before it finished",
    "error": "ended in an error",
    "max-tokens": "cut off at the output cap",
    "interrupted": "DSH quit before it finished",
    "completed": "no answer",
}
DID_NOT_COMPLETE = "did not complete"

# Past this much prose an answer has done work, whatever it ends with.
_SHORT_BYTES = 600
_QUOTED = re.compile(r'```.*?```|`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|「[^」\n]*」', re.DOTALL)
_LIST_ITEM = re.compile(r"(?m)^[ \t]*(?:[-*•]|\(?\w[.)、）]).*")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？\n])")
_QUESTION = re.compile(r"[?？]")
_NEEDS_AN_ANSWER = re.compile(
    r"(?i)(?:\b(?:which|what|where|who|how many|or|proceed|are you sure|did you mean|could you)\b"
    r"|哪|还是|多少|确定).*[?？]"
    r"|\bplease (?:tell|provide|specify|clarify|confirm|choose|share)|\b(?:tell me|let me know) wh|\bi need\b"
    r"|请[你您先]*(?:告|提供|确认|选|指定|补充)|麻烦[你您发]|我需要"
)
_COURTESY = re.compile(
    r"(?i)\b(?:else|next|if|anything|would you like me|want me|you think)\b" r"|还有|其[他它]|别的|如[果有需]"
)
_WORK_DONE = re.compile(
    r"(?i)(?:^|\bi(?:'ve| have)? |\b(?:is|are) (?:now )?)(?:done|fixed|noted|understood|got it|added|updated|created"
    r"|removed|renamed|changed|switched|merged|deployed|pushed|committed)\b|\btests? (?:now )?pass|\bfrom now on\b"
    r"|已经?[记修改完添更删创切部]|[改修做写][好完]了|完成[，。！]"
)
_THANKS = re.compile(
    r"(?i)(?:\W|thanks|thank you|thx|ty|a lot|so much|very much|hi|hello|bye|great|nice|cool|perfect"
    r"|谢谢你?|多谢|感谢|辛苦了|你好|再见)++"
)


def asks_for_input(answer: str) -> bool:
    """Whether the answer stops to ask, as against finishing and closing with a polite question."""
    if len(answer) > 5 * _SHORT_BYTES or not _may_ask(answer):
        return False
    prose = _QUOTED.sub("it", answer)
    if len(_LIST_ITEM.sub("", prose).encode()) > _SHORT_BYTES or _WORK_DONE.search(prose):
        return False
    sentences = [sentence for sentence in _SENTENCE_END.split(prose) if sentence.strip()]
    if all(map(_QUESTION.search, sentences)):
        return True
    return any(_NEEDS_AN_ANSWER.search(sentence) and not _COURTESY.search(sentence) for sentence in sentences)


def _may_ask(answer: str) -> bool:
    """Spares most answers the patterns."""
    lowered = answer.lower()
    return any(hint in lowered for hint in ("?", "？", "please", " me", "i need", "请", "麻烦", "我需要"))


def is_answered(turn: Turn) -> bool:
    return turn.is_completed and bool(turn.answer)


def is_eligible(turn: Turn) -> bool:
    """A human asked, and got an answer that does not stop to ask."""
    return bool(turn.human) and is_answered(turn) and not asks_for_input(turn.answer)


def is_thanks(turn: Turn) -> bool:
    """A bare "thanks" adds nothing, and its answer could only repeat what was recalled."""
    if not turn.human or not all(len(text) < 80 and _THANKS.fullmatch(text) for text in turn.human):
        return False
    return all(call.is_memory_tool for call in turn.tools)


def skip_reason(turn: Turn) -> str:
    """Why the turn does not go to a model by itself; empty if it does."""
    if not is_answered(turn):
        if turn.is_completed and not turn.human:
            return EMPTY
        return UNFINISHED.get(turn.reason, DID_NOT_COMPLETE)
    # After a question, "perfect" may adopt a proposal.
    if is_thanks(turn) and not (turn.before and _QUESTION.search(turn.before[-1].answer[-200:])):
        return PLEASANTRY
    return ""


def is_unfinished_reason(reason: str) -> bool:
    return reason == DID_NOT_COMPLETE or reason in UNFINISHED.values()


def hold_reason(turn: Turn) -> str:
    """Why the turn waits for its session's next one, or for the session to go idle; empty if it need not."""
    if not is_answered(turn):
        return RESUMED
    if not turn.human:
        return FOLLOW_UP
    return ASKS if asks_for_input(turn.answer) else ""
