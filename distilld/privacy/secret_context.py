"""Secrets that no fixed wording introduces: a word that looks like a credential, near talk of one."""

import re
import string
from collections.abc import Iterator
from itertools import pairwise

from distilld.privacy.scanning import WINDOW, Pause, Span, compiled, windows

_NEAR = 48
_SHORTEST = 8
_LONGEST = 256

# Talk, matched in lower case against the text around a word, with a NUL in the word's place.
_PASSWORD = (
    r"passw(?:or)?d|pass(?:phrase|code)|(?:_|db|store|key)pass\b|\bpass ?[:=]"
    r"|\bpwd?\b|\bpsk\b|securestring|密[码碼]|口令"
)
_ACCOUNT = r"(?:admin(?:istrator)?|root|sysdba|\bsa|user)"
_ADDRESS = r"\b\d{1,3}(?:\.\d{1,3}){3}(?:[: ]\d{2,5})?"
_GAP = r"[ \t,，/|:：]{1,4}"
# `admin / X`, and the way that servers are handed over: an address, an account and its password.
_AFTER_AN_ACCOUNT = rf"{_ACCOUNT} ?/ ?\0|{_ADDRESS}{_GAP}(?:{_ACCOUNT}|ubuntu){_GAP}\0|root@{_ADDRESS}{_GAP}\0"
_BESIDE_AN_ACCOUNT = rf"(?:\b{_ACCOUNT}|{_ADDRESS}{_GAP}[a-z][\w-]*){_GAP}\0"
_PASSWORDS = rf"{_PASSWORD}|{_AFTER_AN_ACCOUNT}|(?: -[pw]|--auth)[ =]?['\"]?\0|\bcreds\b|credential"
_LOGINS = (
    rf"{_PASSWORDS}|{_BESIDE_AN_ACCOUNT}|\blog(?:s|ged)? ?in|\bsign(?:s|ed)?[ -]?in\b|sql(?:plus)? \w+/\0"
    r"|登[录陆錄进]|[账帐][号户]|用户名"
)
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

_WORD_CHARACTERS = string.ascii_letters + string.digits + "_!@#$%^&*+~.-"
# Every such word has a digit, and digits are rare and quick to find. A run of base64 is taken whole, as too long.
_BASE64 = r"[A-Za-z0-9+/]{256,}+|[A-Za-z0-9+/]{0,76}+(?:\r?\n[A-Za-z0-9+/]{60,76}+){5,}+"
_FROM_A_DIGIT = rf"[0-9](?:{_BASE64}|[\w!@#$%^&*+~.-]*+)"
# `secret_shapes` knows the credentials in a URL.
_IN_A_URL = r"://[!-~]*$"
_ISSUE_OF_A_REPOSITORY = r"(?<=/)[a-z.-]++#\d++(?![!-~]\w)"
# More of the same password, past punctuation that usually ends a word: a piece that is not a plain word or a name.
_PUNCTUATION = r"[,;:/?|\\=<>()\[\]{}]"
_PIECE = r"(?=[A-Za-z]*+[\d!@#$%^&*])[\w!@#$%^&*+~-]{1,32}+|[A-Za-z]{1,2}+(?![\w=:])"
_PIECES_AFTER = rf"(?:{_PUNCTUATION}{{1,2}}+(?:{_PIECE})){{1,8}}"
_PIECES_BEFORE = rf"(?<![\w.@])(?:(?:{_PIECE}){_PUNCTUATION}{{1,2}}+){{1,8}}$"

