"""Text that the user put between `<private>` tags."""

from collections.abc import Iterator

from distilld.privacy.scanning import WINDOW, Span, compiled
from distilld.privacy.secret_values import is_common_word

_FULL_WIDTH = "ｐｒｉｖａｔｅ"
CUES = ("private", _FULL_WIDTH)

# A Chinese input method types ＜ or 《 for <.
_OPEN = "[<＜〈《&](?:(?<=&)lt;|(?<!&))"
_CLOSE = "(?:[>＞〉》]|&gt;)"
# Attributes need a `=`, or the placeholder `<private key>` would hide all that follows it.
_ATTRIBUTES = r"""(?:[\s　]{1,8}+[^\s=＝<>＜＞]{1,40}+ ?[=＝](?:"[^"\n]{0,200}+"|[^<>＜＞\n]){0,200}?)?"""
_NAME = f"(?i:private)|{_FULL_WIDTH}|{_FULL_WIDTH.upper()}|{_FULL_WIDTH.title()}"
_TAG = rf"{_OPEN} ?(?P<closing>[/／、])? ?(?P<name>{_NAME}){_ATTRIBUTES}\s{{0,4}}{_CLOSE}"
_BEFORE_NAME = len("&lt; ")

# Numbers, identifiers and capitalised words.
_IDENTIFYING = (
    r"(?<![\w.@/-])"
    r"(?:(?=[\w.@/-]{0,200}?(?:\d|\w[_.@/-]\w))\w[\w.@/-]{1,200}\w"
    r"|[A-Z]\w{3,200})"
)
# Chinese has no capitals. These are the common surnames that seldom start an ordinary word.
_CHINESE_NAME = r"[王李张刘陈杨赵吴徐孙朱郭郑韩冯邓曹彭蒋蔡潘袁杜魏吕沈姚卢崔廖贾][\u4e00-\u9fff]{1,2}"
_CHINESE_CLAUSE = r"[\u4e00-\u9fff]{4,200}"


def find(text: str, position: int) -> Iterator[Span]:
    """Tags may nest, and one that is never closed hides the rest."""
    opening = compiled(_TAG).search(text, max(0, position - _BEFORE_NAME), position + 1000)
    if not opening or opening["closing"] or opening.start("name") != position:
        return
    depth = 1
    for tag in compiled(_TAG).finditer(text, opening.end()):
        depth += -1 if tag["closing"] else 1
        if not depth:
            yield opening.start(), tag.end()
            return
    yield opening.start(), len(text)


def is_private(masked: str) -> bool:
    return compiled(_TAG).match(masked) is not None


def revealing_parts(masked: str) -> list[str]:
    """The agent has read private text, and seldom repeats it whole. These would each give it away."""
    content = compiled(_TAG).sub("", masked[:WINDOW])
    identifiers = [word for word in compiled(_IDENTIFYING).findall(content) if not is_common_word(word)]
    # A name has two characters or three.
    names = [name[:length] for name in compiled(_CHINESE_NAME).findall(content) for length in (2, 3)]
    parts = [content.strip(), *identifiers, *names, *compiled(_CHINESE_CLAUSE).findall(content)]
    return [part for part in parts if len(part.encode(errors="replace")) >= 4]
