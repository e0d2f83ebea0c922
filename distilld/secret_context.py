"""Secrets that no fixed wording introduces: a word that looks like a credential, near talk of one."""

import re
from collections.abc import Iterator
from itertools import pairwise

_NEAR = 48
_PASSWORD = (
    r"passw(?:or)?d|pass(?:phrase|code)|(?<!by)(?<!com)pass\b|\bpwd?\b|\bcreds\b|credential|密[码碼]|口令"
    # An account's name, with the word after it.
    r"|(?:admin|root|sysdba|\bsa|user) ?/ ?\0|(?:-u|--user) \S+ -p ?\0"
)
_LOGIN = r"\blog(?:s|ged)? ?in|\bsign(?:s|ed)?[ -]?in\b|sqlplus|登[录陆錄进]|[账帐]号"
_KEY = r"secret|token|key|\bauth|\bsk\b|[密秘][钥鑰]|令牌|凭[证据]|授权码|签名"
_TALK_OF_PASSWORDS = re.compile(_PASSWORD, re.ASCII)
_TALK_OF_LOGINS = re.compile(f"{_PASSWORD}|{_LOGIN}", re.ASCII)
_TALK_OF_KEYS = re.compile(f"{_PASSWORD}|{_LOGIN}|{_KEY}", re.ASCII)
_TALK_OF_SECRETS = re.compile(rf"{_PASSWORD}|secret|login\(", re.ASCII)
_CALLED_A_KEY = re.compile(r"(?:token|secret|api key)(?: (?!id|hash|commit|fix|md5)[a-z']+){1,4} is \0")

# A URL and owner/repository#123 are matched only to pass over them; `secret_shapes` knows the credentials in a URL.
_WORD = re.compile(
    r"://[!-~]*+|/[a-z.-]++#\d++(?![!-~]\w)"
    r"|(?<![\w!@#$%^&*+~.-])(?=[A-Za-z_!@#$%^&*+~.-]*+\d)(?P<word>[\w!@#$%^&*+~.-]{8,}+)",
    re.ASCII,
)
_LONGEST = 256
_NOTATION = re.compile(
    r"[$%@#*&~.-].*"  # a variable, a scope or a flag
    r"|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|[a-z_.-]+\d*@[a-z][a-z\d-]*"  # an address, or user@host
    r"|[a-z][\w.-]*@(?:[v^~]?\d\d?(?:\..*)?|[0-9a-f]{7,})"  # a package's version
    r"|(?i:issue|pr|mr|bug|ticket|build|order|job|run|[a-z]+(?:-[a-z]+)+)[#!]\d+"
    r"|[a-z_]+\*\d+|\d+\*[a-z_\d*]+"  # a product
    r"|(?:pk_|price_|prod_|cus_|req_|sha\d+-|AAAA|0x).*"  # ids and keys that are public
)
_WITH_SYMBOL = re.compile(r"(?=.*[A-Za-z]).+[!@#$%^&*].*")
# Heron_Gate77 and Gobl1nForge42, but not Argon2id, Sha256 or Error404.
_WORDS_AND_NUMBER = re.compile(
    r"[A-Z][a-z]+(?:\d[a-z]+)?(?:[_-]?[A-Z][a-z]+(?:\d[a-z]+)?)?[_-]?(?!(?:32|64|128|256|512|365|25519|[45]0\d)$)\d{2,}"
)
_HEX = re.compile("(?i)[0-9a-f]+")


def unannounced_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in _WORD.finditer(text):
        word = (match["word"] or "").rstrip(".")
        if not 0 < len(word) <= _LONGEST or not (talk := _talk_that_reveals(word)):
            continue
        start, end = match.start(), match.start() + len(word)
        # A NUL marks the word's place.
        if talk.search(f"{text[max(0, start - _NEAR) : start]}\0{text[end : end + _NEAR]}".lower()):
            yield start, end


def _talk_that_reveals(word: str) -> re.Pattern[str] | None:
    """The more ordinary the word, the plainer the talk around it must be."""
    if _NOTATION.fullmatch(word):
        return None
    if _HEX.fullmatch(word):
        return _CALLED_A_KEY if len(word) >= 32 else None
    if word.islower() or word.isupper():
        if word.isalnum() and len(word) >= 16 and len(re.findall(r"\d+", word)) >= 3:
            return _TALK_OF_SECRETS
    elif _is_random(word):
        return _TALK_OF_KEYS
    if _WITH_SYMBOL.fullmatch(word := word.removesuffix("!")):
        return _TALK_OF_LOGINS
    return _TALK_OF_PASSWORDS if _WORDS_AND_NUMBER.fullmatch(word) else None


def _is_random(word: str) -> bool:
    """Letter cases and digits keep taking turns, as they do in no name."""
    if len(word) < (32 if "." in word else 12):
        return False
    kinds = [(c.isupper(), c.isdigit()) for c in word if c.isalnum()]
    in_syllables = sum(map(len, re.findall("[A-Z]?[a-z]{2,}", word)))
    return sum(a != b for a, b in pairwise(kinds)) >= len(word) * 0.45 and in_syllables < len(word) * 0.7
