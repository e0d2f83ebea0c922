"""Whether what follows the name of a secret is that secret, or only says something about it."""

import re
from itertools import takewhile

from distilld.privacy.scanning import compiled

# What is said of a password or a token in the place where one might stand.
_ORDINARY = frozenset(
    """a an the not no now none null nil true false yes str string bytes int bool text optional required empty
    blank wrong correct right invalid valid expired missing stored kept saved set unset reset read loaded hashed
    encrypted salted sent passed used never always only also too very still being been changed rotated generated
    managed provided incorrect weak strong long short same different secret password token masked hidden visible
    needed checked shown logged injected fetched bcrypt scrypt vault keychain env just what where that this your
    their our fine good bad okay there here from inside under either both case mandatory unknown unchanged
    secure insecure login log access connect use see ask get make avoid sign unlock authenticate plain plaintext
    case-sensitive case-insensitive read-only auto-generated and for with option flag varchar char undefined
    pass pwd n/a tbd todo default description username user email boolean number any await return new
    """.split()  # noqa: SIM905
)
# These can be part of a passphrase, or of anything else.
_NEUTRAL = frozenset(["a", "an", "the", "and", "our", "correct", "good", "bad", "long", "short", "very", "secret"])
# A remark has some of these, and a passphrase hardly any.
_OF_A_REMARK = (_ORDINARY - _NEUTRAL) | frozenset(
    """is are was be must should can cannot will may do does it its if when as at in on of to by or via per than
    then but so we you they all each every some more most least minimum maximum min max characters chars letters
    digits length hash field column input box form page link button check enter type click leave keep store send
    change rotate rotates expires expire update run add remove fix need needs uses using contact admin team
    manager policy rules file variable environment config settings account database server value name key days
    months later again old current first last two one above below whatever something please after before during
    while since because without about into over until times broken these those
    """.split()  # noqa: SIM905
)

_PLACEHOLDER = (
    r"\$[{(].*|\$(?:env:\w+|[A-Z_][A-Z_\d]*|[a-z_]+|\d)(?:[^\w!#].*)?"  # a shell's variable
    r"|[<{].*[>}].*|[<{][\w{ .-]*|%\w+%|%(?:\(\w+\))?[sv].*"  # a template's
    r"|\[[A-Za-z _-]+\].*|[*x.…]+|(?i:your[_-]\w+)"  # left out
)
_NOT_A_VALUE = "|".join(
    [
        r"[$<{%(\[*~/=|>-].*|\.{1,2}/.*|\.\w+|[a-z]+://.*|[A-Z]:\\.*",  # syntax, a path or a URL
        r"[A-Z]+(?:_[A-Z0-9]+)+|[A-Za-z_]+(?:\??\.[A-Za-z_]+)+(?:(?<=_[vV])\d)?",  # a variable
        r"[A-Za-z_][\w.:]*[(\[<].*",  # a call, or a type
        r"[a-z_-]+(?:/[\w.-]+)*/(?:[A-Za-z_-]+|[\w.-]+\.[a-z]+)|id_(?:rsa|ed25519|ecdsa)",  # a file
        r"\d{1,4}(?:[.,-]\d+)*(?i:ms|[smhdkx]|[kmg]i?b|mins?|days?|bits?|chars?|bytes)?|\d+-[a-z]+",  # an amount
        r"[\^~>]=?\d.*|v?\d{1,3}(?:\.\d{1,3}){1,2}(?:[.+-]?(?i:x|a|b|alpha|beta|rc|dev|pre|next|post|canary)[.\d]*)?",
        r"[a-z][a-z.-]+:\d{2,5}|[a-z]{2}-[a-z]+-\d|[a-z-]+-v\d",  # a host, a region or a resource
        r"(?i:(?:sha|aes|rsa|[hre]s|utf|base|md|pbkdf|argon|oauth|ed|u?int)-?\d+[a-z-]*|1password)",  # an algorithm
    ]
)
_SYMBOL = "[!@#%^&*+]"
_KINDS = ("[a-z]", "[A-Z]", r"\d", _SYMBOL)


def is_placeholder(value: str) -> bool:
    return value.lower() in _ORDINARY or compiled(_PLACEHOLDER).fullmatch(value[:256]) is not None


def could_be_secret(value: str) -> bool:
    """It is no placeholder, code, path, amount or version."""
    if len(value) < 3 or is_placeholder(value):
        return False
    if all(compiled(kind).search(value) for kind in _KINDS):
        return True
    return not compiled(_NOT_A_VALUE).fullmatch(value[:256])


def is_unlike_a_word(value: str) -> bool:
    if len(value) >= 6 and compiled(rf"\d|{_SYMBOL}.").search(value):
        return True
    return len(value) >= 16 and len(re.findall("[a-z][A-Z]", value[:256])) >= 4


def is_common_word(word: str) -> bool:
    return word.lower() in _OF_A_REMARK or word.lower() in _NEUTRAL


def passphrase_in(words: list[str], *, in_a_sentence: bool = False) -> list[str]:
    """The unrelated words that these start with. There are none in a remark such as "at least twelve characters"."""
    first = words[0].lower()
    is_a_verb = first.endswith(("ed", "ing", "ly")) and len(first) > 5 and len(words) < 4
    if is_a_verb or first in _OF_A_REMARK or compiled(_NOT_A_VALUE).fullmatch(words[0]):
        return []
    remark_words = sum(word.lower() in _OF_A_REMARK for word in words)
    if not in_a_sentence and _own_words(words) >= 2 and remark_words * 4 < len(words):
        return words
    # Where a sentence goes on, a few words are mostly its own: "the password to decrypt files".
    leading = list(takewhile(lambda word: word.lower() not in _OF_A_REMARK, words))
    return leading if _own_words(leading) >= 3 else []


def _own_words(words: list[str]) -> int:
    return sum(not is_common_word(word) for word in words)


def is_resource_name(value: str) -> bool:
    """Such as `postgres-creds-2026`: lower-case words, with at most a version or a number among them."""
    return compiled(r"[a-z]+(?:[./-](?:[a-z]+\d?|\d{1,4}))+").fullmatch(value) is not None
