"""The days that a query names, in English or Chinese: "8 May", "last week", "2026年3月", "昨天"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

# The first day, and the day after the last.
Days = tuple[date, date]

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_CHINESE_NUMBERS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]
_NUMBER_WORDS = {"a": 1, "两": 2, "日": 7, "天": 7} | {
    word: number for names in (_MONTHS, _WEEKDAYS, _NUMBERS, _CHINESE_NUMBERS) for number, word in enumerate(names, 1)
}
# A date with no year stands for that date in each of so many past years.
_YEARS_BACK = 8

_PLAIN_MONTHS = "january|february|april|june|july|august|september|october|november|december"
_MONTH = rf"\b(?P<month>{_PLAIN_MONTHS}|march|sept|{'|'.join(_MONTHS)})\b\.?"
_DAY = r"\b(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b"
_YEAR = r"(?<![\d.])(?P<year>20\d\d)(?!\d)"
_CALENDAR_DATES = [
    rf"{_YEAR}[-/.](?P<month>[01]?\d)[-/.](?P<day>[0-3]?\d)(?!\d)",
    rf"(?:{_YEAR} ?年 ?)?(?<![\d上])(?P<month>[01]?\d|十[一二]?|[一二三四五六七八九]) ?月份?"
    r"(?: ?(?P<day>[0-3]?\d) ?[日号])?",
    rf"{_DAY} (?:of )?{_MONTH}(?:[, ]+{_YEAR})?",
    rf"{_MONTH} (?:the )?{_DAY}(?:[, ]+{_YEAR})?",
    rf"{_MONTH}[, ]+(?:of )?{_YEAR}",
    rf"\b(?P<month>{_PLAIN_MONTHS})\b",
    # Alone, "may" and "march" are verbs.
    rf"\b(?:in|of|during|since|last|early|late|mid)[ -]{_MONTH}",
    _YEAR,
]

_COUNT = rf"(?P<count>\d{{1,3}}|\b(?:a|{'|'.join(_NUMBERS)})|[一二两三四五六七八九十])"
_WEEKDAY = "(?:周|星期|礼拜)(?P<count>[一二三四五六日天])"


def _day(today: date, ago: int) -> Days:
    day = today - timedelta(ago)
    return day, day + timedelta(1)


def _week(today: date, ago: int) -> Days:
    monday = today - timedelta(today.weekday() + 7 * ago)
    return monday, monday + timedelta(7)


def _month(today: date, ago: int) -> Days:
    year, month = divmod(today.year * 12 + today.month - 1 - ago, 12)
    return _whole_month(year, month + 1)


def _whole_month(year: int, month: int) -> Days:
    return date(year, month, 1), date(year + month // 12, month % 12 + 1, 1)


def _latest_weekday(today: date, weekday: int) -> Days:
    return _day(today, (today.isoweekday() - weekday) % 7 or 7)


def _weekday_of_last_week(today: date, weekday: int) -> Days:
    return _day(today, today.isoweekday() + 7 - weekday)


# The pattern, what it counts back in, and how far unless it says.
_RELATIVE_DATES: list[tuple[str, Callable[[date, int], Days], int]] = [
    (rf"{_COUNT} ?(?:days? ago|天前)", _day, 0),
    (rf"{_COUNT} ?(?:weeks? ago|(?:周|个?星期)前)", _week, 0),
    (rf"{_COUNT} ?(?:months? ago|个月前)", _month, 0),
    (r"\bday before yesterday\b|前天", _day, 2),
    (r"\b(?:yesterday|last night)\b|昨[天晚日]", _day, 1),
    (r"\b(?:today|this (?:morning|afternoon))\b|今[天早日]", _day, 0),
    (f"上个?{_WEEKDAY}", _weekday_of_last_week, 0),
    (rf"\b(?:last )?(?P<count>{'|'.join(_WEEKDAYS)})\b", _latest_weekday, 0),
    (_WEEKDAY, _latest_weekday, 0),
    (r"\blast week\b|上个?(?:周|星期|礼拜)", _week, 1),
    (r"\bthis week\b|[这本]个?(?:周|星期|礼拜)", _week, 0),
    (r"\blast month\b|上个?月", _month, 1),
    (r"\bthis month\b|[这本]个?月", _month, 0),
]


@dataclass(frozen=True)
class Mention:
    """Words of a query, and the days that they may stand for."""

    text: str
    periods: tuple[Days, ...]


def split_dates(query: str, today: date) -> tuple[str, list[Mention]]:
    """The query without its dates, and those dates."""
    mentions = []
    for pattern in _CALENDAR_DATES:
        for match in _compiled(pattern).finditer(query):
            periods = tuple(_on_the_calendar(match.groupdict(), today))
            if periods:
                mentions.append(Mention(match[0], periods))
                query = query.replace(match[0], " ", 1)
    if mentions:
        # In "the Friday before 8 May", Friday is not counted from today.
        return query, mentions
    for pattern, counted_back, usual in _RELATIVE_DATES:
        for match in _compiled(pattern).finditer(query):
            count = match.groupdict().get("count")
            mentions.append(Mention(match[0], (counted_back(today, _number(count) if count else usual),)))
            query = query.replace(match[0], " ", 1)
    return query, mentions


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # ASCII, so that a word ends where Chinese begins.
    return re.compile(pattern, re.ASCII | re.IGNORECASE)


def _number(word: str) -> int:
    if word.isdigit():
        return int(word)
    # Months go by their first three letters.
    return _NUMBER_WORDS.get(word.lower()) or _NUMBER_WORDS[word.lower()[:3]]


def _on_the_calendar(parts: dict[str, str | None], today: date) -> Iterator[Days]:
    named_year, month, day = (parts.get(name) for name in ("year", "month", "day"))
    years = [int(named_year)] if named_year else range(today.year - _YEARS_BACK, today.year + 1)
    for year in years:
        # There is no 31 June, and 29 February is not in every year.
        with suppress(ValueError):
            if month and day:
                yield _day(date(year, _number(month), int(day)), 0)
            elif month:
                yield _whole_month(year, _number(month))
            else:
                yield date(year, 1, 1), date(year + 1, 1, 1)
