"""The source's messages, as templates with {0}, {1} and so on for their variable parts."""

import ast
import re
from functools import cache
from itertools import count
from pathlib import Path

import distilld

SOURCE = Path(distilld.__file__).parent
# The page runs none of these, and shows nothing that they raise.
NOT_ON_THE_PAGE = re.compile(
    r"api\.py|recall/|events/models|dsh/patch|pipeline/(daemon|selection)|store/slug|fronts/(?!web/(?!server))"
    r"|services/(?!activity|browsing|corrections|memories|provenance|settings|sharing|status|versions)"
)
# Every sentence in these is shown: why a turn waits or was skipped, and what is wrong with the machine or a setting.
ALL_ON_THE_PAGE = re.compile(r"distill/gate|privacy/withheld|core/(outcome|errors)|services/(status|settings)")

_SENTENCE = re.compile(r"[a-z]{2} [a-z]{2}")


@cache
def _modules():
    files = sorted(SOURCE.rglob("*.py"))
    return {file.relative_to(SOURCE).as_posix(): ast.parse(file.read_text(encoding="utf-8")) for file in files}


def shown_on_the_page():
    found = set()
    for name, module in _modules().items():
        if ALL_ON_THE_PAGE.match(name):
            found.update(text for text in _sentences(module) if not re.search(r"[|\\]|^(please|i need)$", text))
        elif not NOT_ON_THE_PAGE.match(name):
            found.update(text for node in ast.walk(module) if isinstance(node, ast.Raise) for text in _sentences(node))
    return found


def anywhere():
    return {text for module in _modules().values() for text in _templates(module)}


def _sentences(node):
    return filter(_SENTENCE.search, _templates(node))


def _templates(node):
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Constant(str(text)):
            yield re.sub(r"\{[a-z]+(:,)?\}", "{0}", text)
        case ast.JoinedStr(parts):
            numbers = count()
            yield "".join(part.value if isinstance(part, ast.Constant) else f"{{{next(numbers)}}}" for part in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _templates(child)
