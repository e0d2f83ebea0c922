"""What a provider means by an error. Statuses are used loosely, so the wording counts too."""

from distilld.core.text import any_of
from distilld.llm.errors import KeyRefused, NotServed, RateLimited, Rejected, TooLong, Transient

_MODERATED = any_of(
    r"content exists risk",  # DeepSeek
    r"requires moderation|was flagged|flagged_input",  # OpenRouter
    r"content[ _](?:filter|policy|management policy)|usage polic",  # OpenAI, Azure
    r"data_?inspection_?failed|inappropriate content",  # DashScope
    r"considered high risk",  # Kimi, Xiaomi
    r"unsafe or sensitive|敏感内容",  # Z.ai
)
_TOO_LONG = any_of(
    r"context[ _-]?(?:length|size|window)|maximum context|reduce the length",  # OpenAI, and most that follow it
    r"too (?:long|many tokens)|token limit exceeded",
    r"maximum prompt length",  # xAI
    r"exceeded model token limit",  # Kimi
    r"range of input length|maximum allowed input length",  # DashScope, OpenRouter
    r"token count.{0,40}exceeds",  # Gemini
    r"prompt exceeds max length|prompt ?超长",  # Z.ai
)
# These concern the account or the route, and so every turn, though some providers send them as a 400.
_BAD_KEY = any_of(r"api[ _]key (?:is )?(?:not valid|invalid|expired)", r"(?:incorrect|invalid)[ _]api[ _]key")
_NO_CREDIT = any_of(r"insufficient[ _](?:balance|credit)|balance is too low|arrearage|余额不足")
_NO_MODEL = any_of(r"model[ _]not[ _](?:exist|found)|not a valid model|模型不存在")


# The first that matches counts. Moderation comes first, as its error can quote the turn.
_STATUS_BY_WORDING = ((_MODERATED, 400), (_TOO_LONG, 413), (_BAD_KEY, 401), (_NO_MODEL, 404), (_NO_CREDIT, 402))


def failure_for(status: int, body: str, reason: str, retry_after: float | None = None) -> Exception:
    """The exception for an error whose whole text is `body`. It says `reason`."""
    match _meant_status(status, body):
        case 400 | 422:
            return Rejected(reason)
        case 401 | 403:
            return KeyRefused(reason)
        case 404 | 405:
            return NotServed(reason)
        case 413:
            return TooLong(reason)
        case 429:
            return RateLimited(reason, 6, retry_after)
        case other:
            is_passing = other == 408 or other >= 500
            return Transient(reason, 3 if is_passing else 1, retry_after)


def _meant_status(status: int, body: str) -> int:
    # These two are never used loosely, and a rate limit can speak of "too many tokens".
    if status in (401, 429):
        return status
    return next((meant for wording, meant in _STATUS_BY_WORDING if wording.search(body)), status)


def is_moderation(body: str) -> bool:
    return _MODERATED.search(body) is not None
