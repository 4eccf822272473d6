"""Lengths of time, read and written."""

import re

from traveller.errors import Refusal, quote

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST = 365 * DAY
UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("round", "rounds", "combat round", "combat rounds"), 6),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("day", "days"), DAY),
    **dict.fromkeys(("wk", "wks", "week", "weeks"), 7 * DAY),
}
UNIT = rf"(?:{'|'.join(UNITS)})(?![^\W_])"
_AMOUNT = r"[0-9]{1,9}/[1-9][0-9]?|[0-9]{0,9}\.[0-9]{1,9}|[0-9]{1,9}"
ANY_TIME = rf"(?:{_AMOUNT})[ -]?{UNIT}"
TIME = re.compile(rf"({_AMOUNT})[ -]?({UNIT})", re.IGNORECASE | re.ASCII)
_WRITTEN = (
    (DAY, "day", "days"),
    (HOUR, "hour", "hours"),
    (MINUTE, "min", "min"),
    (1, "sec", "sec"),
)


def seconds_in(time: re.Match[str]) -> float:
    amount, _, divisor = time[1].partition("/")
    seconds = round(float(amount) / float(divisor or 1) * UNITS[time[2].lower()], 2)
    if not 0 < seconds <= LONGEST:
        raise Refusal(
            f"{quote(time[0])} can't be a time increment: it must be more than nothing and at "
            "most 365 days. Leave the time out for an instant task."
        )
    return seconds


def _amount(number: float, one: str, many: str) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".") + f" {one if number == 1 else many}"


def write_increment(seconds: float) -> str:
    """In a single unit, so that it reads back: `90 sec`, `1.5 hours`."""
    for size, one, many in _WRITTEN:
        if seconds >= size and seconds % (size / 2 if size > MINUTE else size) == 0:
            return _amount(seconds / size, one, many)
    return _amount(seconds, "sec", "sec")


def write_duration(seconds: float) -> str:
    """As people say it: `1 hour 12 min`."""
    parts = []
    for size, one, many in _WRITTEN:
        count = seconds // size if size > 1 else round(seconds, 2)
        seconds -= count * size
        if count:
            parts.append(_amount(count, one, many))
    return " ".join(parts) or "0 sec"