_ZHIPU_KEY = r"(?<![A-Za-z0-9])[0-9a-f]{32}\.[A-Za-z0-9]{16}(?![A-Za-z0-9])"
_NOTATION = (
    r"[$%@#*&~.-].*"  # a variable, a scope or a flag
    r"|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|[a-z_.-]+\d*@[a-z][a-z\d-]*"  # an address, or user@host
    r"|[a-z][\w.-]*@(?:[v^~]?\d\d?(?:\..*)?|[0-9a-f]{7,})"  # a package's version
    r"|(?i:issue|pr|mr|bug|ticket|build|order|job|run|[a-z]+(?:-[a-z]+)+)[#!]\d+"
    r"|[a-z_]+\*\d+|\d+\*[a-z_\d*]+"  # a product
    r"|(?:pk_|price_|prod_|cus_|req_|sha\d+-|AAAA|0x).*"  # ids and keys that are public
    r"|[\d.+_-]+"  # a number, a date or an address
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


def unannounced_spans(text: str, pause: Pause) -> Iterator[Span]:
    for start, end in _words_with_a_digit(text, pause):
        key = end - start > _NEAR and compiled(_ZHIPU_KEY).search(text, start, end)
        if key:
            yield key.span()
        elif _is_revealed(text, start, end):
            yield _whole(text, start, end)


def _words_with_a_digit(text: str, pause: Pause) -> Iterator[Span]:
    position = 0
    for offset in windows(text, pause):
        # A word that this cuts short is too long anyway.
        limit = offset + WINDOW + 2 * _LONGEST
        for tail in compiled(_FROM_A_DIGIT).finditer(text, max(position, offset), limit):
            if tail.start() >= offset + WINDOW:
                break
            position = tail.end()
            head = text[max(0, tail.start() - _LONGEST) : tail.start()]
            start = tail.start() - (len(head) - len(head.rstrip(_WORD_CHARACTERS)))
            end = tail.start() + len(tail[0].rstrip("."))
            if _SHORTEST <= end - start <= _LONGEST:
                yield start, end


def _is_revealed(text: str, start: int, end: int) -> bool:
    word = text[start:end]
    if compiled(_NOTATION).fullmatch(word):
        return False
    around = f"{text[max(0, start - _NEAR) : start]}\0{text[end : end + _NEAR]}".lower()
    # This holds every other kind of talk, and is cheaper than judging the word.
    if not compiled(f"{_KEYS}|certificate").search(around):
        return False
    if compiled(_IN_A_URL).search(text, max(0, start - _LONGEST), start):
        return False
    if compiled(_ISSUE_OF_A_REPOSITORY).match(text, start):
        return False
    talk = _talk_that_reveals(word)
    return talk is not None and compiled(talk).search(around) is not None


def _talk_that_reveals(word: str) -> str | None:
    """The more ordinary the word, the plainer the talk around it must be."""
    if re.fullmatch("(?i)[0-9a-f]+", word):
        return _GIVEN_AS_KEY if len(word) >= 32 else None
    if _is_random_in_one_case(word):
        return _SECRETS
    if _is_random(word):
        return _KEYS
    word = compiled(_TECHNICAL).sub("", word.removesuffix("!"))
    for shape, talk in ((_WITH_SYMBOL, _LOGINS), (_MADE_UP, _PASSWORDS), (_WITH_NUMBER, _GIVEN_AS_PASSWORD)):
        if compiled(shape).fullmatch(word):
            return talk
    return None


def _is_random_in_one_case(word: str) -> bool:
    return _has_one_case(word) and word.isalnum() and len(word) >= 16 and len(re.findall(r"\d+", word)) >= 3


def _has_one_case(word: str) -> bool:
    return word.islower() or word.isupper()


def _is_random(word: str) -> bool:
    """Letter cases and digits keep taking turns, as they do in no name."""
    shortest = 32 if "." in word else 12
    if _has_one_case(word) or len(word) < shortest or not re.search("[A-Za-z0-9]{9}", word):
        return False
    kinds = [(c.isupper(), c.isdigit()) for c in word if c.isalnum()]
    in_syllables = sum(map(len, re.findall("[A-Z]?[a-z]{2,}", word)))
    return sum(a != b for a, b in pairwise(kinds)) >= len(word) * 0.45 and in_syllables < len(word) * 0.7


def _whole(text: str, start: int, end: int) -> Span:
    before = compiled(_PIECES_BEFORE).search(text, max(0, start - _NEAR), start)
    after = compiled(_PIECES_AFTER).match(text, end)
    return before.start() if before else start, after.end() if after else end
