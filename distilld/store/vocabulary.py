"""What search knows of programmers' words, so that a note without keywords is found by other words than its own."""

from collections.abc import Collection
from functools import cache, lru_cache
from importlib import resources

from distilld.core import terms

# Words of nearly any request or note. In a small store they would pass for rare.
_EVERYDAY = """able across actually add ago almost along already another anything anyway anywhere app around ask away
back bad become begin behind best better between big bit bring call came case change check cheers code come cool
couple create current day default difference different down during each early easy either else end enough error even
ever every everyone everything exactly example explain fail far feel few file find fine first fix follow four full
function gave give gone good great guess guy half hand happen hard hello hey hi hour idea instead issue keep kind last
late later least leave left less line little long look lot made many matter maybe mean meant method mind minute
morning move name near new next nice nobody none nothing number often old open part past people per perhaps person
pick place point pretty probably problem project put quick quite rather read ready real really reason remind remove
return right run said saw say see seem seen send sent set several show side simple since small somebody someone
something somewhere soon sound start stay step still stop straight stuff suppose take ten thing think though thought
three through time today together told tomorrow tonight took try turn two until update usual value variable via wait
week well went whatever whole within without wonder work write wrong yeah yep yesterday yet
代码 文件 函数 方法 问题 修改 添加 增加 新增 看看 使用 时候 继续 谢谢 今天 项目 东西 已经 直接 然后 如果 因为
所以 但是 或者 所有 必须 统一 实现 功能 处理 知道 意思 解释 区别
变量 报错 失败 自己 改动 刚才 昨天 明天 突然 好像 觉得"""
# A pair with one of these is more often the seam between two words than a word.
_JOINING = "一不个上下里在有要用能会没很太得着过到来去出成为对从向被让又再才只之前后几啥些么"
_ENDINGS = ("s", "ing", "ed", "e", "s", "y", "i")


@lru_cache(4096)
def root(word: str) -> str:
    """Crude, but the same for most forms of an English word."""
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


@cache
def _everyday_roots() -> frozenset[str]:
    return frozenset(map(root, _EVERYDAY.split()))


def is_everyday(term: str) -> bool:
    if term[0] in _JOINING or term[-1] in _JOINING:
        return term not in _groups()
    return root(term) in _everyday_roots()


@cache
def _groups() -> dict[str, list[tuple[set[str], tuple[str, ...]]]]:
    """By the root of a word's first term: the roots of all its terms, and its line of `synonyms.txt`."""
    groups: dict[str, list[tuple[set[str], tuple[str, ...]]]] = {}
    for line in resources.files(__package__).joinpath("synonyms.txt").read_text("utf-8").splitlines():
        phrases = tuple(" ".join(terms.every_term(word)) for word in line.partition("#")[0].split())
        for phrase in phrases:
            roots = [root(term) for term in phrase.split()]
            groups.setdefault(roots[0], []).append((set(roots), phrases))
    return groups


def synonyms(wanted: Collection[str]) -> dict[str, list[str]]:
    """For each of the terms that has any, phrases of like meaning. A meaning is given to one term only."""
    present = set(map(root, wanted))
    found: dict[str, list[str]] = {}
    used = set()
    for term in wanted:
        for roots, phrases in _groups().get(root(term), ()):
            if roots <= present and phrases not in used:
                used.add(phrases)
                found.setdefault(term, []).extend(phrases)
    return found
