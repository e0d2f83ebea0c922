"""How answers ask, offer and report, and how people thank, in English and Chinese."""

import re

# Quoted words are not the speaker's own.
QUOTED = re.compile(r'「[^」\n]{0,80}」|“[^”\n]{0,80}”|"[^"\n]{1,80}"|`[^`\n]{1,80}`')
BLOCKED = re.compile(
    r"\bbefore (?:i|we) (?:can )?(?:start|begin|proceed|continue|go|do)"
    r"|\bi(?:'ll| will)?(?: still| first)? need (?:to know|you to|your|more|some more|a few|a bit more|the following)"
    r"|(?:^|\bi(?:'m| am)? )(?:can(?:'|no)t|unable to) (?:proceed|continue|go on)|\bwaiting for your"
    r"|^\W*(?:please|(?:could|can|would) you(?: please)?) (?:tell|provide|specify|clarify|confirm"
    r"|choose|share|pick|paste|send)"
    r"|^\W*(?:please )?(?:let me know|tell me) (?:which|what|where|whether)"
    r"|请(?:你|您|先){0,2}(?:告诉|告知|提供|确认|选择|指定|补充|说明)|需要(?:你|您)先?(?:提供|确认|告诉|补充|选择)"
    r"|我(?:还|先)?需要(?:先)?(?:知道|了解|确认|更多)|(?:开始|继续)之?前|(?:^|我)[^，]{0,4}无法继续",
    re.IGNORECASE,
)
OFFER = re.compile(
    r"\b(?:anything|something|what) else|\bany (?:other|more|further|questions)|\b(?:let me know|tell me) if"
    r"|\bif you|\bwhat(?:'s| is)? next|\bno \w+ (?:is )?needed|\bfeel free"
    r"|^\W*(?:would you like|do you want|do you need|want me|need me|shall i|should i|want to|does (?:that|this)"
    r"|is (?:that|this)|sounds? good|makes? sense|how does|what do you think|happy to|ok\b|okay\b)"
    r"|还有|还需要|其[他它]|别的|需要我|要我|要不要|是否需要|如果|如有|如需|随时|可以吗|觉得|怎么样|接下来",
    re.IGNORECASE,
)
CHOICE = re.compile(
    r"\b(?:which|what(?! else| do you think|(?:'s| is)? next)|where|who|how (?:many|much|should)|or)\b|哪|还是"
    r"|多少|(?<![为做干])什么(?!问题|需要|可以)",
    re.IGNORECASE,
)
PERMISSION = re.compile(
    r"\b(?:are you sure|(?:(?:shall|should|may|can) i|ok(?:ay)? to|want (?:me )?to) (?:proceed|go ahead))\W*[?]"
    r"|^(?:proceed|continue)[?]|\bdid you mean\b|你?确定.{0,20}[吗？]|是否继续|可以开始吗",
    re.IGNORECASE,
)
ACCOMPLISHED = re.compile(
    r"^(?:all )?(?:done|fixed|noted|understood|got it|added|updated|created|removed|renamed|saved|switched|set up"
    r"|merged|deployed|pushed|committed)\b|\b(?:is|are) (?:now )?(?:written|drafted|fixed|merged|deployed|done"
    r"|in place)\b"
    r"|\bi(?:'ve| have)? (?:fixed|added|updated|created|removed|renamed|saved|moved|changed|switched|implemented)\b"
    r"|\bfrom now on\b|\btests? (?:now )?pass|已经?(?:可以|记|修|改|完成|添加|更新|删除"
    r"|创建|切换|部署)|(?<![弄装配])(?:完成|好了|完了|记住了)(?:[。！，：]|$)|[里中](?:新?加|补)了"
)
# Two halves of stopping to ask, anywhere in a short answer: the work is held up, and the human is to act.
HELD_UP = re.compile(
    r"\bi(?:'m| am)? (?:can(?:'|no)t|couldn't|won't guess|haven't|have no|did(?: not|n't)|stuck|blocked|holding"
    r"|stopped|paused"
    r"|unable|only see|don't (?:have|know|see|want to guess))|\bi(?:'ll| will)? (?:wait|hold|need)\b"
    r"|\b(?:stopping|paused|on hold)\b"
    r"|(?:\band|\bthen|\bso|\bonce [^,.]{1,40},) i(?:'ll| will| can)\b|\bdepends on\b|\bfirst:|\bbefore i\b"
    r"|\buntil (?:then|you|i)\b|\b(?:decision|input|approval) needed|\bcan't be undone|\bnothing (?:has been"
    r"|was) \w+ yet"
    r"|无法|没法|不了|不下去|不到|没(?:有)?(?:找到|看到|权限|写权限)|无从|才能|先停|暂停|卡在|等[你您]"
    r"|先不[改动]|没有.{0,12}权限"
    r"|还没(?:有)?[改动执开]|我(?:就|再|接着|马上)|再(?:往下|继续)|得先|不敢|不确定"
)
HUMAN_TO_ACT = re.compile(
    r"(?:^\W*|\b(?:please|and|then|just) )(?:confirm|paste|reply|send (?:it|me|them|over)|point me|give me|ping me"
    r"|pick one|tell me|let me know)\b|\b(?:could|can) you\b|\bfrom you\b|\byour (?:call|go-ahead|answer"
    r"|decision|approval)"
    r"|\b(?:may|can) i\b.*[?]|^\W*please\b"
    r"|麻烦|[发贴]给?我|贴(?:过来|一下)|告诉我|跟我说|叫我|请(?:你|您|先|把|回复|提供|确认)|需要[你您]|[你您]来定"
    r"|拍板|点头|答复|我需要"
)
TO_THE_HUMAN = re.compile(r"\b(?:you|your|should (?:i|we))\b|[你您请]")
ASSENT = re.compile(r"(?:sure|ok|okay|of course|certainly|好的?|可以|没问题)\W*", re.IGNORECASE)
THANKS = re.compile(
    r"(?:\W|thanks|thank you|thx|ty|a lot|so much|very much|hi|hello|bye|great|nice|cool|perfect"
    r"|谢谢你?|多谢|感谢|辛苦了|你好|再见)++",
    re.IGNORECASE,
)
