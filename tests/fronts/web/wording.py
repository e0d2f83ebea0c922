"""The messages in the source that can reach the page, as templates with {0}, {1}… for their variable parts."""

import ast
import re
from itertools import count
from pathlib import Path

import distilld

SOURCE = Path(distilld.__file__).parent
# The page runs none of these, and shows nothing that they say.
ELSEWHERE = ("fronts/cli", "fronts/tools", "fronts/mcp", "fronts/bridge", "api.py", "services/transfer")


def templates(node):
    """One for each way that the expression can go."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(values):
            return ["".join(part.value if isinstance(part, ast.Constant) else "\0" for part in values)]
        case ast.IfExp(_, body, orelse):
            return templates(body) + templates(orelse)
        case ast.BinOp(left, ast.Add(), right):
            return [first + second for first in templates(left) for second in templates(right)]
    return ["\0"]


def numbered(template):
    numbers = count()
    return re.sub("\0+", lambda _: f"{{{next(numbers)}}}", template)
