"""Bookkeeping, and deleting what is no longer wanted."""

import time

import msgspec

from bot.storage.connection import Connection

DAY = 86400
LOOSE_ROLL_DAYS = 7  # rolls outside any campaign are kept only for their Try again button
OFFER_DAYS = 14
CHUNK = 250  # rolls deleted in one transaction, so that other tables aren't kept waiting


def first_sight(db: Connection, interaction: int) -> bool:
    insert = "INSERT OR IGNORE INTO interactions VALUES (?, ?)"
    return db.execute(insert, (interaction, int(time.time()))).rowcount == 1


def recall(db: Connection, key: str) -> str | None:
    value: str | None = db.value("SELECT value FROM meta WHERE key = ?", key)
    return value


def remember(db: Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def guilds(db: Connection) -> dict[int, bool]:
    """Each server that has a campaign, and whether its campaigns are due to be deleted."""
    select = """SELECT json_array(guild, max(delete_at IS NOT NULL)) AS doc FROM campaigns
        WHERE guild > 0 GROUP BY guild"""
    return dict(msgspec.json.decode(db.gather(select)))


def delete_some_expired(db: Connection, now: int) -> bool:
    """Says whether there may be more."""
    campaign = db.value("SELECT id FROM campaigns WHERE delete_at <= ? LIMIT 1", now)
    if campaign is not None:
        if not _delete_some(db, "rolls", "campaign = ?", campaign):
            db.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))
        return True
    return (
        _delete_some(
            db, "rolls", "campaign IS NULL AND id < ?", (now - LOOSE_ROLL_DAYS * DAY) * 10**9
        )
        or _delete_some(db, "offers", "id < ?", (now - OFFER_DAYS * DAY) * 10**9)
        or _delete_some(db, "interactions", "at < ?", now - DAY)
    )


def delete_some_rolls_of(db: Connection, user: int) -> bool:
    return _delete_some(db, "rolls", "user = ?", user)


def forget_user(db: Connection, user: int) -> None:
    """Everything but their own rolls, which may be many."""
    theirs = "campaign IN (SELECT campaign FROM seats WHERE user = :user)"
    characters = f"SELECT id FROM characters WHERE {theirs} AND owner = :user"
    for statement in (
        f"""DELETE FROM points WHERE {theirs} AND json_extract(doc, '$.reason') != 'grant'
            AND json_extract(doc, '$.holder') IN ({characters})""",
        f"DELETE FROM characters WHERE id IN ({characters})",
        f"DELETE FROM drafts WHERE {theirs} AND user = :user",
        f"""UPDATE rolls SET doc = json_set(doc, '$.stand_in', 0) WHERE {theirs}
            AND json_extract(doc, '$.stand_in') = :user""",
        f"""UPDATE calls SET doc = json_set(doc, '$.players', json((SELECT json_group_array(
                CASE value WHEN :user THEN 0 ELSE value END) FROM json_each(doc, '$.players'))))
            WHERE {theirs} AND :user IN (SELECT value FROM json_each(doc, '$.players'))""",
        "DELETE FROM offers WHERE :user IN (user, json_extract(doc, '$.terms.player'))",
        "DELETE FROM secrets WHERE user = :user",
        "DELETE FROM direct_channels WHERE user = :user",
        "DELETE FROM seats WHERE user = :user",
    ):
        db.execute(statement, {"user": user})


def _delete_some(db: Connection, table: str, where: str, *params: object) -> bool:
    some = f"SELECT id FROM {table} WHERE {where} LIMIT {CHUNK}"
    return db.execute(f"DELETE FROM {table} WHERE id IN ({some})", params).rowcount > 0
