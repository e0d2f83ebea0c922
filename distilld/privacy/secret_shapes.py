"""What secrets look like.

Every pattern starts at a literal or at the edge of a word and repeats possessively or within a bound, so matching
takes linear time. The edge is spelled out because `\\b` does not match between a key and Chinese text.
"""

import re
from collections.abc import Iterator
from functools import cache

_EDGE = r"(?<![A-Za-z0-9])"
_KEY_EDGE = r"(?<![A-Za-z0-9_-])"
_NAMES = (
    r"(?:pass(?:word|wd|phrase)|(?:(?<=[_.-])|(?<=db))pass|psk|pwd|secret|(?<!max_)(?<!design )token|credentials?"
    r"|(?:api|access|secret|private|account|auth|signing|encryption|master|license|app)[ _-]?key(?:_base)?)"
)
_CHINESE_NAMES = r"(?:密码|密碼|口令|密钥|秘钥|密鑰|令牌|授权码)"
_VALUE = (
    r"(?:\*\* )?"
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
    (("hvs.", "hvb."), _KEY_EDGE + r"hv[sb]\.[\w-]{24,}+"),
    # Zhipu, DingTalk and Telegram.
    (("",), _EDGE + r"(?:[0-9a-f]{32}\.[A-Za-z0-9]{16}(?![A-Za-z0-9])|SEC[0-9a-f]{64})"),
    ((":aa",), r"(?<!\d)\d{8,12}+:AA[\w-]{30,}+"),
    # A webhook's address is its key.
    (("hooks.slack.com",), r"hooks\.slack\.com/services/(?P<secret>[\w/]{20,}+)"),
    (("hook",), r"(?:/api/webhooks/\d{1,24}+|/bot/v2/hook|\.com/webhookb2)/(?P<secret>[\w@/-]{24,}+)"),
    (
        ("key=", "sig=", "signature=", "sign="),
        r"(?i)[?&](?:key|sig|sign|(?:x-[a-z]{1,8}-)?signature)=(?=[a-z%_-]{0,64}\d)(?P<secret>[\w%+/=-]{24,}+)",
    ),
    # A session's cookie.
    (
        ("sess", "sid="),
        r"(?i)(?:sess(?:ion|id|data)|session_?id|(?<![a-z])sid)=(?=[a-z%_.-]{0,64}\d)"
        r"(?![0-9a-f]{8}-|session-)(?P<secret>[\w%.+/=-]{20,}+)",
    ),
    (("://",), r"://[^\s/:@]{0,128}+:(?![$<{*\[])(?P<secret>[^\s/]{1,256})@"),
    (("://",), r"://(?P<secret>[A-Za-z0-9_]{24,}+)@"),
    (
        ("authorization",),
        r"""(?i)authorization\\?["']?[:=] {0,4}\\?["']?(?:basic|bearer|token) (?P<secret>[\w.~+/=-]{8,}+)""",
    ),
    (("curl ",), r"""curl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,64}+:(?![$<{])(?P<secret>[^\s"']{3,}+)"""),
    (("mysql",), r"""mysql(?:dump|admin)? [^\n]{0,200}?(?<= )-p["']?(?![$<{])(?P<secret>[^\s"']{3,}+)"""),
    (
        ("redis-cli", " login ", "mongo"),
        r"""(?:redis-cli[^\n]{0,200}? -a|(?:docker|podman|registry) login[^\n]{0,200}? -p"""
        r"""|mongo(?:sh|dump)? [^\n]{0,200}?-p) ["']?(?![$<{-])(?P<secret>[^\s"']{3,}+)""",
    ),
    (("identified ",), r"""(?i)identified (?:with \w{1,40}+ )?by ["'](?![$<{])(?P<secret>[^\n"']{1,256}+)"""),
    (("@tcp(",), r":(?![$<{%])(?P<secret>[^\s:]{3,64}?)@tcp\("),
    (("</",), r"(?i)<(?:password|secret|token|api-?key)>(?![$<{])(?P<secret>[^\s<]{3,256}+)</"),
    (
        ("token ", "secret ", "key ", "钥", "令牌"),
        r"(?i)(?:token|secret|(?:api|access|app) ?key|[密秘]钥|令牌) ?[\"'`]?(?P<secret>[0-9a-f]{32,}+)",
    ),
    (("pin",), r"(?<![A-Za-z])PIN ?码? ?(?:is|[是为:：=]) ?(?P<secret>\d{4,8})(?!\d)"),
    # Any name for a key will do if the value is long and random.
    (
        ("key",),
        r"(?:[A-Z]_KEY[\"']?|[^\x00-\x7f] ?(?i:key)) ?[=:：是] ?[\"'`]?"
        r"(?=[A-Za-z]{0,64}\d)(?P<secret>[A-Za-z0-9+/]{24,}+)",
    ),
]
# These name a secret; whether one follows depends on the value.
_LIKELY = [
    (
        ("pass", "psk", "pwd", "secret", "token", "key", "credential"),
        rf"""(?i){_NAMES}[\\"'*`\]]{{0,3}}+ {{0,8}}+(?P<sign>=>|:=|[=:：]) {{0,8}}+{_VALUE}""",
    ),
    (
        ("pass", "pwd", "secret", "token", "key"),
        rf"(?i){_NAMES}(?: (?:for|of|on|to|in|at)(?: [^\s,;:]{{1,40}}+){{1,5}}?)?(?:(?= ?:)"
        rf"|'s(?= [a-z]+-[a-z]+-)| (?:is|was|to|as))"
        rf"(?: now| still| just| set to)?:? {_VALUE}",
    ),
    (
        ("pass", "pwd", "secret", "token", "key", "密", "口令", "钥", "令牌", "授权码"),
        rf"(?i)(?:{_CHINESE_NAMES}|{_NAMES}) ?(?:(?:现在|已经|已|都|就|还)?[是为為]|[\u4e00-\u9fff]{{0,4}}?(?:改"
        rf"|换|设|设置|重置|更新)[成为]了?)[:：]? ?{_VALUE}",
    ),
    (("密", "口令", "钥", "令牌", "授权码"), rf"{_CHINESE_NAMES}[*`]{{0,2}} ?(?P<sign>[:：=]) ?{_VALUE}"),
    (
        ("pass", "--token", "--secret", "--api", "masterauth"),
        rf"(?:--(?:password|token|secret|api-key)|sshpass -p|-(?:store|key)pass|requirepass"
        rf"|masterauth)(?P<sign> ){_VALUE}",
    ),
    (("password", "密码", "bearer "), rf"(?i)(?P<loose>password |密码 ?|bearer ){_VALUE}"),
    (("authorization", "cookie"), rf"(?i)(?:authorization|cookie): {_VALUE}"),
]
_NOT_A_VALUE = re.compile(
    r"[$<{%(\[*~/=-].*|\.{1,2}/.*|\.\w+|(?:[a-z]+://).*"  # a placeholder, a path or a URL
    r"|[A-Z]+(?:_[A-Z0-9]+)+|[A-Za-z_]+(?:\.[A-Za-z_]+)+(?:(?<=_[vV])\d)?"  # a variable
    r"|[A-Za-z_][\w.]*[(\[].*"  # a call
    r"|[a-z_-]+(?:/[\w.-]+)*/(?:[A-Za-z_-]+|[\w.-]+\.[a-z]+)|id_(?:rsa|ed25519|ecdsa)"  # a file
    r"|\d{1,4}(?:[.-]\d+)*(?i:ms|[smhdkx]|[kmg]i?b|mins?|days?|bits?|chars?|bytes)?"  # an amount
    r"|[\^~>]=?\d.*"  # a version range
    r"|[a-z][a-z.-]+:\d{2,5}|[a-z]{2}-[a-z]+-\d|[a-z-]+-v\d"  # a host, a region or a resource
    r"|(?i:(?:sha|aes|rsa|[hre]s|utf|base|md|pbkdf|argon|oauth|ed|u?int)-?\d+[a-z-]*|1password)"
)
_ORDINARY = frozenset(
    """a an the not no now none null nil true false yes str string bytes int bool text optional required empty blank
    wrong correct right invalid valid expired missing stored kept saved set unset reset read loaded hashed encrypted
    salted sent passed used never always only also too very still being been changed rotated generated managed
    provided incorrect weak strong long short same different secret password token masked hidden visible needed
    checked shown logged injected fetched bcrypt scrypt vault keychain env just what where that this your their our
    fine good bad okay there here from inside under either both case mandatory unknown unchanged secure insecure
    login log access connect use see ask get make avoid sign unlock authenticate plain plaintext case-sensitive
    case-insensitive read-only auto-generated""".split()  # noqa: SIM905
)
_CLAUSE_END = re.compile(r" ?(?:$|[\n,;，。；）]|and\b|for\b)")


def secret_spans(text: str) -> Iterator[tuple[int, int]]:
    lowered = text.lower()
    for hints, pattern in _CERTAIN:
        if any(hint in lowered for hint in hints):
            for match in compiled(pattern).finditer(text):
                yield match.span(match.lastgroup or 0)
    for hints, pattern in _LIKELY:
        if any(hint in lowered for hint in hints):
            yield from filter(None, map(_named_secret, compiled(pattern).finditer(text)))


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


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
    if not re.match(r"(?i)-*(?:ssh)?pass|pwd|secret[=\"']|密[码碼]|口令|授权码", match[0]):
        return None
    assigned = match.groupdict().get("sign") == "="
    ends = match["quoted"] or match[group] != value or _CLAUSE_END.match(match.string, match.end())
    return span if assigned or (ends and not value.endswith(("ed", "ing"))) else None
