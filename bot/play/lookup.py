"""Finding characters by the names that people type, without betraying an NPC to a player."""

from bot.play.access import STALE, Table
from bot.storage import characters
from bot.storage.characters import Listed
from bot.storage.records import Character
from traveller.errors import Refusal, quote
from traveller.text import did_you_mean, key

NPC_MARK = " (NPC)"


def playable(table: Table) -> list[Listed]:
    roster = characters.roster(table.db, table.campaign.id)
    return [each for each in roster if table.may_play(each.owner)]


def find_playable(table: Table, typed: str | None) -> Character:
    """One of the visitor's own characters, or any for a referee. The active one by default."""
    if typed is None:
        if table.active is None:
            raise Refusal(
                "You have no active character here. See `/character add` and `/character use`."
            )
        return table.active
    choices = playable(table)
    if typed.endswith(NPC_MARK) and not any(each.name == typed for each in choices):
        typed, choices = (
            typed.removesuffix(NPC_MARK),
            [each for each in choices if each.owner is None],
        )
    found = matching(typed, choices)
    if len(found) != 1:
        raise _not_found(typed, found, choices, "" if table.is_referee else " of yours")
    return by_id(table, found[0].id)


def find_opponent(table: Table, typed: str) -> Character:
    """A player can oppose an NPC whose name they know, but is offered none."""
    roster = characters.roster(table.db, table.campaign.id)
    known = [each for each in roster if table.is_referee or each.owner is not None]
    found = matching(typed, known) or matching(typed, roster)
    if len(found) != 1:
        raise _not_found(typed, [each for each in found if each in known], known, "")
    return by_id(table, found[0].id)


def by_id(table: Table, id: int) -> Character:
    character = characters.present(table.db, table.campaign.id, id)
    if character is None:
        raise Refusal("That character has been removed.")
    return character


def playable_by_id(table: Table, id: int) -> Character:
    character = characters.present(table.db, table.campaign.id, id)
    if character is None or not table.may_play(character.owner):
        raise Refusal(STALE)
    return character


def matching(typed: str, choices: list[Listed]) -> list[Listed]:
    """By the whole name, or else by whole words of it: `ana` finds Ana Reyes."""
    wanted = key(typed)
    if exact := [each for each in choices if each.key == wanted]:
        return [max(exact, key=lambda each: each.owner is not None)]
    words = set(map(key, typed.split())) - {""}
    return [
        each
        for each in choices
        if words
        and all(word in each.key for word in words)
        and words <= set(map(key, each.name.split()))
    ]


def _not_found(typed: str, found: list[Listed], choices: list[Listed], whose: str) -> Refusal:
    if len(found) > 1:
        return Refusal(
            f"{quote(typed)} could be {quote(found[0].name)} or {quote(found[1].name)}. "
            "Give the full name."
        )
    hint = did_you_mean(typed, [each.name for each in choices]) or " See `/character list`."
    return Refusal(f"No character{whose} is called {quote(typed)}.{hint}")
