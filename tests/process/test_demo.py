"""`traveller-bot demo`, in a real browser."""

import asyncio
import re

import pytest

from tests.support.browser import CHROMIUM, PHONE, open_screen
from tests.support.host import Host


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
async def test_a_roll_and_a_secret_on_a_phone(tmp_path, discord):
    host = Host(tmp_path, discord)
    host.process = await host.spawn(
        ("demo", "--no-browser"), asyncio.subprocess.PIPE, PYTHONPATH=""
    )
    try:
        url = re.search(r"http://\S+", (await host.process.stdout.readline()).decode())[0]
        async with open_screen(url, PHONE) as screen:
            await screen.shows("@Bo")
            await screen.type("/task", "difficult electronics edu 10 min hasty jot")
            await screen.shows("+1 Jack-o-Trades")
            await screen.type("/task", "routine recon int uncertain")
            await screen.tap("Peek")
            await screen.shows("only for those who were referees")
            await screen.view_as("Referee")
            await screen.tap("Peek")
            await screen.shows("truth")
    finally:
        code = await host.stop()
    assert (code, host.database.exists()) == (0, False)
