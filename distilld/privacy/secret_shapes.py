"""Secrets that are known by their own shape, or by their place in a URL or a command.

Every pattern repeats possessively or within a bound, so a near miss costs little.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from distilld.privacy.scanning import Span, compiled
from distilld.privacy.secret_values import is_placeholder


@dataclass(frozen=True, eq=False)
class Shape:
    """The pattern is matched where one of the cues starts. Its last group, or else all of it, is the secret."""

    what: str
    cues: tuple[str, ...]
    pattern: str
    # For a secret that comes before its cue: how far back it may start.
    reach_back: int = 0

    def find(self, text: str, position: int) -> Iterator[Span]:
        if self.reach_back:
            match = compiled(self.pattern).search(text, max(0, position - self.reach_back), position + 200)
        else:
            match = compiled(self.pattern).match(text, position)
        if match and not is_placeholder(match[match.lastindex or 0]):
            yield match.span(match.lastindex or 0)


def _prefixed(what: str, prefixes: str, rest: str) -> Shape:
    choices = "|".join(prefix.replace(".", r"\.") for prefix in prefixes.split())
    return Shape(what, tuple(prefixes.lower().split()), rf"(?<![A-Za-z0-9])(?:{choices}){rest}")


_KEYS = [
    _prefixed("OpenAI, Anthropic, OpenRouter", "sk-", r"(?:proj|ant|or|svcacct|admin)-[\w-]{20,}+"),
    _prefixed("DeepSeek, and most other model providers", "sk-", r"(?:[a-z]{1,8}-)?\w{20,}+[\w-]*+"),
    _prefixed("Stripe", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", "[A-Za-z0-9]{16,}+"),
    _prefixed("GitHub", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", r"\w{20,}+"),
    _prefixed("Hugging Face, Groq, npm, xAI, DigitalOcean", "hf_ gsk_ npm_ xai- dop_v1_", "[A-Za-z0-9]{30,}+"),
    _prefixed("GitLab, NVIDIA, PyPI, Google OAuth", "glpat- nvapi- pypi-AgE GOCSPX- ya29.", r"[\w-]{20,}+"),
    _prefixed("Slack", "xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xapp-", "[A-Za-z0-9-]{10,}+"),
    _prefixed("AWS", "AKIA ASIA", "[A-Z0-9]{16}"),
    _prefixed("Alibaba Cloud, Tencent Cloud", "LTAI AKID", "[A-Za-z0-9]{12,}+"),
    _prefixed("Google", "AIza", r"[\w-]{30,}+"),
    _prefixed("DingTalk", "SEC", "[0-9a-f]{64}"),
    # These three can fail after a long run, so they may not start again inside it.
    Shape("SendGrid", ("sg.",), r"(?<![\w-])SG\.[\w-]{16,}+\.[\w-]{16,}+"),
    Shape("JSON Web Token", ("eyj",), r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{2,}+\.[\w-]*+"),
    Shape("Vault", ("hvs.", "hvb."), r"(?<![\w-])hv[sb]\.[\w-]{24,}+"),
    Shape("Telegram", (":aa",), r"(?<!\d)\d{8,12}+:AA[\w-]{30,}+", reach_back=12),
    Shape(
        "A private key, to the end of the text if it is cut off",
        ("-----begin ",),
        r"(?s)-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:[^-]++|-)*?-----END [A-Z ]{0,50}-----|.*)",
    ),
]

# A user may be an e-mail address. A password may hold any punctuation, so it runs to the last @.
_USER = r"""[^\s/:"'\[\]]{0,128}+"""
_UP_TO_THE_HOST = r"""([^\s"`\u2e80-\uffff]{1,256})@(?!sha256:)"""
_DATABASES = ("postgres", "mysql", "mariadb", "mongodb", "redis", "amqp", "mssql", "clickhouse")

_IN_URLS = [
    Shape(
        "user:password@, but not host:port/@", ("://",), rf"://{_USER}:(?!(?:\d{{1,5}}|port)?[/?#\\]){_UP_TO_THE_HOST}"
    ),
    Shape("A database, whose path holds no @", _DATABASES, rf"[a-z]{{5,10}}[\w+]{{0,12}}://{_USER}:{_UP_TO_THE_HOST}"),
    Shape("A token in the user's place", ("://",), r"://(\w{24,}+)@"),
    Shape("Go's MySQL driver", ("@tcp(",), r":([^\s:]{3,64}?)@tcp\(", reach_back=65),
    Shape("Slack's webhook", ("hooks.slack",), r"hooks\.slack\.com/services/([\w/]{20,}+)"),
    Shape(
        "Discord's, Feishu's and Teams' webhooks",
        ("/api/webhooks/", "/bot/v2/hook/", "/webhookb2/"),
        r"(?:/api/webhooks/\d{1,24}+|/bot/v2/hook|/webhookb2)/([\w@/-]{24,}+)",
    ),
    Shape(
        "A key or a signature in the query",
        ("?key=", "&key=", "?sig", "&sig", "?x-", "&x-"),
        r"(?i)[?&](?:key|sig|sign|(?:x-[a-z]{1,8}-)?signature)=(?=[a-z%_-]{0,64}\d)([\w%+/=-]{16,}+)",
    ),
]

_IN_DATA = [
    Shape(
        "A session's cookie",
        ("sess", "sid="),
        r"(?i)(?:sess(?:ion|id|data)|session_?id|(?<![a-z])sid)="
        r"(?=[a-z%_.-]{0,64}\d)(?![0-9a-f]{8}-|session-)([\w%.+/=-]{20,}+)",
    ),
    Shape(
        "An Authorization header",
        ("authorization",),
        r"""(?i)authorization\\?["']?[:=] {0,4}\\?["']?(?:basic|bearer|token) ([\w.~+/=-]{8,}+)""",
    ),
    Shape(
        "An XML element",
        ("<password>", "<secret>", "<token>", "<apikey>", "<api-key>"),
        r"<[A-Za-z-]++>\s{0,40}+([^\n<]{3,256}+)\s{0,40}+</",
    ),
    Shape(
        "A hexadecimal key, right after its name",
        ("token", "secret", "key", "钥", "令牌"),
        r"""(?i)(?:token|secret|(?:(?<=api)|(?<=app)|(?<=access)|(?<=api )|(?<=app )|(?<=access ))key|钥|令牌)"""
        r""" ?["'`]?([0-9a-f]{32,}+)""",
    ),
    Shape(
        "Any name for a key, if the value is long and random",
        ("key",),
        r"""(?:(?<=[A-Z]_)KEY["']?|(?:(?<=[^\x00-\x7f])|(?<=[^\x00-\x7f] ))(?i:key)) ?[=:：是] ?["'`]?"""
        r"(?=[A-Za-z]{0,64}\d)([A-Za-z0-9+/]{24,}+)",
    ),
    Shape("A PIN", ("pin",), r"(?<![A-Za-z])PIN ?码? ?(?:is|[是为:：=]) ?(\d{4,8})(?!\d)"),
    Shape(
        "A wallet's recovery phrase",
        ("mnemonic", "seed phrase", "recovery phrase", "助记词"),
        r"""(?i:mnemonic|\w++ phrase|助记词)["']? ?(?:is:?|[:=：是为])\s{0,4}["']?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})""",
    ),
    Shape(
        "A line of .pgpass",
        (":5432:",),
        r"(?m):5432:[\w*-]{1,64}+:[\w*.@-]{1,64}+:([!-~]{3,128}+)",
    ),
]

# One argument of a command: in either quotes, or up to a space.
_ARGUMENT = r"""(?:\\?"([^\n"]{1,256}?)\\?"|'([^\n']{1,256}+)'|(?!-)([!#-&(-_a-~]{3,256}+))"""
# The arguments before it, within one command.
_OTHERS = r"[^\n|;&]{0,200}?"
_WORD = r"[!-~]{1,200}+"
_END_ON_WINDOWS = r"(?= /| ?[^\x00-\x7f]|\s*+$|[\r\n`])"
_READS_A_PASSWORD = rf"(?:sudo(?: -\w++)*? (?:-[a-z]*+S|--stdin)|su\b|{_OTHERS}(?:passwd --stdin|--password-stdin))"

_IN_COMMANDS = [
    Shape("curl -u", ("curl",), r"""curl(?:\.exe)? [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,64}+:([^\s"']{3,}+)"""),
    Shape("mysql -p", ("mysql", "mariadb"), rf"(?:mysql|mariadb)(?:dump|admin)? {_OTHERS}(?<= )-p{_ARGUMENT}"),
    Shape("redis-cli -a", ("redis-cli",), rf"redis-cli{_OTHERS} -a {_ARGUMENT}"),
    Shape("Redis's settings", ("requirepass", "masterauth"), rf"(?:requirepass|masterauth) {_ARGUMENT}(?! [a-z])"),
    Shape("mongosh -p", ("mongo",), rf"mongo(?:sh|dump|restore)? {_OTHERS}(?<= )-p {_ARGUMENT}"),
    Shape(
        "docker login -p", ("docker login", "podman login", "registry login"), rf"\w++ login{_OTHERS} -p {_ARGUMENT}"
    ),
    Shape("sshpass -p", ("sshpass",), rf"sshpass -p ?{_ARGUMENT}"),
    Shape("sqlcmd -P, zip -P", ("sqlcmd ", "zip "), rf"(?:sqlcmd|zip) {_OTHERS}(?<= )-P {_ARGUMENT}"),
    Shape("keytool", ("-storepass", "-keypass"), rf"-(?:store|key)pass {_ARGUMENT}"),
    Shape("openssl", (" pass:",), rf"(?:(?<=-pass)|(?<=-passin)|(?<=-passout)) pass:{_ARGUMENT}"),
    Shape("smbclient -U", ("smbclient",), rf"""smbclient {_OTHERS}-U ?["']?[\w.\\/-]{{1,64}}+%([^\s"']{{3,256}}+)"""),
    Shape("rabbitmqctl", ("rabbitmqctl",), rf"rabbitmqctl (?:add_user|change_password) {_WORD} {_ARGUMENT}"),
    Shape("net use", ("net use ",), rf"net use (?:\S: )?\\\\{_WORD}(?: /{_WORD})*+ (?!/){_ARGUMENT}{_END_ON_WINDOWS}"),
    Shape("cmdkey, schtasks", (" /pass:", " /rp "), rf"(?i) /(?:pass:|rp ){_ARGUMENT}"),
    Shape("PowerShell", ("convertto-securestring",), rf"(?i)convertto-securestring (?:-string )?{_ARGUMENT} -as"),
    Shape("net user", ("net user",), rf"\bnet user {_WORD} (?!/){_ARGUMENT}{_END_ON_WINDOWS}"),
    Shape(
        "htpasswd -b, with a file unless it has -n",
        ("htpasswd",),
        rf"htpasswd(?=[^\n]{{0,40}} -[A-Za-z]{{0,6}}b)"
        rf"(?:(?=[^\n]{{0,40}} -[A-Za-z]{{0,6}}n)|(?P<file>))(?: -\w++(?: \d++)?){{1,6}}+"
        rf"(?(file) {_WORD}) {_WORD} {_ARGUMENT}",
    ),
    Shape(
        "A password piped to a command that asks for one",
        ("echo ", "printf "),
        rf"""(?:echo|printf)(?: -[neE]++| ["']%s(?:\\n)?["'])? {_ARGUMENT} ?\| ?{_READS_A_PASSWORD}""",
    ),
    Shape("chpasswd", ("echo ",), r"""echo ["']?[\w.-]{1,40}+:([^\n]{3,128}?)["']? ?\| ?(?:sudo )?chpasswd"""),
    Shape("sudo -S <<<", ("sudo -s",), rf"sudo -S {_OTHERS}<<< ?{_ARGUMENT}"),
    Shape("SQL: IDENTIFIED BY", ("identified ",), r"""(?i)identified (?:with \w{1,40}+ )?by ["']([^\n"']{1,256}+)"""),
    Shape(
        "SQL: ALTER USER",
        ("alter user", "alter role", "create user", "create role"),
        r"(?i)(?:alter|create) (?:user|role) [^\n;]{1,100}? password '([^\n']{1,256}+)'",
    ),
]

SHAPES = [*_KEYS, *_IN_URLS, *_IN_DATA, *_IN_COMMANDS]
