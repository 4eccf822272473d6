"""The rulesets, and the settings with which a campaign varies them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from traveller.values import Name, Value

LEVEL = 4  # points between two rungs of the ladder
DM_CAP = 8
MAX_WEALTH_SHIFT = 6
MAX_LISTED_SKILLS = 50

SkillNames = Annotated[tuple[Name, ...], Meta(max_length=MAX_LISTED_SKILLS)]


@dataclass(frozen=True)
class Ruleset:
    title: str
    simple_target: int
    rungs: tuple[str, ...]
    characteristic_dm: Callable[[int, int], int]  # of the score and the stated target
    unskilled_levels: int = 0
    unskilled_dm: int = 0

    def target(self, rung: int) -> int:
        return self.simple_target + LEVEL * rung

    def difficulty(self, target: int) -> str:
        """`Routine 7+`, or the bare number when no named rung has it."""
        rung, between = divmod(target - self.simple_target, LEVEL)
        named = not between and 0 <= rung < len(self.rungs)
        return f"{self.rungs[rung]} {target}+" if named else f"{target}+"


def _against_target(score: int, target: int) -> int:
    steps = min(2, abs(score - target) // LEVEL)
    return steps if score > target else -steps


RULESETS = {
    "megatraveller": Ruleset(
        title="MegaTraveller",
        simple_target=3,
        rungs=("Simple", "Routine", "Difficult", "Formidable", "Impossible"),
        characteristic_dm=lambda score, _target: score // 5,
        unskilled_levels=1,
    ),
    "house": Ruleset(
        title="Classic house rules",
        simple_target=4,
        rungs=("Simple", "Routine", "Difficult", "Extreme", "Impossible"),
        characteristic_dm=_against_target,
        unskilled_dm=-3,
    ),
}
DEFAULT_RULESET = "megatraveller"
RulesetName = Annotated[str, Meta(pattern=rf"^({'|'.join(RULESETS)})\Z")]


class Settings(Value, frozen=True):
    ruleset: RulesetName = DEFAULT_RULESET
    pools: bool = True
    points_add_rank: bool = False
    impressions: bool = False
    dm_cap: bool = False
    level_zero_skills: SkillNames = ()
    extra_skills: SkillNames = ()
    extra_combat_skills: SkillNames = ()
    wealth_shift: Annotated[int, Meta(ge=0, le=MAX_WEALTH_SHIFT)] = 0

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.ruleset]
