import pytest

from tests.process.table import CHANNEL, Table
from tests.support.host import Host
from tests.support.stand_in import TOKEN, StandIn


@pytest.fixture
async def discord():
    async with StandIn([CHANNEL]).serving() as stand_in:
        yield stand_in


@pytest.fixture
async def host(tmp_path, discord):
    host = Host(tmp_path, discord)
    yield host
    await host.kill()
    if host.process:
        for never in ("Traceback", TOKEN, "interaction-token", "truth", "🎲"):
            assert never not in host.log, host.log


@pytest.fixture
async def table(host, discord):
    """The bot is running, with a campaign and sheets for Ana and Bo."""
    await host.start()
    table = Table(discord)
    await table.start_campaign()
    return table
