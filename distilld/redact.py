"""Masking secrets and `<private>` text.

Every pattern starts at a literal or at the edge of a word and repeats possessively or within a bound, so matching
takes linear time. The edge is spelled out because `\\b` does not match between a key and Chinese text.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

MASK = "[REDACTED]"
MAX_ECHOES = 64

_EDGE = r"(?<![A-Za-z0-9])"
_KEY_EDGE = r"(?<![A-Za-z0-9_-])"
_NAMES = (
    r"(?:pass(?:word|wd|phrase)|(?<=[_.-])pass|pwd|secret|token|credentials?"
    r"|(?:api|access|secret|private|account|auth|signing|encryption|master|license|app)[ _-]?key(?:_base)?)"
)
_CHINESE_NAMES = r"(?:密码|密碼|口令|密钥|秘钥|密鑰|令牌)"
_VALUE = (
    r"""(?:\\?["'`“‘「](?P<quoted>[^\n"'`”’」\\]{3,256}+)(?:\\?["'`”’」])"""
    r"""|[*"'`]{0,2}+(?P<bare>[!#-&(-+\--_a-~]{3,}+))"""
)

# (words of which one must occur, pattern). Whatever these match is a secret.
_CERTAIN = [
    (("private key",), r"(?s)-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:.*?-----END [A-Z ]{0,50}-----|.*)"),
    (("sk-",), _EDGE + r"sk-(?:(?:proj|ant|or|svcacct|admin)-[\w-]{20,}+|(?:[a-z]{1,8}-)?[A-Za-z0-9_]{20,}+[\w-]*+)"),
    (("k_live_", "k_test_", "whsec_"), _EDGE + r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}+"),
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), _EDGE + r"(?:gh[pousr]|github_pat)_\w{20,}+"),
    (("hf_", "gsk_", "npm_", "xai-", "dop_v1_"), _EDGE + r"(?:hf_|gsk_|npm_|xai-|dop_v1_)[A-Za-z0-9]{30,}+"),
    (
        ("glpat-", "nvapi-", "pypi-age", "gocspx-", "ya29."),
        _EDGE + r"(?:glpat-|nvapi-|pypi-AgE|GOCSPX-|ya29\.)[\w-]{20,}+",
    ),
    (("xox", "xapp-"), _EDGE + r"(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}+"),
    (("akia", "asia", "ltai", "akid"), _EDGE + r"(?:A[KS]IA[A-Z0-9]{16}|(?:LTAI|AKID)[A-Za-z0-9]{12,}+)"),
    (("aiza",), _EDGE + r"AIza[\w-]{30,}+"),
    (("sg.",), _KEY_EDGE + r"SG\.[\w-]{16,}+\.[\w-]{16,}+"),
    (("eyj",), _KEY_EDGE + r"eyJ[\w-]{8,}+\.[\w-]{2,}+\.[\w-]*+"),
    (("hooks.slack.com",), r"hooks\.slack\.com/services/(?P<secret>[\w/]{20,}+)"),
    (("://",), r"://[^\s/:@]{0,128}+:(?![$<{*\[])(?P<secret>[^\s/]{1,256})@"),
    (("://",), r"://(?P<secret>[A-Za-z0-9_]{24,}+)@"),
    (
        ("authorization",),
        r"""(?i)authorization\\?["']?[:=] {0,4}\\?["']?(?:basic|bearer|token) (?P<secret>[\w.~+/=-]{8,}+)""",
    ),
    (("curl ",), r"""curl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,64}+:(?![$<{])(?P<secret>[^\s"']{3,}+)"""),
    (("mysql",), r"""mysql(?:dump|admin)? [^\n]{0,200}?(?<= )-p["']?(?![$<{])(?P<secret>[^\s"']{3,}+)"""),
]
# These name a secret; whether one follows depends on the value.
_LIKELY = [
    (
        ("pass", "pwd", "secret", "token", "key", "credential"),
        rf"""(?i){_NAMES}[\\"'*`\]]{{0,3}}+ {{0,8}}+(?P<sign>=>|:=|[=:：]) {{0,8}}+{_VALUE}""",
    ),
    (
        ("pass", "pwd", "secret", "token", "key"),
        rf"(?i){_NAMES}(?: (?:for|of|on|to|in|at)(?: [^\s,;]{{1,40}}+){{1,5}}?)? (?:is|was|to|as)"
        rf"(?: now| still| just| set to)?:? {_VALUE}",
    ),
    (
        ("pass", "pwd", "secret", "token", "key", "密", "口令", "钥", "令牌"),
        rf"(?i)(?:{_CHINESE_NAMES}|{_NAMES}) ?(?:现在|已经|已|都|就|还)?(?:[是为為]|(?:改"
        rf"|换|设|设置|重置|更新)[成为]了?)[:：]? ?{_VALUE}",
    ),
    (("密", "口令", "钥", "令牌"), rf"{_CHINESE_NAMES} ?(?P<sign>[:：=]) ?{_VALUE}"),
    (
        ("--pass", "--token", "--secret", "--api", "sshpass"),
        rf"(?:--(?:password|token|secret|api-key)|sshpass -p)(?P<sign> ){_VALUE}",
    ),
    (("password", "密码", "bearer "), rf"(?i)(?P<loose>password |密码 ?|bearer ){_VALUE}"),
    (("authorization", "cookie"), rf"(?i)(?:authorization|cookie): {_VALUE}"),
]
_NOT_A_VALUE = re.compile(
    r"[$<{%(\[*~/=-].*|\.{1,2}/.*|\.\w+|(?:[a-z]+://).*"  # a placeholder, a path or an address
    r"|[A-Z]+(?:_[A-Z0-9]+)+|[A-Za-z_]+(?:\.[A-Za-z_]\w*)+|[A-Za-z_][\w.]*[(\[].*"  # a variable or a call
    r"|[a-z_-]+(?:/[\w.-]+)+|\d{1,4}(?:[.-]\d+)*[A-Za-z]{0,7}|[\^~>]=?\d.*"  # a file, an amount or a version
    r"|(?i:(?:sha|aes|rsa|[hre]s|utf|base|md|pbkdf|argon|oauth|ed|u?int)-?\d+[a-z-]*|1password)"
)
_ORDINARY = frozenset(
    """a an the not no now none null nil true false yes str string bytes int bool text optional required empty blank
    wrong correct right invalid valid expired missing stored kept saved set unset reset read loaded hashed encrypted
    salted sent passed used never always only also too very still being been changed rotated generated managed
    provided incorrect weak strong long short same different secret password token masked hidden visible needed
    checked shown logged injected fetched bcrypt scrypt vault keychain env just what where that this your their our
    fine good bad okay there here from inside under either both case mandatory unknown unchanged secure insecure
    login log access connect use see ask get make avoid sign unlock authenticate plain plaintext""".split()  # noqa: SIM905
)
_PRIVATE_TAG = re.compile(r"<(/?)private\s{0,4}>", re.IGNORECASE)
_CLAUSE_END = re.compile(r" ?(?:$|[\n,;，。；）]|and\b|for\b)")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


