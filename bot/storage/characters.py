"""Characters, those still being generated, and their pool ledger."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from bot.storage.connection import Connection, Documents
from bot.storage.records import Character, Draft
from traveller.pools import Entry

CHARACTERS = Documents("characters", Character, "id campaign owner key name removed")
DRAFTS = Documents("drafts", Draft, "campaign user", key="campaign, user")


class Listed(NamedTuple):
    """A character without its sheet."""

    id: int
    key: str
    name: str
    owner: int | None


_decode_roster = msgspec.json.Decoder(list[Listed]).decode
_decode_entries = msgspec.json.Decoder(list[Entry]).decode


def roster(db: Connection, campaign: int) -> list[Listed]:
    select = "SELECT json_array(id, key, name, owner) AS doc FROM characters"
    return _decode_roster(
        db.gather(f"{select} WHERE campaign = ? AND removed = 0 ORDER BY key", campaign)
    )


def present(db: Connection, campaign: int, id: int | None) -> Character | None:
    return CHARACTERS.first(db, "id = ? AND campaign = ? AND NOT removed", id, campaign)


def named(db: Connection, campaign: int, key: str) -> list[Character]:
    """Removed ones too. A player's character may share its name with an NPC."""
    return CHARACTERS.all(db, "campaign = ? AND removed IN (0, 1) AND key = ?", campaign, key)


def owned(db: Connection, campaign: int, owner: int | None) -> list[Character]:
    return CHARACTERS.all(
        db, "campaign = ? AND owner IS ? AND NOT removed ORDER BY id", campaign, owner
    )


def count_owned(db: Connection, campaign: int, owner: int | None) -> int:
    return CHARACTERS.count(db, "campaign = ? AND owner IS ? AND NOT removed", campaign, owner)


def party(db: Connection, campaign: int) -> list[Character]:
    return CHARACTERS.all(db, "campaign = ? AND owner > 0 AND NOT removed ORDER BY id", campaign)


def active(db: Connection, campaign: int, user: int) -> Character | None:
    chosen = db.value("SELECT character FROM seats WHERE campaign = ? AND user = ?", campaign, user)
    return present(db, campaign, chosen)


def draft(db: Connection, campaign: int, user: int) -> Draft | None:
    return DRAFTS.first(db, "campaign = ? AND user = ?", campaign, user)


def drop_draft(db: Connection, campaign: int, user: int) -> None:
    DRAFTS.delete(db, "campaign = ? AND user = ?", campaign, user)


def entries(db: Connection, campaign: int) -> list[Entry]:
    return _decode_entries(
        db.gather("SELECT doc FROM points WHERE campaign = ? ORDER BY id", campaign)
    )


def record(db: Connection, campaign: int, added: Iterable[Entry]) -> None:
    rows = [(campaign, msgspec.json.encode(entry).decode()) for entry in added]
    db.executemany("INSERT INTO points (campaign, doc) VALUES (?, ?)", rows)


def clear_ledger(db: Connection, campaign: int) -> None:
    db.execute("DELETE FROM points WHERE campaign = ?", (campaign,))
    CHARACTERS.delete(db, "campaign = ? AND removed = 1", campaign)
