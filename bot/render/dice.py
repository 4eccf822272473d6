"""Plain dice, with every die shown."""

from bot.render.message import Card, Colour, Message, dotted, escape, lines
from traveller.notation.plain_dice import Expression, ThrownTerm


def dice_message(expression: Expression, throws: list[list[ThrownTerm]]) -> Message:
    target = expression.target
    totals = [sum(each.value for each in throw) for throw in throws]
    formula = _joined([(term.sign, term.written) for term in expression.terms])
    if expression.repeats > 1:
        formula = f"{expression.repeats} × {formula}"
    verdicts = [
        "" if target is None else "✅ Success" if total >= target else "❌ Failure"
        for total in totals
    ]
    rows = [
        dotted(
            f"{_joined([(each.term.sign, _faces(each)) for each in throw])} = **{total}**",
            verdict if len(throws) > 1 else "",
        )
        for throw, total, verdict in zip(throws, totals, verdicts, strict=True)
    ]
    title = f"🎲 {', '.join(map(str, totals))}"
    colour = Colour.PLAIN
    if len(throws) == 1 and target is not None:
        title = dotted(title, verdicts[0])
        colour = Colour.SUCCESS if totals[0] >= target else Colour.FAILURE
    aim = "" if target is None else f" vs {target}+"
    return Message(
        [Card(title, lines(dotted(formula + aim, escape(expression.label)), *rows), colour=colour)]
    )


def _joined(parts: list[tuple[int, str]]) -> str:
    return " ".join(f"{'+' if sign > 0 else '−'} {text}" for sign, text in parts).removeprefix("+ ")


def _faces(thrown: ThrownTerm) -> str:
    term = thrown.term
    if not thrown.faces:
        return term.written
    faces = [
        f"~~{face}~~" if at in thrown.dropped else str(face) for at, face in enumerate(thrown.faces)
    ]
    joint = ", " if term.keep or 10 in term.weights else "−" if term.weights else "+"
    return f"({joint.join(faces)})" + (f"×{term.times}" if term.times > 1 else "")
