"""Secrets that only the question before them gives away: "What is the password?" "hunter2"."""

from distilld.privacy.scanning import compiled
from distilld.privacy.secret_values import could_be_secret, is_unlike_a_word

# A question comes at the end of what the agent says.
_QUESTION_CHARS = 400
_LONGEST_ANSWER = 400

_NAME = r"(?:pass(?:word|phrase|code)|api[ _-]?key|token|secret|credentials)"
_CHINESE_NAME = rf"(?:密码|口令|密钥|令牌|授权码|{_NAME})"
_ASKING = "|".join(
    [
        r"(?:what(?:'s| is| are)|provide|paste|send|give|enter|share|need|tell me)\b[^.?!\n]{0,60}?"
        rf"{_NAME}s?`?(?: ?(?:[?.:,\n]|$)| (?:for|of|to|so|and|here|you)\b)",
        rf"(?:提供|告诉我|发给?我|给我|输入|需要)[^。？！\n]{{0,30}}?{_CHINESE_NAME} ?(?:[。？?：:，吗\n]|$)",
        rf"{_CHINESE_NAME} ?(?:是(?:什么|多少|啥)|发给?我|告诉我)",
    ]
)


def asks_for_a_secret(question: str) -> bool:
    return compiled(_ASKING).search(question[-_QUESTION_CHARS:].lower()) is not None


def secrets_in(answer: str) -> list[str]:
    """Of an answer to such a question: its only word, or else those that look the part."""
    if len(answer) > _LONGEST_ANSWER:
        return []
    words = [word.strip("\"'`").rstrip(".,;") for word in compiled("[!-~]+").findall(answer)]
    candidates = list(filter(could_be_secret, words))
    if len(words) == 1 and answer.isascii():
        return candidates
    return list(filter(is_unlike_a_word, candidates))
