"""What a button will do, where that is too long for its id."""

from bot.storage.connection import Connection, Documents
from bot.storage.records import Offer, Terms

OFFERS = Documents("offers", Offer, "id campaign user")


def make(db: Connection, campaign: int | None, user: int, terms: Terms) -> int:
    return OFFERS.put(db, Offer(db.new_id(), campaign, user, terms)).id


def made_to(db: Connection, id: int, campaign: int | None, user: int) -> Terms | None:
    found = OFFERS.first(db, "id = ? AND campaign IS ? AND user = ?", id, campaign, user)
    return found.terms if found else None


def withdraw(db: Connection, id: int) -> None:
    OFFERS.delete(db, "id = ?", id)


def withdraw_sheets(db: Connection, campaign: int, user: int) -> None:
    where = "campaign = ? AND user = ? AND json_extract(doc, '$.terms.type') = 'sheets'"
    OFFERS.delete(db, where, campaign, user)
