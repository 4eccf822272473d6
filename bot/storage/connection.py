"""The connection that use cases are handed, and how records map to tables."""

import sqlite3
import time
from typing import Any, Generic, TypeVar

import msgspec

T = TypeVar("T")


class Connection(sqlite3.Connection):
    last_id = 0

    def new_id(self, count: int = 1) -> int:
        """The first of `count` new ids.

        Ids are nanoseconds. They sort by age, and unlike a counter in a button's id they
        don't betray that a roll was made in between.
        """
        first = max(time.time_ns(), self.last_id + 1)
        self.last_id = first + count - 1
        return first

    def value(self, sql: str, *params: object) -> Any:
        row = self.execute(sql, params).fetchone()
        return row[0] if row else None

    def gather(self, sql: str, *params: object) -> str:
        """The JSON values that `sql` selects as `doc`, in one JSON array.

        Fetched one by one, every row would let go of Python's global lock and queue for it again.
        """
        return f"[{self.value(f'SELECT group_concat(doc) FROM ({sql})', *params) or ''}]"


class Documents(Generic[T]):
    """A table of whole records as JSON, beside the columns that they are looked up by."""

    def __init__(self, table: str, record: type[T], columns: str, key: str = "id") -> None:
        self._table = table
        self._columns = columns.split()
        self.decode = msgspec.json.Decoder(record).decode
        self._decode_all = msgspec.json.Decoder(list[record]).decode  # type: ignore[valid-type]
        names = [*self._columns, "doc"]
        changes = ", ".join(
            f"{name} = excluded.{name}" for name in names if name not in key.split(", ")
        )
        self._put = (
            f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))}) "
            f"ON CONFLICT ({key}) DO UPDATE SET {changes}"
        )

    def put(self, db: Connection, record: T) -> T:
        values = [getattr(record, column) for column in self._columns]
        doc = msgspec.json.encode(record)
        self.decode(doc)  # bounds are checked only on reading, and what is stored must read back
        db.execute(self._put, (*values, doc.decode()))
        return record

    def get(self, db: Connection, id: int | None) -> T | None:
        return None if id is None else self.first(db, "id = ?", id)

    def first(self, db: Connection, where: str, *params: object) -> T | None:
        doc = db.value(f"SELECT doc FROM {self._table} WHERE {where} LIMIT 1", *params)
        return self.decode(doc) if doc else None

    def all(self, db: Connection, where: str, *params: object) -> list[T]:
        return self._decode_all(db.gather(f"SELECT doc FROM {self._table} WHERE {where}", *params))

    def count(self, db: Connection, where: str, *params: object) -> int:
        return int(db.value(f"SELECT count(*) FROM {self._table} WHERE {where}", *params))

    def delete(self, db: Connection, where: str, *params: object) -> None:
        db.execute(f"DELETE FROM {self._table} WHERE {where}", params)
