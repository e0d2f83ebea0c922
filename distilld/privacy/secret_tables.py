"""The cells of a table that a name stands for: the one beside it, or all those below it."""

from collections.abc import Iterator

from distilld.privacy.scanning import Span, compiled

_LONGEST_ROW = 1000
# The name ends its cell, in a Markdown table, a CSV file or a paste from a spreadsheet.
_CELL_END = r"""[*`"]{0,2}+ {0,80}+(?:[|,\t\r\n]|$)"""
_RULE_UNDER_A_HEADER = r"[ |:]*+-[ |:-]*+\r?"
_LABEL = r"""[ *`"]*+[\w\u4e00-\u9fff.-]{0,40}+(?: [\w\u4e00-\u9fff]{1,20}+){0,2}+[ *`"\r]*+"""
_PADDING = ' \t\r*`"'


def cells_named_by(text: str, start: int, end: int) -> Iterator[Span]:
    if not compiled(_CELL_END).match(text, end):
        return
    row_start = text.rfind("\n", max(0, start - _LONGEST_ROW), start) + 1
    if start - row_start > _LONGEST_ROW:
        return
    row = _row_at(text, row_start)
    separator = next((mark for mark in "|\t," if mark in row), None)
    if not separator:
        return
    column = text.count(separator, row_start, start)
    if not compiled(_LABEL).fullmatch(row.split(separator)[column]):
        return
    if _is_header(text, row_start, row, separator):
        yield from _column(text, row_start + len(row) + 1, separator, column, row.count(separator))
    elif separator != ",":
        yield from _cell(row, row_start, separator, column + 1)


def _row_at(text: str, start: int) -> str:
    return text[start : start + 2 * _LONGEST_ROW].partition("\n")[0]


def _is_header(text: str, row_start: int, row: str, separator: str) -> bool:
    if separator == "|":
        return compiled(_RULE_UNDER_A_HEADER).fullmatch(_row_at(text, row_start + len(row) + 1)) is not None
    # Prose and code have commas too, but a space after them.
    if ", " in row or row.rstrip().endswith(",") or row.startswith("\t"):
        return False
    above = text[max(0, row_start - _LONGEST_ROW) : max(0, row_start - 1)].rpartition("\n")[2]
    is_first = above.count(separator) != row.count(separator)
    return is_first and all(compiled(_LABEL).fullmatch(cell) for cell in row.split(separator))


def _column(text: str, row_start: int, separator: str, column: int, separators: int) -> Iterator[Span]:
    while row_start < len(text):
        row = _row_at(text, row_start)
        # A Markdown cell may hold an escaped bar.
        if row.count(separator) < separators or (separator != "|" and row.count(separator) > separators):
            return
        # Another table starts here, and its own header says what its columns hold.
        if separator == "|" and _is_header(text, row_start, row, separator):
            return
        yield from _cell(row, row_start, separator, column)
        row_start += len(row) + 1


def _cell(row: str, row_start: int, separator: str, column: int) -> Iterator[Span]:
    cells = row.split(separator)
    if column < len(cells):
        value = cells[column].strip(_PADDING)
        start = row_start + sum(len(cell) + 1 for cell in cells[:column]) + cells[column].find(value)
        yield start, start + len(value)
