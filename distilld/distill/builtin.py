"""The extractor that needs no model. It keeps what the human stated outright as lasting, and prefers a miss to junk."""

import re
from collections.abc import Iterator, Sequence

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.core.text import one_line
from distilld.distill.excerpt import Excerpt
from distilld.distill.phrases import QUOTED
from distilld.distill.replies import Note, Proposal
from distilld.privacy.redact import MASK
from distilld.store.writer import Cause

_PASTED = re.compile(r"```.*?(?:```|\Z)|^(?:>|    |\t)[^\n]*", re.DOTALL | re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)\s+|(?<=[。！？])|\n")
_LEAD = r"^(?:(?:and|also|ok|okay|oh|btw|please|no|so|one more thing|对了|另外|还有|请你?|好的?)[,，: ]*)*+"
_STATEMENTS = [
    (
        "decision",
        r"^.{0,30}\bwe(?:'ve| have)? (?:chose|chosen|picked|decided|went with|settled on|switched"
        r"|moved)\b.+\b(?:because|since)\b",
    ),
    ("decision", r"(?:我们|咱们).{0,12}(?:选了|选择|选用|决定|定了|改用|采用|换成).+(?:因为|原因是)"),
    (
        "preference",
        r"\b(?:from now on|going forward(?=[,.:!]|$| (?:use|we|please|always|never|all|i)\b)|from here on"
        r"|henceforth)\b",
    ),
    (
        "preference",
        _LEAD + r"(?:(?:house|team|new|ground|standing|permanent) (?:rule|instruction|preference|convention)s?:"
        r"|as a rule\b|our (?:convention|policy|rule|standard) is\b|(?:don't|do not) ever\b|you (?:should"
        r"|must) (?:always|never)\b"
        r"|i never want\b|(?:whenever|each time|every time|any time) you [^,]{3,80}, (?!it|the|you|i|we|there|my)\w)",
    ),
    (
        "preference",
        r"(?:^|[，,])(?:以后|今后|往后)(?:都|一律)|^(?:从今天[起开]|下次起|从下次[起开]|永远(?:不要|别)"
        r"|立个规矩|定个规矩)"
        r"|^(?:长期|团队|(?:我们|咱们)?项目的?)(?:约定|规定|规范)(?:是|[：:，,])|^凡是.{2,30}(?:都|一律)(?:必须|要|得)"
        r"|^每次.{1,20}(?:都要|都得|都必须|必须)先|长期有效",
    ),
    (
        "preference",
        _LEAD + r"(?:in (?:the )?future,? (?:always|never|please|use|don't)|(?:always|never) (?!mind|seen"
        r"|heard|had|been|thought|(?:got|saw|did|was|knew|said|made|ran|found|the|an?|\w+(?:ed|ing|[^s]s))\b)"
        r"|i (?:always )?prefer (?!option|[a-d1-4]\b|the |this|that|it\b|your))",
    ),
    (
        "preference",
        _LEAD + r"(?:从今以后|从现在[起开]始?|以后(?!端|台|缀|面|者)|今后)(?!再|有空"
        r"|有时间|可能|也许|说不定|会|要是|如果|的事|看情况)",
    ),
    (
        "fact",
        _LEAD
        + r"(?:remember(?: that|[:,]| this[:,]| (?=(?:we|our|i|my|the \w+(?: \w+)? (?:is|are|must))\b))|keep in mind"
        r"|for future reference|note for the future|(?:make a note|save this to memory)(?: of this)?:"
        r"|one thing to remember)",
    ),
    ("fact", r"[,;] (?:please )?(?:keep (?:that|this) in mind|remember (?:that|this))\W*$"),
    (
        "fact",
        _LEAD
        + r"(?:记住|记一下|牢记|(?:帮我)?存到记忆里?)(?!了|没|吗|密码|我功能|登录)|[，,](?:请你?)?(?:记住|记一下)\W*$",
    ),
]
_PASSING = re.compile(
    r"[?？]|吗\W*$|\b(?:for now|today|tonight|this time|just once|this (?:function|file|session"
    r"|chat|turn|task|pr|test|one))\b"
    r"|\b(?:maybe|perhaps|might)\b|暂时|这次|(?<!从)今天|本次|先别|也许|可能|再说|这个(?:函数|文件)",
    re.IGNORECASE,
)
_EVERYWHERE = re.compile(
    r"\b(?:all|every|any) (?:of )?(?:my (?:\w+ )?)?(?:projects?|repos?|repositories)\b|\beverywhere\b"
    r"|\bi (?:always )?prefer\b"
    r"|(?:所有|任何|每个|全部|哪个)的?[ A-Za-z]{0,12}(?:项目|仓库)",
    re.IGNORECASE,
)
_HERE = re.compile(r"\b(?:this|the) (?:project|repo)|\bhere\b|(?:这个|本)(?:项目|仓库)", re.IGNORECASE)
_MARKER = re.compile(
    _LEAD
    + r"(?:remember(?: that| this)?|keep in mind(?: that)?|from now on|going forward|记住|记一下|以后|今后)?[:,：， ]*",
    re.IGNORECASE,
)


class BuiltinDistiller:
    async def distill(self, pack: Sequence[Excerpt], kept: Sequence[Entry], cause: Cause) -> list[Proposal]:
        return [
            proposal
            for number, turn in enumerate(pack, 1)
            for proposal in _extract(turn.human_words, number)
            # Rules cannot tell which of a turn's projects was meant.
            if proposal.scope == "user" or not turn.only_about
        ]

    async def fuse(self, older: Entry, newer: Entry, cause: Cause) -> Note | None:
        """Rules cannot tell a correction from a neighbouring fact, so both stay, each with its date."""
        return None


def _extract(human: str, turn: int) -> Iterator[Proposal]:
    for sentence in (" ".join(part.split()) for part in _SENTENCE_END.split(_PASTED.sub("\n", human))):
        if len(sentence) > 400 or MASK in sentence or _PASSING.search(sentence):
            continue
        own = QUOTED.sub("it", sentence)
        category = next((name for name, pattern in _STATEMENTS if re.search(pattern, own, re.IGNORECASE)), None)
        subject = _MARKER.sub("", sentence, 1).rstrip(".。!！")
        if category and terms.word_count(terms.content_terms(subject)) >= 1 and not sentence.endswith((":", "：")):
            yield Proposal(
                title=one_line(subject[:1].upper() + subject[1:], 60),
                answer=sentence,
                quote=sentence,
                category=category,
                scope="user" if _EVERYWHERE.search(sentence) and not _HERE.search(sentence) else "project",
                turn=turn,
            )
