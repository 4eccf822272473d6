import logging
from contextlib import asynccontextmanager

import pytest
import simcord
from hypothesis import HealthCheck, settings

from tests.support.world import World

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def open_world(tmp_path, caplog):
    @asynccontextmanager
    async def opened(name="traveller.db", **options):
        world = World(tmp_path / name, **options)
        env = simcord.Env(world.bot, shard_count=1)
        try:
            await env.start()
            world.furnish(env)
            await env.settle()
            yield world
        finally:
            await env.shutdown()
            await world.bot.close()
        env.raise_errors()
        # The bot answers even a crash politely, so only its log tells of one.
        crashes = [
            each
            for each in caplog.get_records("call")
            if each.exc_info and each.levelno >= logging.ERROR
        ]
        assert not crashes, logging.Formatter().format(crashes[0])

    return opened


@pytest.fixture
async def bare(open_world):
    """A server where nothing has been set up."""
    async with open_world() as world:
        yield world


@pytest.fixture
async def w(bare):
    """A campaign with a referee, and sheets for Ana and Bo."""
    await bare.start_campaign()
    return bare
