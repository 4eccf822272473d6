"""The operator's settings."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import platformdirs

from bot.errors import SetupError
from traveller.text import did_you_mean

DEFAULT_FILE = Path("config.toml")
DEFAULT_ROLLS_PER_MINUTE = 120
_EXPECTED = {
    "token": "the bot's token, in quotes",
    "database": "the path of a file, in quotes",
    "rolls_per_minute": "a whole number of 0 or more, without quotes",
}


class Config(NamedTuple):
    database: Path
    token: str = ""
    rolls_per_minute: int = DEFAULT_ROLLS_PER_MINUTE

    def required_token(self) -> str:
        if not self.token:
            raise SetupError(
                "There is no bot token. Copy config.example.toml to config.toml and put the token "
                "there, or set DISCORD_TOKEN. To try the bot without one, run its `demo` command."
            )
        if not re.fullmatch(r"[\w.=+/-]+", self.token, re.ASCII):
            raise SetupError(
                "The bot token has spaces or other characters that no token has. "
                "Copy it again from the Bot page of Discord's Developer Portal."
            )
        return self.token


class _File(msgspec.Struct):
    token: str = ""
    database: Annotated[str, msgspec.Meta(pattern=r"^[^\x00-\x1f]+\Z")] | None = None
    rolls_per_minute: Annotated[int, msgspec.Meta(ge=0)] = DEFAULT_ROLLS_PER_MINUTE


def load_config(given: Path | None) -> Config:
    path = given or DEFAULT_FILE
    if not given and not path.exists() and Path(f"{path}.txt").exists():
        raise SetupError(f"Rename {path}.txt to {path}: the editor added .txt to its name.")
    file = _read(path) if given or path.exists() else _File()
    database = platformdirs.user_data_path("traveller-bot", appauthor=False) / "traveller.db"
    if file.database:
        database = path.parent / Path(file.database).expanduser()
    token = os.environ.get("DISCORD_TOKEN", "").strip() or file.token.strip()
    return Config(database.resolve(), token, file.rolls_per_minute)


def _read(path: Path) -> _File:
    try:
        keys = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SetupError(f"Can't read {path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise SetupError(f"{path} isn't UTF-8 text. Save it again, with UTF-8 encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise SetupError(
            f"{path} isn't valid TOML: {error}. Each line is `key = value`, with plain spaces, "
            "text in straight quotes and a Windows path in single quotes. "
            "See config.example.toml."
        ) from None
    for name, value in keys.items():
        if name not in _EXPECTED:
            hint = did_you_mean(name, _EXPECTED) or f" The keys are {', '.join(_EXPECTED)}."
            raise SetupError(f"{path} has an unknown key, `{name[:20]}`.{hint}")
        try:
            msgspec.convert({name: value}, _File)
        except msgspec.ValidationError:
            raise SetupError(f"In {path}, `{name}` must be {_EXPECTED[name]}.") from None
    return _File(**keys)
