"""Runs the procedure: again from stored answers and dice, or all at once at random."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from traveller.careers.life import Life, Question
from traveller.careers.procedure import DRAFT, MUSTER_OUT, REENLIST, THROW_SCORES, live
from traveller.dice import Dice
from traveller.errors import Refusal, quote
from traveller.values import Faces, Name, Value

MAX_ANSWERS = 500

_GIVEN_NAMES = """Ada Anders Bela Cass Dara Eneri Farid Gani Hana Ilya Jun Kesh Lio Mara Nils Odile
    Pavel Quin Rhea Sharik Tomas Uma Vik Wen Yara Zev""".split()
_FAMILY_NAMES = """Abara Brandt Castell Dunmore Ekwall Ferro Gashiir Holt Ishimaru Jarl Khugi
    Lindqvist Moreau Nakar Okonjo Prakash Quill Rourke Sandoval Tarn Ulan Voss Whitlock
    Yun Zamora""".split()


class Progress(Value, frozen=True):
    """All that has been chosen and thrown. Replaying it always reaches the same place."""

    answers: Annotated[tuple[Name, ...], Meta(max_length=MAX_ANSWERS)] = ()
    throws: tuple[Faces, ...] = ()


class Step(NamedTuple):
    progress: Progress
    life: Life
    news: list[str]  # the events since the last answer
    question: Question | None  # None when the career is over


def advance(progress: Progress, dice: Dice, answer: str | None = None) -> Step:
    """Replays `progress`, then gives `answer` and throws whatever follows from it."""
    answers = progress.answers if answer is None else (*progress.answers, answer)
    if len(answers) > MAX_ANSWERS:
        raise Refusal("This character has taken too many steps. Please start over.")
    earlier, throws = iter(progress.throws), []

    def recorded(count: int, sides: int) -> tuple[int, ...]:
        faces = next(earlier, None) or dice(count, sides)
        if len(faces) != count:
            raise Refusal("This character's stored dice don't fit its answers.")
        throws.append(faces)
        return faces

    life = Life(recorded)
    procedure = live(life)
    question: Question | None = next(procedure)
    seen = 0
    for given in answers:
        if question is None or given not in question.actions + question.menu:
            raise Refusal(f"{quote(given)} isn't one of the choices at this step.")
        seen = len(life.events)
        try:
            question = procedure.send(given)
        except StopIteration:
            question = None
    return Step(Progress(answers, tuple(throws)), life, life.events[seen:], question)


def random_life(dice: Dice) -> Life:
    life = Life(dice)
    procedure = live(life)
    question = next(procedure)
    try:
        while True:
            question = procedure.send(_random_answer(question, dice))
    except StopIteration:
        return life


def random_name(dice: Dice) -> str:
    return f"{_pick(_GIVEN_NAMES, dice)} {_pick(_FAMILY_NAMES, dice)}"


def _random_answer(question: Question, dice: Dice) -> str:
    if THROW_SCORES in question.actions:
        return THROW_SCORES
    if REENLIST in question.actions:
        return _pick([REENLIST, REENLIST, REENLIST, MUSTER_OUT], dice)
    return _pick([each for each in question.actions or question.menu if each != DRAFT], dice)


def _pick(options: list[str], dice: Dice) -> str:
    return options[dice(1, len(options))[0] - 1]
