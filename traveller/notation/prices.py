"""Reads a price, and the item and task words that go with it."""

import re
from decimal import Decimal

from msgspec.structs import replace

from traveller.errors import Refusal, no_longer_than, quote
from traveller.notation.task_line import check_label, read_task
from traveller.notation.words import KEYWORDS, Kind, Vocabulary
from traveller.task import Task, Trait
from traveller.text import WORD, near_miss, plain, tidy

MAX_PRICE = 10**15
MAX_ITEM = 100

_UNIT = r"(?:[kmg] ?|kilo|mega)?(?:cr|credits?)\.?"
_PRICE = re.compile(
    rf"(?P<before>{_UNIT})? ?(?P<amount>[0-9., ]*[0-9]) ?(?P<after>{_UNIT}|[km])?", re.ASCII
)
_AMOUNT = re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[, ][0-9]{3})+)(?:\.[0-9]+)?")
_DOT_FOR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_SCALES = {"k": 10**3, "m": 10**6, "g": 10**9}
# An item is often a skill's name too (vacc suit, rifle), so only these count without a comma.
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
    """`vacc suit broker hasty`, `vacc suit, legal +1` or `broker # vacc suit`.

    The item becomes the statement.
    """
    text = tidy(no_longer_than(typed, 300, "That"))
    if "#" in text:
        terms, _, item = text.partition("#")
    else:
        first, _, rest = text.partition(",")
        if not _are_task_words(rest, vocabulary):
            first, rest = text, ""
        item, terms = _split_item(_ITEM_WORD.findall(first), vocabulary)
        terms = f"{terms}, {rest}"
    for word in WORD.findall(terms.lower()):
        if word in KEYWORDS and KEYWORDS[word].kind is Kind.DIFFICULTY:
            raise Refusal(f"The price sets the difficulty, so leave out {quote(word)}.")
    task = read_task(terms, vocabulary, base=Task())
    if task.target is not None or task.rung != Task().rung:
        raise Refusal("The price sets the difficulty, so leave out the target.")
    check_label(item, task)
    return replace(task, statement=no_longer_than(item.strip(), MAX_ITEM, "The item"))


def _split_item(words: list[str], vocabulary: Vocabulary) -> tuple[str, str]:
    """Takes the task words off both ends, and leaves the item."""
    count = len(words)
    end = next(at for at in range(count + 1) if _are_trade_words(words[at:], vocabulary))
    start = next(at for at in range(end, -1, -1) if _are_trade_words(words[:at], vocabulary))
    if 0 < start < end and words[start - 1].lower() == "secret":
        raise _unclear("secret", "a secret roll")
    item = " ".join(words[start:end]).rstrip(",")
    for word in words[start:end]:
        meant = near_miss(word, _UNMISTAKABLE) if word.lower() not in _NO_SLIPS else None
        if meant or re.fullmatch(r"[+-][0-9]+", plain(word)):
            raise _unclear(word, quote(meant) if meant else "a DM")
    return item, " ".join([*words[:start], ",", *words[end:]])


def _unclear(typed: str, meaning: str) -> Refusal:
    return Refusal(
        f"Is {quote(typed)} part of the item, or {meaning}? "
        "Put task words before a `#` and the item after it: `broker +1 # vacc suit`."
    )


def _are_task_words(text: str, vocabulary: Vocabulary) -> bool:
    """As in `rifle, legal +1`, and not `rifle, scope` or `cloth, Armour-5`."""
    try:
        task = read_task(text, vocabulary, base=Task())
    except Refusal:
        return False
    if task.increment:
        raise _unclear(text, "the task's time")
    return all(vocabulary.get(trait.name) for trait in task.traits)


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
    return task == allowed and all(map(_helps_a_deal, task.traits))


def _helps_a_deal(trait: Trait) -> bool:
    return trait.name in (*_TRADE_SKILLS, "Soc")
