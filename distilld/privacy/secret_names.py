"""Secrets that are given by name: a name such as `DB_PASSWORD` or 密码, a link such as `=` or "is", and a value."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from distilld.privacy import secret_tables
from distilld.privacy.scanning import Span, compiled
from distilld.privacy.secret_values import (
    could_be_secret,
    is_placeholder,
    is_resource_name,
    is_unlike_a_word,
    passphrase_in,
)

CUES = (
    *("pass", "pwd", "psk", "secret", "token", "credential", "key", "bearer ", "authorization: ", "cookie: "),
    *("密", "口令", "秘钥", "令牌", "授权码"),
)


def _after(*prefixes: str) -> str:
    return "(?:" + "|".join(f"(?<={prefix})" for prefix in prefixes) + ")"


_KEY_KINDS = "api access secret private account auth signing encryption master license app".split()  # noqa: SIM905
_NAME = (
    rf"(?i)(?P<password>pass(?:word|wd|phrase)|{_after('[_.-]', 'db')}pass|pwd|密[码碼]|口令|授权码)"
    r"|psk|secret|(?<!max_)(?<!design )token|credentials?|bearer|authorization|cookie|[密秘][钥鑰]|令牌"
    rf"|{_after(*_KEY_KINDS, *(f'{kind}[ _-]' for kind in _KEY_KINDS))}key(?:_base)?"
)
# A secret of these kinds is a value. Without one, "secret" is as often an object of Kubernetes or a cloud, with a name.
_SECRET_THAT_IS_A_VALUE = r"(?i)jwt|client|app|session|sign|webhook|shared|api|cookie|auth|hmac"
# "Forgot password: …" is followed by a remark.
_HEADING_OF_A_TOPIC = r"(?i)\b(?:wrong|bad|invalid|incorrect|forgot|reset|change) pass\w++$|(?:忘记|重置|修改)密码$"


class Claim(Enum):
    """How plainly a link says that the value is the secret."""

    # Even an ordinary word is a password here.
    ASSIGNED = auto()
    # An ordinary word is one if nothing follows it.
    STATED = auto()
    # The value must look the part.
    ADJACENT = auto()


_MARKUP = r"""[\\"'*`\]]{0,3}+"""
_SPACE = r"[ \t]{0,8}+"
_NEXT_LINE = r"[ \t]{0,8}+\r?\n(?:[ \t]{0,8}+\r?\n)?[ \t]{0,40}+"
_WHOLE_LINE = r"(?:[^\s:]{1,256}+|[a-z ]{1,100}+)[ \t\r]*+(?:\n|$)"
_WHOSE = r"(?: (?:for|of|on|to|in|at)(?: [^\s,;:]{1,40}+){1,5}?)?"
_CHANGED_TO = r"[\u4e00-\u9fff]{0,4}?(?:改|换|设|设置|重置|更新)[成为]了?"

# What can stand between a name and its value. The first that matches counts.
_LINKS = [
    # Kubernetes' `name:` and `value:`, and the same in JSON and XML.
    (Claim.ASSIGNED, r"""(?i)\\?["']?,?\s{1,60}+\\?["']?value\\?["']? ?[:=] ?(?:[|>][+-]?\s{1,60}+)?"""),
    (Claim.ASSIGNED, r"""(?i)\\?["'], ?\\?["']value\\?["']: ?|</(?:key|name)>\s{0,60}+<(?:string|value)>"""),
    # YAML's block scalars.
    (Claim.ASSIGNED, rf"""["']?: [|>][+-]?{_NEXT_LINE}"""),
    # Alone on the next line, perhaps in a code block.
    (
        Claim.STATED,
        rf"{_MARKUP}(?: is| ?[是为])?[:：]\*{{0,2}}{_NEXT_LINE}(?:```\w*+\s++)?(?={_WHOLE_LINE})",
    ),
    (Claim.ASSIGNED, rf"{_MARKUP}{_SPACE}=(?!>){_SPACE}"),
    (Claim.STATED, rf"{_MARKUP}{_SPACE}(?:=>|:=|[:：＝])(?:\*\* )?{_SPACE}"),
    (Claim.STATED, rf"(?i){_WHOSE}(?: ?:| (?:is|was|to|as))(?: now| still| just| set to)?:? "),
    (Claim.STATED, r"'s (?=[a-z]+-[a-z]+-)"),
    (Claim.STATED, rf" ?(?:(?:现在|已经|已|都|就|还)?[是为為]|{_CHANGED_TO})[:：]? ?"),
]
# A space alone links a value only after these.
_SPACED_LINKS = [
    (Claim.ASSIGNED, r"(?:machine \S++|default)\s++login \S++\s++password$"),  # .netrc
    (Claim.STATED, r"--(?:password|token|secret|api-key)$"),
    (Claim.ADJACENT, r"(?i)(?:password|密码|bearer)$"),
]

_QUOTED = (
    r"""\\"([^\n"]{3,256}?)\\"|"((?:\\.|[^\n"\\]){3,256}+)"|'([^\n']{3,256}+)'|`([^\n`]{3,256}+)`"""
    r"|[“‘「]([^\n”’」]{3,256}+)[”’」]"
)
# A bare value runs to the next space, whatever punctuation it holds, unless that plainly starts something else:
# the next setting, the end of the string or element around it, or an escaped line break.
_SOMETHING_ELSE = r"""[,;&][A-Za-z_ ]{2,32}=[^=]|,["'\\]|\\?["'`](?![A-Za-z0-9])|</|\\[nr]"""
_BARE = rf"""[*"'`]{{0,2}}+((?:(?!{_SOMETHING_ELSE})[!-~¡-ɏ]){{3,256}}+)"""
_REST_OF_A_LONG_VALUE = r"[\w+/=.~%-]*+"
# A Chinese input method widens a password's punctuation too. What follows is more of it if it mixes letters and digits.
_AFTER_FULL_WIDTH_PUNCTUATION = (
    r"(?:[，；：！？](?=[A-Za-z]*+\d)(?=\d*+[A-Za-z])[A-Za-z0-9]{2,32}+(?! ?[\u4e00-\u9fff])){1,8}"
)
_TRAILING_PUNCTUATION = ".,:;)}*"
_PHRASE = r"[A-Za-z0-9][\w!@#$%&*'-]{0,24}+(?: [\w!@#$%&*'-]{1,24}+){1,11}(?![\w=:(/]|\.\w)"
_CLAUSE_END = r" ?(?:$|[\r\n,;，。；）]|and\b|for\b)"


@dataclass(frozen=True)
class _Name:
    text: str
    start: int
    end: int
    is_password: bool

    @property
    def before(self) -> str:
        """With the name itself."""
        return self.text[max(0, self.start - 200) : self.end]

    @property
    def spelling(self) -> str:
        return self.text[self.start : self.end]

    @property
    def takes_a_plain_word(self) -> bool:
        is_a_field = self.spelling.lower() == "secret" and self.text.startswith(("=", '"', "'"), self.end)
        return self.is_password or is_a_field

    @property
    def takes_a_phrase(self) -> bool:
        is_spelled_out = self.is_password and self.spelling.lower() not in ("pass", "pwd")
        return is_spelled_out and not compiled(_HEADING_OF_A_TOPIC).search(self.before[-32:])

    @property
    def may_name_a_resource(self) -> bool:
        if not self.spelling.lower().startswith(("secret", "credential")):
            return False
        return not compiled(_SECRET_THAT_IS_A_VALUE).search(self.before[-32:])


def find(text: str, position: int) -> Iterator[Span]:
    match = compiled(_NAME).match(text, position)
    if not match:
        return
    name = _Name(text, position, match.end(), is_password=bool(match["password"]))
    for start, end in secret_tables.cells_named_by(text, name.start, name.end):
        if _is_secret_cell(name, text[start:end]):
            yield start, end
    link = _link(name)
    if link:
        yield from _values(name, *link)


def _link(name: _Name) -> tuple[Claim, int] | None:
    """What the text after the name claims, and where the value starts."""
    for claim, pattern in _LINKS:
        link = compiled(pattern).match(name.text, name.end)
        if link:
            return claim, link.end()
    gap = compiled(r"[ \t]++|(?<=码)").match(name.text, name.end)
    if gap:
        for claim, pattern in _SPACED_LINKS:
            if compiled(pattern).search(name.before):
                return claim, gap.end()
    return None


def _values(name: _Name, claim: Claim, start: int) -> Iterator[Span]:
    quoted = compiled(_QUOTED).match(name.text, start)
    if quoted and quoted.lastindex:
        if _is_secret(name, claim, quoted[quoted.lastindex], stands_alone=True):
            yield quoted.span(quoted.lastindex)
        return
    if name.takes_a_phrase and claim is not Claim.ADJACENT:
        yield from _passphrase(name, start)
    yield from _bare_value(name, claim, start)


def _bare_value(name: _Name, claim: Claim, start: int) -> Iterator[Span]:
    bare = compiled(_BARE).match(name.text, start)
    if not bare:
        return
    value = bare[1].rstrip(_TRAILING_PUNCTUATION)
    stands_alone = value != bare[1] or compiled(_CLAUSE_END).match(name.text, bare.end()) is not None
    if _is_secret(name, claim, value, stands_alone) or _is_set_in_the_environment(name, start, value):
        end = _end_of_value(name.text, bare.start(1) + len(value))
        yield bare.start(1), end
        more = compiled(_AFTER_FULL_WIDTH_PUNCTUATION).match(name.text, end)
        if more:
            yield bare.start(1), more.end()


def _passphrase(name: _Name, start: int) -> Iterator[Span]:
    phrase = compiled(_PHRASE).match(name.text, start)
    if not phrase:
        return
    in_a_sentence = not compiled("[:：=是为]").search(name.text, name.end, start)
    words = passphrase_in(phrase[0].split(), in_a_sentence=in_a_sentence)
    if words:
        yield start, start + len(" ".join(words))


def _is_secret(name: _Name, claim: Claim, value: str, stands_alone: bool) -> bool:
    if not could_be_secret(value):
        return False
    if claim is not Claim.ASSIGNED and _is_a_name_or_a_count(name, value):
        return False
    if is_unlike_a_word(value):
        return True
    return name.takes_a_plain_word and _makes_a_word_secret(claim, value, stands_alone)


def _is_a_name_or_a_count(name: _Name, value: str) -> bool:
    """As in `secret: postgres-creds-2026` and `token: 128000`."""
    if name.spelling.lower() == "token":
        return value.isdigit() and len(value) < 8
    return is_resource_name(value) and name.may_name_a_resource


def _makes_a_word_secret(claim: Claim, word: str, stands_alone: bool) -> bool:
    if claim is Claim.STATED:
        return stands_alone and not word.endswith(("ed", "ing"))
    return claim is Claim.ASSIGNED


def _is_set_in_the_environment(name: _Name, start: int, value: str) -> bool:
    """`DB_PASSWORD=Xk(3v` is no call, however much it looks like one."""
    is_variable = name.is_password and name.spelling.startswith("PASS") and name.text[name.end : start] == "="
    is_mixed = all(compiled(kind).search(value) for kind in ("[A-Za-z]", r"\d", r"[^\w./-]"))
    return is_variable and is_mixed and not is_placeholder(value)


def _end_of_value(text: str, end: int) -> int:
    """Only the start of a long value is judged."""
    rest = compiled(_REST_OF_A_LONG_VALUE).match(text, end)
    return end + len(rest[0].rstrip(".")) if rest else end


def _is_secret_cell(name: _Name, value: str) -> bool:
    # A cell in Chinese describes the field.
    if not value.isascii():
        return False
    if " " not in value:
        return _is_secret(name, Claim.STATED, value, stands_alone=True)
    words = value.split()
    return name.takes_a_phrase and compiled(_PHRASE).fullmatch(value) is not None and passphrase_in(words) == words
