"""What a provider means by an error. Statuses are used loosely, so the wording counts too."""

import re

from distilld.llm.errors import KeyRefused, NotServed, RateLimited, Rejected, TooLong, Transient


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_MODERATED = _any_of(
    r"content exists risk",  # DeepSeek
    r"requires moderation|was flagged|flagged_input",  # OpenRouter
    r"content[ _](?:filter|policy|management policy)|usage polic",  # OpenAI, Azure
    r"data_?inspection_?failed|inappropriate content",  # DashScope
    r"considered high risk",  # Kimi, Xiaomi
    r"unsafe or sensitive|敏感内容",  # Z.ai
)
_TOO_LONG = _any_of(
    r"context[ _-]?(?:length|size|window)|maximum context|reduce the length",  # OpenAI, and most that follow it
    r"too (?:long|many tokens)|token limit exceeded",
    r"maximum prompt length",  # xAI
    r"exceeded model token limit",  # Kimi
    r"range of input length|maximum allowed input length",  # DashScope, OpenRouter
    r"token count.{0,40}exceeds",  # Gemini
    r"prompt exceeds max length|prompt ?超长",  # Z.ai
)
# These concern the account or the route, and so every turn, though some providers send them as a 400.
_BAD_KEY = _any_of(r"api[ _]key (?:is )?(?:not valid|invalid|expired)", r"(?:incorrect|invalid)[ _]api[ _]key")
_NO_CREDIT = _any_of(r"insufficient[ _](?:balance|credit)|balance is too low|arrearage|余额不足")
_NO_MODEL = _any_of(r"model[ _]not[ _](?:exist|found)|not a valid model|模型不存在")


def failure_for(status: int, body: str, reason: str, retry_after: float | None = None) -> Exception:
    """The exception for an error whose whole text is `body`. It says `reason`."""
    if status == 429:
        return RateLimited(reason, 6, retry_after)
    if status == 401:
        return KeyRefused(reason)
    # Before the other wordings, as a moderation error can quote the turn.
    if is_moderation(body):
        return Rejected(reason)
    if status == 413 or _TOO_LONG.search(body):
        return TooLong(reason)
    if status == 403 or _BAD_KEY.search(body):
        return KeyRefused(reason)
    if status in (404, 405) or _NO_MODEL.search(body):
        return NotServed(reason)
    if status in (400, 422) and not _NO_CREDIT.search(body):
        return Rejected(reason)
    if status >= 500 or status == 408:
        return Transient(reason, 3, retry_after)
    return Transient(reason, 1, retry_after)


def is_moderation(body: str) -> bool:
    return _MODERATED.search(body) is not None
