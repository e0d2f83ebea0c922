"""Times, held as milliseconds since the epoch, as DSH holds them."""

import re
import time
from datetime import datetime

from distilld.core.errors import Refused

DAY = 86_400_000
_UNITS = {"s": 1000, "m": 60_000, "h": 3_600_000, "d": DAY, "w": 7 * DAY}


def now() -> int:
    return time.time_ns() // 1_000_000


def iso(moment: int) -> str:
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(moment // 1000))}.{moment % 1000:03}Z"


def day(moment: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment / 1000))


def second(moment: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(moment / 1000))


def parse(text: str) -> int:
    """A date as people spell it. One that can be read in two ways is refused."""
    try:
        return round(_parse(text).timestamp() * 1000)
    except (ValueError, OverflowError):
        raise Refused(f"{text!r} is not a date; write it as YYYY-MM-DD") from None


def _parse(text: str) -> datetime:
    if re.match(r"\d{4}-\d\d-\d\d(T|$)", text):
        return datetime.fromisoformat(text)
    from dateutil import parser

    spelled = re.sub("[年月]", "-", text).replace("日", " ")
    year_first = re.match(r"\s*\d{4}", spelled) is not None
    # Two defaults, so that a missing year, month or day shows as a disagreement too.
    first = parser.parse(spelled, default=datetime(2000, 1, 1))
    if first != parser.parse(spelled, default=datetime(2004, 3, 3), dayfirst=not year_first):
        raise Refused(f"the date {text!r} can be read in more than one way; write it as YYYY-MM-DD")
    return first


def parse_past(text: str) -> int:
    """A date, or an age such as `90m`, `12h` or `7d`."""
    if age := re.fullmatch(r"(\d{1,9})\s*([smhdw])", text.strip().lower()):
        return now() - int(age[1]) * _UNITS[age[2]]
    return parse(text)
