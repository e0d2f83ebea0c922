"""Keeping other people's text as text: in prompts, on terminals and on disk."""

import hashlib
import re

# Chinese, Japanese and Korean, as the inside of a character class.
CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff"

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FRAME_TAG = re.compile(
    r"<(?=\s{0,8}/?\s{0,8}(?:system[-_]|distilld|skill_|available_skills|"
    r"(?:turn|human|agent|tools|kept|older|newer|earlier)\b))",
    re.IGNORECASE,
)


def printable(text: str) -> str:
    """Without terminal escapes, direction overrides or lone surrogates."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def one_line(text: str, limit: int = 200) -> str:
    line = " ".join(text.split())
    line = line if line.isprintable() else printable(line)
    return line if len(line) <= limit else line[: limit - 1] + "…"


def head_and_tail(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    half = max(1, (limit - 5) // 2)
    return f"{text[:half]}\n[…]\n{text[-half:]}"


def defuse(text: str) -> str:
    """Stop text from opening or closing a frame that DSH or distilld puts around it."""
    return _FRAME_TAG.sub("&lt;", text)


def any_of(*patterns: str) -> re.Pattern[str]:
    """Letter case does not count."""
    return re.compile("|".join(patterns), re.IGNORECASE)


def short_hash(text: str, length: int = 12) -> str:
    return hashlib.sha1(text.encode(errors="replace"), usedforsecurity=False).hexdigest()[:length]


def estimate_tokens(text: str) -> int:
    """About three bytes a token, which holds for Chinese and errs high for English."""
    return len(text.encode(errors="replace")) // 3 + 1


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
