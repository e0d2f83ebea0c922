"""The extractor that needs no model. It keeps what the human stated outright as lasting, and prefers a miss to junk."""

import asyncio
import re
from collections.abc import Sequence

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.core.text import one_line
from distilld.distill import statements
from distilld.distill.decisions import Ask
from distilld.distill.excerpt import Excerpt
from distilld.distill.replies import Note, Proposal, Proposals
from distilld.privacy.redact import MASK
from distilld.store.writer import Cause

_MAX_SENTENCE_CHARS = 400
_TITLE_CHARS = 60
# Neither pasted nor quoted words are the speaker's own.
_PASTED = re.compile(r"```.*?(?:```|\Z)|^(?:>|    |\t)[^\n]*", re.DOTALL | re.MULTILINE)
_QUOTED = re.compile(r'「[^」\n]{0,80}」|“[^”\n]{0,80}”|"[^"\n]{1,80}"|`[^`\n]{1,80}`')
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)\s+|(?<=[。！？])|\n")


class BuiltinDistiller:
    async def distill(self, pack: Sequence[Excerpt], kept: Sequence[Entry], cause: Cause) -> Proposals:
        return await asyncio.to_thread(_extract, pack)

    async def fuse(self, question: Ask, cause: Cause) -> Note | None:
        """Rules cannot tell a correction from a neighbouring fact, so both stay, each with its date."""
        return None


def _extract(pack: Sequence[Excerpt]) -> Proposals:
    memories = []
    for number, turn in enumerate(pack, 1):
        for memory in lasting_statements(turn.human_words):
            # Rules cannot tell which of a turn's projects was meant.
            if memory.scope == "user" or not turn.only_about:
                memory.turn = number
                memories.append(memory)
    return Proposals(memories)


def lasting_statements(human: str) -> list[Proposal]:
    sentences = _SENTENCE_END.split(_PASTED.sub("\n", human))
    memories = (_memory_of(" ".join(sentence.split())) for sentence in sentences)
    return [memory for memory in memories if memory]


def _memory_of(sentence: str) -> Proposal | None:
    if len(sentence) > _MAX_SENTENCE_CHARS or MASK in sentence:
        return None
    if statements.PASSING.search(sentence) or sentence.endswith((":", "：")):
        return None
    category = _category_of(_QUOTED.sub("it", sentence))
    subject = statements.ANNOUNCEMENT.sub("", sentence, 1).rstrip(".。!！")
    if category is None or terms.word_count(terms.content_terms(subject)) < 1:
        return None
    is_for_all_projects = statements.EVERYWHERE.search(sentence) and not statements.HERE.search(sentence)
    return Proposal(
        title=one_line(subject[:1].upper() + subject[1:], _TITLE_CHARS),
        answer=sentence,
        quote=sentence,
        category=category,
        scope="user" if is_for_all_projects else "project",
    )


def _category_of(sentence: str) -> str | None:
    for category, pattern in statements.LASTING.items():
        if pattern.search(sentence):
            return category
    return None
