"""The shape of the career tables in book1.toml."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Throw(Struct, frozen=True):
    target: int
    dms: tuple[tuple[str, int, int], ...] = ()

    def dm(self, scores: dict[str, int]) -> int:
        return sum(dm for name, least, dm in self.dms if scores[name] >= least)


class Service(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    enlistment: Throw
    survival: Throw
    reenlistment: int
    tables: dict[str, tuple[str, ...]]
    benefits: tuple[str, ...]
    cash: tuple[int, ...]
    commission: Throw | None = None
    promotion: Throw | None = None
    ranks: tuple[str, ...] = ()
    awards_by_rank: dict[int, str] = {}  # rank 0 is on joining
    skills_per_later_term: int = 1
    pension: bool = True


class Aging(Struct, frozen=True):
    from_age: int
    checks: tuple[tuple[str, int, int], ...]


class Book(Struct, frozen=True):
    titles: tuple[tuple[str, str], ...]
    aging: tuple[Aging, ...]
    specialities: dict[str, tuple[str, ...]]
    services: tuple[Service, ...]


@cache
def book1() -> Book:
    text = files(__package__).joinpath("book1.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Book, str_keys=True)
