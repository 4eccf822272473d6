"""Where dice come from."""

import secrets
from collections.abc import Callable

# Given a count and a number of sides, the faces thrown.
Dice = Callable[[int, int], tuple[int, ...]]


def fair_dice(count: int, sides: int) -> tuple[int, ...]:
    """Dice from the operating system's randomness: one draw, read as digits in base `sides`."""
    draw = secrets.randbelow(sides**count)
    faces = []
    for _ in range(count):
        draw, face = divmod(draw, sides)
        faces.append(face + 1)
    return tuple(faces)
