"""`/task` from a sheet at 32 tables at once, against the floor."""

import asyncio
import random
import time
from collections import defaultdict
from statistics import median

from benchmarks import inputs
from benchmarks.rig import CHANNELS, FLOOR, TABLES, p99, print_table, rig

ROUNDS, ROLLS_AT_A_TABLE = 10, 100


async def seat_tables(bot, chance, channels):
    return {each: await inputs.start_campaign(bot.discord, chance, each) for each in channels}


async def play(host, tables, seed, rolls=ROLLS_AT_A_TABLE):
    """Each table rolls again as soon as it has its answer. Returns the waits."""
    chance, waits = random.Random(seed), []

    async def table(channel, held):
        for player in chance.choices(list(held), k=rolls):
            line = inputs.task_line(chance, held[player])
            began = time.perf_counter()
            said = await host.discord.slash(player, channel, "task", what=line)
            waits.append(time.perf_counter() - began)
            assert not said.private, said.text

    await asyncio.gather(*(table(*each) for each in tables.items()))
    return waits


async def _round(host, tables, seed, rolls):
    cpu, requests, began = host.cpu_seconds(), host.discord.request_count, time.perf_counter()
    waits = await play(host, tables, seed, rolls)
    return {
        "CPU per roll, ms": 1000 * (host.cpu_seconds() - cpu) / len(waits),
        "Replies a second": len(waits) / (time.perf_counter() - began),
        "Wait p50, ms": 1000 * median(waits),
        "Wait p99, ms": 1000 * p99(waits),
        "Requests to Discord per roll": (host.discord.request_count - requests) / len(waits),
    }


async def measure(seed):
    figures = defaultdict(lambda: defaultdict(list))
    async with rig(FLOOR) as floor, rig() as bot:
        tables = await seat_tables(bot, random.Random(seed), CHANNELS[:TABLES])
        one_table = dict([next(iter(tables.items()))])
        for host in (floor, bot):
            await play(host, tables, seed, 10)
        for n in range(ROUNDS):
            for host in (floor, bot):
                found = await _round(host, tables, seed + n + 1, ROLLS_AT_A_TABLE)
                alone = await _round(host, one_table, seed + n + 1, 500)
                found["CPU per roll at one table alone, ms"] = alone["CPU per roll, ms"]
                for name, value in found.items():
                    figures[name][host].append(value)
        for host in (floor, bot):
            figures["Peak memory, MB"][host].append(host.megabytes())
        for host in (floor, bot) * 7:
            await host.stop()
            figures["Time to connect, s"][host].append(await host.timed_start())
        await bot.stop()
        ((rolls,),) = bot.query("SELECT count(*) FROM rolls")
        disk = bot.database.stat().st_size / rolls
    medians = {name: (median(each[floor]), median(each[bot])) for name, each in figures.items()}
    print_table(
        ("Measure", "Floor", "Bot", "Ratio"),
        [(name, f"{a:.4g}", f"{b:.4g}", f"{b / a:.2f}") for name, (a, b) in medians.items()],
    )
    print(f"Disk: {disk:.0f} kB per 1,000 rolls\n")
