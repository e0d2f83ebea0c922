"""Secrets that no fixed wording introduces: a word that looks like a credential, near talk of one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from distilld.privacy.secret_shapes import compiled

_NEAR = 48
_LONGEST = 256

# Talk, matched in lower case against the text around a word, with a NUL in the word's place.
_PASSWORD = (
    r"passw(?:or)?d|pass(?:phrase|code)|(?:_|db|store|key)pass\b|\bpass ?[:=]"
    r"|\bpwd?\b|\bpsk\b|securestring|密[码碼]|口令"
)
_AFTER_AN_ACCOUNT = r"(?:admin|root|sysdba|\bsa|user) ?/ ?\0"
_PASSWORDS = rf"{_PASSWORD}|{_AFTER_AN_ACCOUNT}|(?: -[pw]|--auth)[ =]?['\"]?\0|\bcreds\b|credential"
_LOGINS = rf"{_PASSWORDS}|\blog(?:s|ged)? ?in|\bsign(?:s|ed)?[ -]?in\b|sql(?:plus)? \w+/\0|登[录陆錄进]|[账帐]号"
_KEYS = rf"{_LOGINS}|secret|token|key|\bauth|\bsk\b|[密秘][钥鑰]|令牌|凭[证据]|授权码|签名"
_SECRETS = rf"{_PASSWORDS}|secret|login\("
# What may stand between a name and its value: nothing that makes the value a name, a hash or a place.
_BETWEEN = (
    r"(?:(?!id\b|hash|sha|md5|commit|fix|trace|field|column|name|file|page|algorithm|字段|算法|文件|页|组件|提交)"
    r"[^\n.,;，。；]){0,32}?"
)
_GIVEN = r"(?: is |'s |[是为→:：=] ?| ?['\"“「`])['\"“「`]?\0"
_GIVEN_AS_PASSWORD = rf"(?:{_PASSWORD}){_BETWEEN}{_GIVEN}|{_AFTER_AN_ACCOUNT}|\0 (?:as|is|是){_BETWEEN}(?:{_PASSWORD})"
_GIVEN_AS_KEY = rf"(?:token|secret|api key|app ?certificate|[密秘]钥|令牌){_BETWEEN}{_GIVEN}"

# A URL and owner/repository#123 are matched only to pass over them; `secret_shapes` knows the credentials in a URL.
_WORD = re.compile(
    r"://[!-~]*+|/[a-z.-]++#\d++(?![!-~]\w)"
    r"|(?<![\w!@#$%^&*+~.-])(?=[A-Za-z_!@#$%^&*+~.-]*+\d)(?P<word>[\w!@#$%^&*+~.-]{8,}+)",
    re.ASCII,
)
_NOTATION = (
    r"[$%@#*&~.-].*"  # a variable, a scope or a flag
    r"|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|[a-z_.-]+\d*@[a-z][a-z\d-]*"  # an address, or user@host
    r"|[a-z][\w.-]*@(?:[v^~]?\d\d?(?:\..*)?|[0-9a-f]{7,})"  # a package's version
    r"|(?i:issue|pr|mr|bug|ticket|build|order|job|run|[a-z]+(?:-[a-z]+)+)[#!]\d+"
    r"|[a-z_]+\*\d+|\d+\*[a-z_\d*]+"  # a product
    r"|(?:pk_|price_|prod_|cus_|req_|sha\d+-|AAAA|0x).*"  # ids and keys that are public
)
_WITH_SYMBOL = r"(?=.*[A-Za-z]).+[!@#$%^&*].*"
# Digits that belong to a name, as in OAuth2Client, Argon2id, sha256 and Error404.
_TECHNICAL = (
    r"(?i)(?:oauth|argon|kdf|ec|http|fido|sm|md|utf-?|pkcs-?|ipv|python|(?<![a-z])[vs])\d+|(?-i:(?<=[a-z])V\d+)"
    r"|i18n|l10n|a11y|k8s|log4j|[bep]2[bcep]|2fa|1password|(?<!\d)(?:32|64|128|256|512|365|25519|[45]0\d)(?!\d)"
)
# Heron_Gate77, and words with digits for letters, such as m0thL4mp. One word and a number may be a version.
_MADE_UP = r"[A-Z][a-z]+[_-]?[A-Z][a-z]+[_-]?\d{2,}|(?=.*[A-Z])\w*?(?:[a-z]\d[a-z]|[A-Z]\d[a-z]{2})[\w-]*"
_WITH_NUMBER = r"(?![A-Z\d_-]+$)[A-Za-z][\w-]*?\d{3,}[A-Za-z]*|(?=.*[a-z])[A-Z][\w-]*\d"


def unannounced_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in _WORD.finditer(text):
        word = (match["word"] or "").rstrip(".")
        if 0 < len(word) <= _LONGEST and (talk := _talk_that_reveals(word)):
            start, end = match.start(), match.start() + len(word)
            around = f"{text[max(0, start - _NEAR) : start]}\0{text[end : end + _NEAR]}"
            if compiled(talk).search(around.lower()):
                yield start, end


def _talk_that_reveals(word: str) -> str | None:
    """The more ordinary the word, the plainer the talk around it must be."""
    if compiled(_NOTATION).fullmatch(word):
        return None
    if re.fullmatch("(?i)[0-9a-f]+", word):
        return _GIVEN_AS_KEY if len(word) >= 32 else None
    if word.islower() or word.isupper():
        if word.isalnum() and len(word) >= 16 and len(re.findall(r"\d+", word)) >= 3:
            return _SECRETS
    elif _is_random(word):
        return _KEYS
    word = compiled(_TECHNICAL).sub("", word.removesuffix("!"))
    shapes = ((_WITH_SYMBOL, _LOGINS), (_MADE_UP, _PASSWORDS), (_WITH_NUMBER, _GIVEN_AS_PASSWORD))
    return next((talk for shape, talk in shapes if compiled(shape).fullmatch(word)), None)


def _is_random(word: str) -> bool:
    """Letter cases and digits keep taking turns, as they do in no name."""
    if len(word) < (32 if "." in word else 12) or not re.search("[A-Za-z0-9]{9}", word):
        return False
    kinds = [(c.isupper(), c.isdigit()) for c in word if c.isalnum()]
    in_syllables = sum(map(len, re.findall("[A-Z]?[a-z]{2,}", word)))
    return sum(a != b for a, b in pairwise(kinds)) >= len(word) * 0.45 and in_syllables < len(word) * 0.7
