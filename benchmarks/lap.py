"""One lap through every command, button and autocomplete. It leaves things as it found them."""

import time
from collections import defaultdict

from benchmarks import inputs
from benchmarks.rig import CHANNELS
from tests.support.payloads import Mention

HOME, SPARE, LINKED = CHANNELS[0], CHANNELS[-1], CHANNELS[-2]
REFEREE, STRANGER = inputs.referee_of(HOME), 7
ANA, BO, CY, DI = inputs.players_of(HOME)


class Lap:
    def __init__(self, discord, chance, *, skills=10, tasks=50):
        self.discord, self.chance = discord, chance
        self.skills, self.tasks = skills, tasks
        self.waits = defaultdict(list)

    async def prepare(self):
        self.held = await inputs.start_campaign(self.discord, self.chance, HOME, self.skills)
        self.adventure = inputs.adventure(self.chance, self.tasks)
        file = self.discord.upload("adventure.txt", self.adventure)
        await self.discord.slash(REFEREE, HOME, "library import", file=file)
        await self.discord.slash(REFEREE, HOME, "character add", sheet="Guard 887654 Brawling-1")
        await self.discord.slash(ANA, HOME, "task", what="routine")
        self.export = (await self.discord.slash(REFEREE, HOME, "campaign export")).file

    async def run(self):
        await self.slash(REFEREE, "session start")
        for part in (self.rolls, self.calls, self.secrets, self.sheets, self.careers, self.others):
            await part()
        await self.session()
        await self.slash(REFEREE, "session end")

    async def timed(self, name, answer):
        began = time.perf_counter()
        said = await answer
        self.waits[name].append(time.perf_counter() - began)
        assert not said.refused, f"{name}: {said.text}"
        return said

    async def slash(self, user, name, /, channel=HOME, note="", **options):
        return await self.timed(
            f"/{name}{note}", self.discord.slash(user, channel, name, **options)
        )

    async def tap(self, user, said, label, name=None):
        return await self.timed(
            name or f"{label} button", self.discord.tap(user, said.messages[0], label)
        )

    async def complete(self, user, name, /, **options):
        answer = self.discord.complete(user, HOME, name, **options)
        await self.timed(f"/{name} autocomplete", answer)

    def line(self, player=ANA):
        return inputs.task_line(self.chance, self.held[player])

    async def rolls(self):
        await self.complete(ANA, "task", what=self.line()[: self.chance.randint(0, 20)])
        await self.slash(ANA, "task", what=self.line())
        await self.slash(ANA, "task", what=self.line(), spend=1, note=" with a point")
        await self.slash(REFEREE, "task", what="brawling str vs Ana", note=" confrontation")
        await self.tap(BO, await self.slash(BO, "task", what="impossible"), "Try again")
        await self.slash(BO, "roll", dice=f"{self.chance.randint(1, 8)}D+1 8+ dodge")
        odds = await self.slash(BO, "odds", what="difficult int edu 5 min")
        odds = await self.tap(BO, odds, "Spend 1 Jack-o-Trades point", "Points menu")
        await self.tap(BO, odds, "Cautious", "Roll from the odds")
        for side in ("buy", "sell"):
            await self.slash(
                CY, f"wealth {side}", price=f"Cr{self.chance.randint(1, 999)}", what="a rope"
            )
        await self.slash(CY, "pool give", to=Mention(DI), pool="Jack-o-Trades")
        asked = await self.slash(CY, "pool give", to=Mention(DI), pool="Tactics")
        await self.tap(ANA, asked, "Pay with my Leadership")
        await self.slash(REFEREE, "pool set", character="Cy", pool="Tactics", points=1)
        await self.slash(DI, "pool show")

    async def calls(self):
        await self.complete(REFEREE, "call", what="@" + self.chance.choice("mofp"))
        card = await self.slash(REFEREE, "call", what="routine dex end 10 sec hazardous")
        for player in (ANA, BO):
            await self.tap(player, card, "Roll", "Roll on a call")
        panel = await self.tap(CY, card, "Points and odds")
        await self.tap(CY, panel, "Hasty", "Roll from the odds")
        await self.slash(REFEREE, "referee calls")
        desk = await self.tap(REFEREE, card, "Referee")
        await self.tap(REFEREE, desk, "Di", "Absent player menu")
        await self.tap(REFEREE, desk, "Post the card again")
        await self.tap(REFEREE, desk, "Close the call")

    async def secrets(self):
        receipt = await self.slash(DI, "task", what=f"{self.line(DI)} uncertain", note=" uncertain")
        await self.tap(REFEREE, await self.tap(REFEREE, receipt, "Peek"), "Send impression")
        await self.slash(REFEREE, "referee inbox")
        await self.complete(REFEREE, "referee void", roll="")
        await self.tap(REFEREE, await self.slash(REFEREE, "referee reveal"), "Reveal")
        await self.tap(REFEREE, await self.slash(REFEREE, "referee void"), "Void")
        for verb in ("add", "remove"):
            await self.slash(REFEREE, f"referee {verb}", user=Mention(STRANGER))
        await self.slash(REFEREE, "referee replace", user=Mention(REFEREE))

    async def sheets(self):
        sheet, _ = inputs.sheet(self.chance, "Eve", self.skills)
        await self.slash(STRANGER, "character add", sheet=sheet)
        await self.slash(STRANGER, "character edit", changes="Pilot-3, End 5")
        form = await self.slash(STRANGER, "character edit")
        await self.timed("Sheet form", self.discord.submit(STRANGER, form))
        await self.complete(REFEREE, "character show", character="e")
        for verb in ("show", "list"):
            await self.slash(STRANGER, f"character {verb}")
        await self.slash(STRANGER, "character use", character="Eve")
        file = self.discord.upload("c.txt", (await self.slash(STRANGER, "character export")).file)
        await self.slash(STRANGER, "character import", file=file)
        await self.tap(STRANGER, await self.slash(STRANGER, "character remove"), "Remove")

    async def careers(self):
        await self.slash(STRANGER, "character generate", random=True, note=" at random")
        step = await self.slash(STRANGER, "character generate")
        for _ in range(5):
            control = step.messages[0]["components"][0]["components"][0]
            if control.get("label") != "Name and finish":
                label = control.get("label") or control["options"][0]["label"]
                step = await self.tap(STRANGER, step, label, "Career step")
        await self.slash(STRANGER, "privacy export")
        await self.tap(STRANGER, await self.slash(STRANGER, "privacy delete"), "Delete")

    async def others(self):
        await self.tap(DI, await self.slash(DI, "help"), "Pools", "Help button")
        await self.slash(REFEREE, "library add", what=self.line(), name="spare")
        await self.complete(REFEREE, "library show", name="sp")
        await self.slash(REFEREE, "library show", name="spare")
        await self.slash(REFEREE, "library list")
        await self.tap(REFEREE, await self.slash(REFEREE, "library remove", name="spare"), "Remove")
        await self.slash(REFEREE, "library export")
        await self.slash(DI, "campaign show")
        await self.slash(REFEREE, "campaign settings", wealth_shift=self.chance.randint(0, 6))
        await self.slash(REFEREE, "campaign link", LINKED)
        await self.slash(REFEREE, "campaign unlink", LINKED)

        await self.slash(REFEREE, "campaign create", SPARE, name="Spare")
        await self.slash(REFEREE, "library starter", SPARE)
        file = self.discord.upload("adventure.txt", self.adventure)
        await self.slash(REFEREE, "library import", SPARE, file=file)
        await self.tap(REFEREE, await self.slash(REFEREE, "campaign delete", SPARE), "Delete")
        file = self.discord.upload("campaign.json", self.export)
        await self.slash(REFEREE, "campaign import", SPARE, file=file)
        await self.slash(REFEREE, "campaign export", SPARE)
        await self.tap(REFEREE, await self.slash(REFEREE, "campaign delete", SPARE), "Delete")

    async def session(self):
        await self.slash(ANA, "session log")
        await self.slash(ANA, "session log", format="json", note=" as JSON")
        await self.tap(ANA, await self.slash(ANA, "session stats"), "Show the table")
