"""A practice table: the real bot, a scratch database, and a simulated Discord in the browser."""

import asyncio
import logging
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bot.app import create_bot
from bot.config import Config
from bot.errors import SetupError
from traveller.dice import Dice, fair_dice

if TYPE_CHECKING:
    import simcord
    from simcord.preview import Preview

SHEETS = {
    "Ana": "Ana Reyes 777A85 Age 34 Pilot-2, Electronics-1, Recon-1, JoT-2, Leader-1, Cr4,000",
    "Bo": "Bo Tarn 9A8764 Age 30 Gun Cbt (Rifle)-2, Brawling-1, Mechanical-1, Tactics-2, Cr500",
    "Referee": "Customs Officer Voss 687896 Admin-2, Brawling-1",
}
THINGS_TO_TRY = """
Type a command's name, press Tab, type the rest, and press Enter.

As Ana:
  /task routine +2
  /task difficult electronics edu 10 min hasty jot
  /task routine recon int uncertain
  /odds difficult pilot dex 10 sec
  /character generate
As Referee (change the viewer at the top of the page):
  tap Peek under the uncertain roll, since this page shows no direct messages
  /call @patch a hull breach
  /session end

Nothing is kept. Press Ctrl-C to stop."""


class PracticeTable(NamedTuple):
    env: "simcord.Env"
    channel: "simcord.ChannelHandle"
    people: dict[str, "simcord.MemberActor"]

    def preview(self, port: int | None = None) -> "Preview":
        viewers = list(self.people.values())
        return self.env.preview(self.channel, viewers=viewers, layout="channel", port=port)


@asynccontextmanager
async def practice_table(dice: Dice = fair_dice) -> AsyncIterator[PracticeTable]:
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "PIL"))):
        raise SetupError(
            "The demo needs its extra. Run `python run.py demo`, "
            'or `pip install ".[demo]"` in a clone.'
        )
    logging.getLogger("discord").setLevel(logging.ERROR)  # simcord's own client warns as it loads
    import simcord
    from simcord.preview._markdown import _FIELD_POLICIES

    # Discord shows mentions in an embed by name, where the preview would show their ids.
    _FIELD_POLICIES["embed_description"].update(mentions=True, commands=True)
    with tempfile.TemporaryDirectory() as scratch:
        bot = create_bot(Config(Path(scratch, "demo.db")), dice)
        try:
            async with simcord.run(bot, shard_count=1, check_errors=False) as env:
                env.backend.bot_user.name = "Traveller"
                guild = env.create_guild("Practice table")
                channel = guild.create_text_channel("spinward-run")
                people = {name: guild.add_member(env.create_user(name)) for name in SHEETS}
                await people["Referee"].slash(channel, "campaign create", name="Spinward Run")
                await people["Referee"].slash(channel, "library starter")
                for name, sheet in SHEETS.items():
                    await people[name].slash(channel, "character add", sheet=sheet)
                yield PracticeTable(env, channel, people)
        finally:
            await bot.close()


async def run_demo(stop: asyncio.Event, port: int | None, *, open_browser: bool) -> None:
    logging.getLogger("bot").setLevel(logging.WARNING)  # its invite link would lead nowhere
    async with practice_table() as table:
        try:
            async with table.preview(port) as preview:
                print(f"The practice table is at {preview.url}\n{THINGS_TO_TRY}", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await stop.wait()
        except OSError as error:
            raise SetupError(
                f"Can't open the demo's port: {error.strerror}. Try another `--port`."
            ) from None
