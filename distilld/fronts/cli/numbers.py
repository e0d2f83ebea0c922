"""Checking a number that is given as an option."""

import sys
from collections.abc import Callable

import typer


def at_least(least: int) -> Callable[[int | None], int | None]:
    """An option's callback. A number too large for SQLite stands for "all"."""

    def check(number: int | None) -> int | None:
        if number is not None and number < least:
            raise typer.BadParameter(f"write a number that is {least} or more")
        return None if number is None else min(number, sys.maxsize)

    return check
