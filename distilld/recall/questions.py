"""Whether a prompt asks about what was settled. A wrong guess only moves the bar that a note has to pass."""

from distilld.core.text import any_of

_READ_CHARS = 200

_QUESTION = any_of(
    r"[?？]",
    r"^(?:remind me,? )?(?:what|which|how|why|when|where|who|is|are)\b",
    r"^(?:can|did|do|does|should) (?!you\b|it\b|that\b)",
    # 这几个 is "these few".
    r"[吗呢啥哪咋谁]|(?<![这那好])几|多少|多久|多长|什么|怎么|如何|是否|能不能|要不要|来着",
)
_OF_GENERAL_KNOWLEDGE = any_of(
    r"\b(?:differen(?:ce|t from)|differs? from|vs|versus|stands? for)\b",
    r"\bwhat(?:'s| does| do) (?!we\b).{1,40} (?:do|mean)\b",
    r"区别|不一样|(?:什么|啥)意思",
)
_OF_OURS = any_of(r"\b(?:we|our|us|here)\b", r"我们|咱|当时|之前|来着")


def asks_about_the_project(prompt: str) -> bool:
    end = prompt.strip()[-_READ_CHARS:]
    if not _QUESTION.search(end):
        return False
    return speaks_of_ours(prompt) or not _OF_GENERAL_KNOWLEDGE.search(end)


def speaks_of_ours(prompt: str) -> bool:
    return _OF_OURS.search(prompt.strip()[-_READ_CHARS:]) is not None
