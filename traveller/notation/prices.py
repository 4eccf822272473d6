"""Reads a price, and the item and task words that go with it."""

import re
from decimal import Decimal

from msgspec.structs import replace

from traveller.errors import Refusal, no_longer_than, quote
from traveller.notation.task_line import DIFFICULTY, Parts, read_parts, read_task, split_line
from traveller.notation.words import Vocabulary
from traveller.task import Task, Trait
from traveller.text import key, near_miss, plain, tidy

MAX_PRICE = 10**15
MAX_ITEM = 100

_UNIT = r"(?:[kmg] ?|kilo|mega)?(?:cr|credits?)\.?"
_PRICE = re.compile(
    rf"(?P<before>{_UNIT})? ?(?P<amount>[0-9., ]*[0-9]) ?(?P<after>{_UNIT}|[km])?", re.ASCII
)
_AMOUNT = re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[, ][0-9]{3})+)(?:\.[0-9]+)?")
_DOT_FOR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_SCALES = {"k": 10**3, "m": 10**6, "g": 10**9}
# An item is often a skill's name too (vacc suit, rifle), so only these count without a `#`.
_TRADE_SKILLS = ("Admin", "Bribery", "Broker", "Liaison", "Persuasion", "Streetwise", "Trader")
_UNMISTAKABLE = [*map(str.lower, _TRADE_SKILLS), "hasty", "cautious", "uncertain"]
_NO_SLIPS = ("broken", "trade", "traded", "tasty", "nasty", "pasty", "certain")
_ITEM_WORD = re.compile(r"(?:(?:free|far|fat) (?=trader))?\S+", re.IGNORECASE)


def read_price(typed: str) -> Decimal:
    text = plain(tidy(no_longer_than(typed, 40, "That price"))).lower()
    if re.search(r"-\s*(?:[kmg]?cr ?)?[0-9]", text) and not text[0].isdigit():
        raise Refusal(f"A price must be more than zero, not {quote(typed)}.")
    found = _PRICE.fullmatch(text)
    scales = (
        [_SCALES[unit[0]] for unit in found.group("before", "after") if unit and unit[0] in _SCALES]
        if found
        else []
    )
    if not found or len(scales) > 1:
        raise Refusal(f"I can't read {quote(typed)} as a price. Try `845`, `Cr1,298` or `MCr1.5`.")
    amount = found["amount"].strip()
    if not _AMOUNT.fullmatch(amount) or (not scales and _DOT_FOR_THOUSANDS.fullmatch(amount)):
        raise Refusal(
            f"{quote(typed)} could mean two prices. Use a comma for thousands and a full stop "
            "for decimals, as in `Cr1,298` or `MCr1.5`."
        )
    price = Decimal(re.sub("[, ]", "", amount)) * (scales[0] if scales else 1)
    if not 0 < price < MAX_PRICE:
        raise Refusal(f"A price must be more than zero and under Cr{MAX_PRICE:,}.")
    return price


def read_item(typed: str, vocabulary: Vocabulary) -> Task:
    """`vacc suit broker hasty`, `legal # vacc suit` or `To buy a vacc suit: legal`.

    The item becomes the statement.
    """
    statement, terms, item, note = split_line(no_longer_than(typed, 300, "That"))
    if not (statement or "#" in typed):
        item, terms = _split_item(_ITEM_WORD.findall(terms), vocabulary)
    task = read_parts(Parts("", terms, item, note), vocabulary, base=Task())
    if task.target is not None or task.rung != Task().rung or _names_a_difficulty(terms):
        raise Refusal("The price sets the difficulty, so leave that out.")
    item = f"{re.sub('(?i)^to (?:buy |sell )?', '', statement)} {item}".strip()
    return replace(task, statement=no_longer_than(item, MAX_ITEM, "The item"))


def _names_a_difficulty(text: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{DIFFICULTY})\b", text))


def _split_item(words: list[str], vocabulary: Vocabulary) -> tuple[str, str]:
    """Takes the task words off both ends, and leaves the item."""
    count = len(words)
    end = next(at for at in range(count + 1) if _are_trade_words(words[at:], vocabulary))
    start = next(at for at in range(end, -1, -1) if _are_trade_words(words[:at], vocabulary))
    if 0 < start < end and words[start - 1].lower() == "secret":
        raise _unclear("secret", "a secret roll")
    item = " ".join(words[start:end]).rstrip(",")
    for word in words[start:end]:
        meant = near_miss(word, _UNMISTAKABLE) if key(word) not in _NO_SLIPS else None
        if meant or re.fullmatch(r"(?:[+-][0-9]+|[0-9]+\+),?", plain(word)):
            raise _unclear(word, quote(meant) if meant else "a DM")
    return item, " ".join([*words[:start], ",", *words[end:]])


def _unclear(typed: str, meaning: str) -> Refusal:
    return Refusal(
        f"Is {quote(typed)} part of the item, or {meaning}? "
        "Name the item first, and any task words after a colon: `To buy a vacc suit: broker +1`."
    )


def _are_trade_words(words: list[str], vocabulary: Vocabulary) -> bool:
    try:
        task = read_task(" ".join(words), vocabulary, base=Task())
    except Refusal:
        return False
    allowed = Task(
        assets=task.assets,
        modifiers=task.modifiers,
        care=task.care,
        spend=task.spend,
        pool=task.pool,
        secret=task.secret,
        uncertain=task.uncertain,
    )
    plain_words = task == allowed and not _names_a_difficulty(" ".join(words))
    return plain_words and all(map(_helps_a_deal, task.traits))


def _helps_a_deal(trait: Trait) -> bool:
    return trait.name in (*_TRADE_SKILLS, "Soc")
