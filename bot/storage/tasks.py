"""Tasks that wait to be rolled: saved ones and called ones."""

import msgspec

from bot.storage.connection import Connection, Documents
from bot.storage.records import Call, SavedTask

LIBRARY = Documents("library", SavedTask, "campaign key name", key="campaign, key")
CALLS = Documents("calls", Call, "id campaign waiting")


def saved(db: Connection, campaign: int, key: str) -> SavedTask | None:
    return LIBRARY.first(db, "campaign = ? AND key = ?", campaign, key)


def all_saved(db: Connection, campaign: int) -> list[SavedTask]:
    return LIBRARY.all(db, "campaign = ? ORDER BY rowid", campaign)


def saved_names(db: Connection, campaign: int) -> dict[str, str]:
    """By key."""
    select = "SELECT json_array(key, name) AS doc FROM library WHERE campaign = ? ORDER BY key"
    return dict(msgspec.json.decode(db.gather(select, campaign)))


def unsave(db: Connection, campaign: int, key: str) -> None:
    LIBRARY.delete(db, "campaign = ? AND key = ?", campaign, key)


def waiting_calls(db: Connection, campaign: int, skip: int, most: int) -> tuple[list[Call], int]:
    """The newest first, and how many there are in all."""
    where = "campaign = ? AND waiting = 1"
    page = CALLS.all(db, f"{where} ORDER BY id DESC LIMIT ? OFFSET ?", campaign, most, skip)
    return page, CALLS.count(db, where, campaign)