def _private_spans(text: str) -> Iterator[tuple[int, int]]:
    """Tags may nest, and one that is never closed hides the rest."""
    depth = start = 0
    for tag in _PRIVATE_TAG.finditer(text):
        if not tag[1]:
            start = start if depth else tag.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, tag.end()
    if depth:
        yield start, len(text)


def _named_secret(match: re.Match[str]) -> tuple[int, int] | None:
    group = "quoted" if match["quoted"] else "bare"
    value = match[group] if match["quoted"] else match[group].rstrip(".:;)*")
    if len(value) < 3 or value.lower() in _ORDINARY:
        return None
    span = match.start(group), match.start(group) + len(value)
    kinds = sum(bool(re.search(kind, value)) for kind in ("[a-z]", "[A-Z]", r"\d", r"[!@#%^&*+]"))
    if kinds < 4 and _NOT_A_VALUE.fullmatch(value[:256]):
        return None
    if len(value) >= 6 and re.search(r"\d|[!@#%^&*+].", value) and not re.fullmatch(r"\d+-[a-z]+", value):
        return span
    if match.groupdict().get("loose"):
        return None
    if len(value) >= 16 and len(re.findall("[a-z][A-Z]", value)) >= 4:
        return span
    # A plain word counts only as a password, and only where it stands alone.
    if not re.match(r"(?i)-*(?:ssh)?pass|pwd|secret[=\"']|密[码碼]|口令", match[0]):
        return None
    assigned = match.groupdict().get("sign") == "="
    ends = match["quoted"] or match[group] != value or _CLAUSE_END.match(match.string, match.end())
    return span if assigned or (ends and not value.endswith(("ed", "ing"))) else None


class Redactor:
    def __init__(self, known_keys: Callable[[], Iterable[str]] = tuple) -> None:
        self._known_keys = known_keys

    def has_secret(self, text: str) -> bool:
        return any(self._spans(text))

    def mask(self, text: str) -> str:
        return _replace(text, self._spans(text))

    def mask_known(self, text: str) -> str:
        """For text that was masked earlier, perhaps before the user configured one of their keys."""
        return _replace(text, self._known_spans(text))

    def mask_together(self, texts: Sequence[str]) -> list[str]:
        """Mask parts of one conversation: a secret recognised in one is also hidden where another repeats it."""
        spans = [list(self._spans(text)) for text in texts]
        found = (text[start:end] for text, own in zip(texts, spans, strict=True) for start, end in own)
        values = dict.fromkeys(_PRIVATE_TAG.sub("", value).strip() for value in found)
        echoes = [v for v in values if len(v) >= 4 and not _is_word(v)][:MAX_ECHOES]
        return [_replace(text, [*own, *_occurrences(text, echoes)]) for text, own in zip(texts, spans, strict=True)]

    def _known_spans(self, text: str) -> Iterator[tuple[int, int]]:
        return _occurrences(text, (key for key in self._known_keys() if len(key) >= 8 and not _is_word(key)))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        yield from _private_spans(text)
        yield from self._known_spans(text)
        lowered = text.lower()
        for hints, pattern in _CERTAIN:
            if any(hint in lowered for hint in hints):
                for match in _compiled(pattern).finditer(text):
                    yield match.span(match.lastgroup or 0)
        for hints, pattern in _LIKELY:
            if any(hint in lowered for hint in hints):
                yield from filter(None, map(_named_secret, _compiled(pattern).finditer(text)))


def _is_word(value: str) -> bool:
    """A password such as `postgres` or `admin`, masked by value, would wipe out that word everywhere."""
    return len(value) <= 8 and value.isascii() and value.isalpha() and value.islower()


def _occurrences(text: str, values: Iterable[str]) -> Iterator[tuple[int, int]]:
    for value in values:
        start = text.find(value)
        while start >= 0:
            yield start, start + len(value)
            start = text.find(value, start + len(value))


def _replace(text: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces, position = [], 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join(pieces) + text[position:]
