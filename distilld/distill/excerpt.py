"""What is kept of a turn until it is distilled."""

import json
import time
from dataclasses import asdict, dataclass, field, replace
from typing import Self

HUMAN_CHARS = 12_000


@dataclass
class Exchange:
    """Part of an earlier turn, which is sent only as context."""

    id: str
    human: str
    answer: str


@dataclass
class Excerpt:
    id: str
    number: int
    ended: int
    # Only in what 0.1 queued: pairs of the human's words and the agent's question, not yet distilled.
    context: list[list[str]]
    # Empty for a subagent's or a goal's result.
    human: str
    # Empty for a turn that did not finish.
    answer: str
    tools: str
    saved: list[str]
    # The subdirectory that the turn worked in.
    path: str
    # The name of its project, if the turn worked in others too.
    only_about: str = ""
    session: str = ""
    earlier: list[Exchange] = field(default_factory=list)

    @property
    def human_spoke(self) -> bool:
        return bool(self.human or self.context)

    @property
    def human_words(self) -> str:
        return "\n".join([*(human for human, _ in self.context), self.human])

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d %a", time.localtime(self.ended / 1000))

    @property
    def chars(self) -> int:
        """Without `earlier`, which in a pack is mostly the turn before."""
        context = (text for pair in self.context for text in pair)
        return sum(map(len, (self.human, self.answer, self.tools, *self.saved, *context)))

    def without_text(self) -> Self:
        return replace(self, context=[], human="", answer="", tools="", saved=[], earlier=[])

    def dumps(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def loads(cls, text: str) -> Self:
        saved = json.loads(text)
        saved["earlier"] = [Exchange(**exchange) for exchange in saved.get("earlier", ())]
        return cls(**saved)
