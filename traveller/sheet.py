"""A character's scores and skills."""

from typing import Annotated

from msgspec import Meta

from traveller import skills
from traveller.text import key
from traveller.values import MAX_LEVEL, MAX_SCORE, Name, Value

CHARACTERISTICS = ("Str", "Dex", "End", "Int", "Edu", "Soc")
UPP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
MAX_SKILLS = 150
MAX_NOTES = 1500

Score = Annotated[int, Meta(ge=0, le=MAX_SCORE)]


class Skill(Value, frozen=True):
    name: Name
    level: Annotated[int, Meta(ge=0, le=MAX_LEVEL)]
    speciality: Name = ""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.speciality})" if self.speciality else self.name

    def __str__(self) -> str:
        return f"{self.title}-{self.level}"

    def level_in(self, wanted: str) -> int | None:
        """The level at which this skill answers to `wanted`, if it does."""
        held = self.speciality or self.name
        if wanted in (self.name, held) or wanted in skills.members(held):
            return self.level
        if held in skills.CASCADES.get(wanted, ()):
            return self.level
        if wanted not in skills.SKILLS and key(wanted) in (key(self.name), key(held)):
            return self.level
        return 0 if wanted in skills.INCLUDES_AT_ZERO.get(held, ()) else None


class Sheet(Value, frozen=True):
    name: Name
    scores: Annotated[tuple[Score, ...], Meta(min_length=6, max_length=6)]
    skills: Annotated[tuple[Skill, ...], Meta(max_length=MAX_SKILLS)] = ()
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""

    @property
    def upp(self) -> str:
        return "".join(UPP_DIGITS[score] for score in self.scores)

    def score(self, characteristic: str) -> int:
        return self.scores[CHARACTERISTICS.index(characteristic)]

    def level(self, wanted: str) -> int | None:
        """The best level held in a skill, or None when unskilled. Levels never add up."""
        levels = [level for each in self.skills if (level := each.level_in(wanted)) is not None]
        return max(levels, default=None)

    def own_skill_names(self) -> list[str]:
        """Skills and specialities that are not on the standard list."""
        return [
            name
            for skill in self.skills
            for name in (skill.name, skill.speciality)
            if name and name not in skills.SKILLS
        ]
