"""Transactions: each runs whole on aiosqlite's thread, and is durable before its caller goes on."""

import asyncio
import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import aiosqlite

from bot.errors import StorageError
from bot.storage.connection import Connection

R = TypeVar("R")
LARGEST_BATCH = 64


class _Job(NamedTuple):
    work: Callable[[Connection], Any]
    writes: bool
    done: asyncio.Future[Any]


class Database(aiosqlite.Connection):
    """Work that arrives during a commit shares the next one, and its one flush to disk.

    A transaction is a plain function, so no other can interleave with it, it costs one hop
    between threads however many statements it has, and cancelling its caller can't halve it.
    """

    def __init__(self, connect: Callable[[], Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        self._queue: list[_Job] = []
        self._worker: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[Connection], R], *, writes: bool = True) -> R:
        done: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._queue.append(_Job(work, writes, done))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work_off_queue())
        return await done

    async def close(self) -> None:
        if self._worker:
            await asyncio.wait([self._worker])
        await super().close()
        if self._thread.is_alive():  # after a failed start, aiosqlite lets it outlive the loop
            self._thread.join()

    async def _work_off_queue(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:LARGEST_BATCH], self._queue[LARGEST_BATCH:]
            try:
                results = await self._execute(self._commit, batch)  # type: ignore[no-untyped-call]
            except (sqlite3.Error, ValueError) as error:  # ValueError: aiosqlite has closed
                results = [(None, StorageError(str(error))) for _ in batch]
            for job, (result, failure) in zip(batch, results, strict=True):
                if job.done.cancelled():
                    continue
                if failure:
                    job.done.set_exception(failure)
                else:
                    job.done.set_result(result)

    def _commit(self, batch: list[_Job]) -> list[tuple[Any, Exception | None]]:
        db = cast(Connection, self._conn)
        db.execute("BEGIN IMMEDIATE" if any(job.writes for job in batch) else "BEGIN")
        try:
            results = [_run_alone(db, job) for job in batch]
            db.commit()
        except BaseException:
            db.rollback()
            raise
        return results


def _run_alone(db: Connection, job: _Job) -> tuple[Any, Exception | None]:
    """A job that raises leaves nothing behind, and its neighbours stand."""
    if job.writes:
        db.execute("SAVEPOINT job")
    try:
        return job.work(db), None
    except sqlite3.OperationalError:
        raise  # A full disk or a lock: SQLite may have dropped the whole transaction.
    except Exception as error:
        if job.writes:
            db.execute("ROLLBACK TO job")
        return None, error
    finally:
        if job.writes and db.in_transaction:
            db.execute("RELEASE job")
