"""Tasks that wait to be rolled: saved ones, called ones, and offers behind a button."""

import msgspec

from bot.storage.connection import Connection, Documents
from bot.storage.records import Call, Offer, SavedTask, Terms

LIBRARY = Documents("library", SavedTask, "campaign key name", key="campaign, key")
CALLS = Documents("calls", Call, "id campaign waiting")
OFFERS = Documents("offers", Offer, "id campaign user")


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


def offer(db: Connection, campaign: int | None, user: int, terms: Terms) -> int:
    return OFFERS.put(db, Offer(db.new_id(), campaign, user, terms)).id


def offered(db: Connection, id: int, campaign: int | None, user: int) -> Terms | None:
    found = OFFERS.first(db, "id = ? AND campaign IS ? AND user = ?", id, campaign, user)
    return found.terms if found else None


def withdraw(db: Connection, offer: int) -> None:
    OFFERS.delete(db, "id = ?", offer)
