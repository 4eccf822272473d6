"""Writes a task so that reading it gives the same task."""

from traveller.notation.durations import write_increment
from traveller.notation.task_line import split_line
from traveller.notation.words import FLAGS, STANDARD
from traveller.rulesets import Ruleset
from traveller.task import Asset, Care, Modifier, Pool, Task

INDENT = "    "


def write_profile(task: Task, rules: Ruleset = STANDARD.rules) -> str:
    """`Routine, Mechanical, Int, 2 min (hazardous)`"""
    difficulty = rules.rungs[task.rung] if task.target is None else f"{task.target}+"
    return write_terms(task, difficulty)


def write_terms(task: Task, difficulty: str) -> str:
    terms = [difficulty, *_sides(task), *map(_modifier, task.modifiers)]
    if task.opponent:
        terms.append(f"vs {task.opponent}")
    if task.increment is not None:
        terms.append(write_increment(task.increment))
    qualifiers = [written for written, field in FLAGS.items() if getattr(task, field)]
    if task.mishap_cap:
        qualifiers.append(f"max {task.mishap_cap}")
    if task.care is not Care.NORMAL:
        qualifiers.append(task.care)
    if task.spend:
        pool = (
            {Pool.JACK_O_TRADES: " jot", Pool.TACTICS: " tactics"}.get(task.pool, "")
            if task.pool
            else ""
        )
        qualifiers.append(f"spend{pool} {task.spend}")
    profile = " ".join(each if each.endswith(";") else f"{each}," for each in terms)[:-1]
    if not qualifiers:
        return profile
    # Without a comma, `+3 (offensive)` could be one DM and its name.
    brings_dm = task.offensive or task.vs_defensive or task.untrained
    comma = "," * (brings_dm and profile.endswith(("+3", "-3")))
    return f"{profile}{comma} ({', '.join(qualifiers)})"


def write_printed(task: Task, rules: Ruleset = STANDARD.rules) -> str:
    """The printed form: statement, profile and Referee paragraph, each on an indented line."""
    lines = [write_profile(task, rules)]
    statement, label = _statement_and_label(task.statement)
    if statement:
        lines.insert(0, f"{statement}:")
    if label:
        lines[-1] += f" # {label}"
    if task.note:
        lines.append(f"Referee: {task.note}")
    return "\n".join(INDENT + line for line in lines)


def _statement_and_label(text: str) -> tuple[str, str]:
    """As much as would read back from a `To …:` line, and the rest for after the `#`."""
    parts = text.split(" · ")
    for count in range(len(parts), 0, -1):
        statement = " · ".join(parts[:count])
        if ":" not in statement and split_line(f"{statement}:").statement == statement:
            return statement, " · ".join(parts[count:])
    return "", text


def _sides(task: Task) -> list[str]:
    if task.defence is None:
        return [_listed(task.assets)] if task.assets else []
    return [f"Off={_listed(task.assets) or 'none'}; Def={_listed(task.defence) or 'none'};"]


def _listed(assets: tuple[Asset, ...]) -> str:
    return ", ".join(" or ".join(map(str, asset)) for asset in assets)


def _modifier(modifier: Modifier) -> str:
    return f"{modifier.value:+}" + (f" ({modifier.label})" if modifier.label else "")
