"""How people state, in English and Chinese, that something is to last. Only the built-in extractor relies on these."""

from distilld.core.text import any_of

# The start of a sentence, past any words that only lead into it.
_START = r"^(?:(?:and|also|ok|okay|oh|btw|please|no|so|one more thing|对了|另外|还有|请你?|好的?)[,，: ]*)*+"
# After "always" or "never" these tell what happened: "always getting a 500", "never got that email".
_TELLS_A_STORY = r"mind|seen|heard|had|been|thought|(?:got|saw|did|was|knew|said|made|ran|found|the|an?)\b"
_INFLECTED = r"\w+(?:ed|ing|[^s]s)\b"
# After 以后 these put something off, or only guess: 以后再说, 以后可能会.
_PUTS_OFF = "再|有空|有时间|可能|也许|说不定|会|要是|如果|的事|看情况"

_DECISION = any_of(
    # We chose Postgres because…
    r"^.{0,30}\bwe(?:'ve| have)? (?:chose|chosen|picked|decided|went with|settled on|switched|moved)\b"
    r".+\b(?:because|since)\b",
    r"(?:我们|咱们).{0,12}(?:选了|选择|选用|决定|定了|改用|采用|换成).+(?:因为|原因是)",
)
_PREFERENCE = any_of(
    # From now on…
    r"\b(?:from now on|from here on|henceforth)\b",
    r"\bgoing forward(?=[,.:!]|$| (?:use|we|please|always|never|all|i)\b)",
    _START + r"in (?:the )?future,? (?:always|never|please|use|don't)",
    _START + rf"(?:从今以后|从现在[起开]始?|以后(?![端台缀面者])|今后)(?!{_PUTS_OFF})",
    r"(?:^|[，,])(?:以后|今后|往后)(?:都|一律)",
    r"^(?:从今天[起开]|下次起|从下次[起开])",
    r"长期有效",
    # Team rule: …
    _START + r"(?:house|team|new|ground|standing|permanent) (?:rule|instruction|preference|convention)s?:",
    _START + r"(?:as a rule|our (?:convention|policy|rule|standard) is)\b",
    r"^[立定]个规矩",
    r"^(?:长期|团队|(?:我们|咱们)?项目的?)(?:约定|规定|规范)[是：:，,]",
    # Never…
    _START + rf"(?:always|never) (?!{_TELLS_A_STORY}|{_INFLECTED})",
    _START + r"(?:(?:don't|do not) ever|you (?:should|must) (?:always|never)|i never want)\b",
    r"^永远(?:不要|别)",
    # Whenever you add a route, update…
    _START + r"(?:whenever|each time|every time|any time) you [^,]{3,80}, (?!it|the|you|i|we|there|my)\w",
    r"^凡是.{2,30}(?:都|一律)(?:必须|要|得)",
    r"^每次.{1,20}(?:都要|都得|必须)先",
    # I prefer tabs; but not "I prefer option B".
    _START + r"i (?:always )?prefer (?!option|[a-d1-4]\b|the |this|that|it\b|your)",
)
_FACT = any_of(
    # Remember that…; but not "remember the bug we had", or 记住密码, the name of a feature.
    _START + r"remember(?: that|[:,]| this[:,])",
    _START + r"remember (?:we|our|i|my|the \w+(?: \w+)? (?:is|are|must))\b",
    _START + r"(?:keep in mind|for future reference|note for the future|one thing to remember)",
    _START + r"(?:make a note|save this to memory)(?: of this)?:",
    _START + r"(?:记住|记一下|牢记|(?:帮我)?存到记忆里?)(?!了|没|吗|密码|我功能|登录)",
    # …, keep that in mind.
    r"[,;] (?:please )?(?:keep (?:that|this) in mind|remember (?:that|this))\W*$",
    r"[，,](?:请你?)?(?:记住|记一下)\W*$",
)
# The first that matches gives the category.
LASTING = {"decision": _DECISION, "preference": _PREFERENCE, "fact": _FACT}

PASSING = any_of(
    r"[?？]|吗\W*$",
    r"\b(?:for now|today|tonight|this time|just once)\b|暂时|这次|(?<!从)今天|本次|先别",
    r"\bthis (?:function|file|session|chat|turn|task|pr|test|one)\b|这个(?:函数|文件)",
    r"\b(?:maybe|perhaps|might)\b|也许|可能|再说",
)
EVERYWHERE = any_of(
    r"\b(?:all|every|any) (?:of )?(?:my (?:\w+ )?)?(?:projects?|repos?|repositories)\b",
    r"\beverywhere\b",
    r"\bi (?:always )?prefer\b",
    r"(?:所有|任何|每个|全部|哪个)的?[ A-Za-z]{0,12}(?:项目|仓库)",
)
HERE = any_of(r"\b(?:this|the) (?:project|repo)", r"\bhere\b", r"(?:这个|本)(?:项目|仓库)")
# What announces a statement, and is left out of its title.
ANNOUNCEMENT = any_of(
    _START
    + r"(?:remember(?: that| this)?|keep in mind(?: that)?|from now on|going forward|记住|记一下|以后|今后)?[:,：， ]*"
)
