"""Reads a whole task: its statement, its terms and its Referee paragraph."""

import re
from typing import NamedTuple

from traveller.errors import Refusal, no_longer_than, quote
from traveller.notation.profile import ProfileReader
from traveller.notation.words import KEYWORDS, STANDARD, Kind, Vocabulary
from traveller.task import MAX_NOTE, MAX_STATEMENT, Care, Task
from traveller.text import WORD, near_miss, plain, tidy

MAX_LINE = 4000

DIFFICULTY = "|".join(word for word, each in KEYWORDS.items() if each.kind is Kind.DIFFICULTY)
_NOTE = re.compile(
    r"([*_]{0,3})(?<![^\W_])(?:referee|(?-i:Ref)|gm)(?:['’]s)?(?: notes?| (?:eyes )?only)?"
    r"([*_]{0,3}) ?[:：]",
    re.IGNORECASE,
)
_OPENING = re.compile(r"""(?:[> ]|[-•*] )*([*_`"“'‘]{0,4})(?=to )""", re.IGNORECASE)
# With no colon, a statement ends at a full stop before a difficulty, or at `Routine,`.
_PROFILE_START = re.compile(
    rf"""\.[*_"”> ]+(?=(?i:{DIFFICULTY})\b)| [*_> ]{{0,6}}(?=(?:{DIFFICULTY.title()})[*_]*,)"""
)
_ABOUT_THE_REFEREE = re.compile(r"\W*to [^:,#]* the (?:referee|ref|gm)[*_]*:", re.IGNORECASE)
_BRACKETED = re.compile(r" ?[(\[][^()#\[\]]*[)\]]")
_CLOSERS = str.maketrans("“‘", "”’")


class Parts(NamedTuple):
    statement: str
    terms: str
    label: str
    note: str


def split_line(text: str) -> Parts:
    text = tidy(no_longer_than(text, MAX_LINE, "That task"))
    statement = note = ""
    about = _ABOUT_THE_REFEREE.match(text)
    if found := _NOTE.search(text, about.end() if about else 0):
        unclosed = "" if found[2] else found[1]
        text, note = text[: found.start()].rstrip("> "), _unwrapped(text[found.end() :], unclosed)
    if opening := _OPENING.match(text):
        statement, text = _statement_and_rest(text[opening.end() :])
        statement = statement.strip().removesuffix(opening[1][::-1].translate(_CLOSERS))
    terms, _, label = text.partition("#")
    no_longer_than(statement.strip(), MAX_STATEMENT, "The statement")
    while bracketed := next(filter(_are_terms, _BRACKETED.findall(statement)), None):
        statement, terms = statement.replace(bracketed, "", 1), f"{terms}, {bracketed}"
    return Parts(statement.strip(), terms.strip(), label.strip(), note.strip())


def read_task(
    text: str,
    vocabulary: Vocabulary = STANDARD,
    *,
    base: Task | None = None,
    care: Care | None = None,
    spend: int | None = None,
) -> Task:
    """`base` is a task that the words adjust; `care` and `spend` are as if typed in the line."""
    return read_parts(split_line(text), vocabulary, base=base, care=care, spend=spend)


def read_parts(
    parts: Parts,
    vocabulary: Vocabulary,
    *,
    base: Task | None = None,
    care: Care | None = None,
    spend: int | None = None,
) -> Task:
    if not (base or parts.terms or parts.statement or parts.label):
        raise Refusal("Give a task, such as `routine +2` or `difficult pilot dex 10 sec`.")
    reader = ProfileReader(plain(parts.terms), vocabulary, base)
    if care:
        reader.set_care(care)
    if spend is not None:
        reader.set_spend(spend)
    reader.read_terms()
    begun = parts.statement or (base.statement if base else "")
    if statement := " · ".join(filter(None, (begun, parts.label))):
        reader.fields["statement"] = no_longer_than(statement, MAX_STATEMENT, "The statement")
    if parts.note:
        reader.fields["note"] = no_longer_than(parts.note, MAX_NOTE, "The Referee paragraph")
    task = reader.task()
    _check_label(parts.label, task)
    return task


def _check_label(label: str, task: Task) -> None:
    """A roll that was meant to be secret must not go out in the open because of a misplaced `#`."""
    for word in WORD.findall(label.lower()):
        meant = "uncertain" if word[:2] == "un" and near_miss(word, ["uncertain"]) else word
        if meant in ("uncertain", "secret", "hidden") and not getattr(task, meant):
            raise Refusal(
                f"The label says {quote(word)}, but the task isn't {meant}. Put `{meant}` before "
                "the `#`, or start with a statement instead: `To find the way: routine`."
            )


def _are_terms(text: str) -> bool:
    """`To scan (uncertain)` is an uncertain task. `To scan (the wreck)` is only a statement."""
    reader = ProfileReader(plain(text), STANDARD)
    try:
        reader.read_terms()
    except Refusal:
        return False
    return bool(reader.fields.keys() - {"assets"})


def _statement_and_rest(text: str) -> tuple[str, str]:
    statement, colon, rest = text.partition(":")
    if colon:
        return statement, rest
    if start := _PROFILE_START.search(text):
        return text[: start.start()], text[start.end() :]
    raise Refusal("End the statement with a colon, as in `To open the hatch: routine str`.")


def _unwrapped(text: str, opener: str) -> str:
    """Drops the closing half of emphasis that was opened before `Referee:`."""
    text = text.strip()
    return text.removeprefix(opener) if text.startswith(opener) else text.removesuffix(opener)
