"""Plays one script twice with different secrets. All that an outsider can get must be the same."""

import json
import re

import pytest

from tests.support.world import controls_of, text_of

# What to type into each required option. The walk fails on a new one until it is added here.
PROBES = {
    "what": [
        "routine +1",
        "brawling vs Guard",
        "brawling vs Zhodan",
        "@plan",
        "@plot",
        "mindreading",
        "mindreding",
    ],
    "dice": ["2D"],
    "price": ["10"],
    "name": ["plan", "plot"],
    "sheet": ["Guard 777777"],
    "character": ["Guard", "Zhodani", "Zhodan"],
    "roll": ["1", "2", "3", "4", "5"],
    "format": ["text", "json"],
    "pool": ["Tactics"],
    "points": [1],
    "file": [("tasks.txt", b"To go: Routine")],
}
# These would let the outsider become a referee, or end the walk, so they come last.
LAST = ("referee add", "referee replace", "referee remove", "campaign unlink")


async def secret_dice(w, variant):
    def load(*throws):
        w.dice.load(*(face for throw in throws for face in throw))

    high, low, time = (6, 6), (1, 1), (3, 3, 3)
    first, second = (high, low) if variant else (low, high)
    load(first, first, time, first)
    await w.ana("/task To scan: routine electronics 1 min uncertain hazardous cautious jot")
    load(second)
    await w.bo("/task routine secret fateful")
    call = await w.ref("/call routine recon uncertain")
    load(first, second)
    await w.ana.tap(call, "Roll")
    for _ in range(3 * variant):
        await w.ref("/task routine pilot uncertain character:Ana")
    load((3, 3))
    await w.ana("/task routine")


async def referees_material(w, variant):
    await w.ref(
        f"/character add Guard {'A87654' if variant else '587654'} Brawling-{variant}, "
        f"Tactics-{variant + 1}"
    )
    await w.ref(
        f"/library add To go: {'simple' if variant else 'routine'} hidden Referee: Text "
        f"{variant}. name:{'plan' if variant else 'plot'}"
    )
    if variant:
        await w.ref("/character add Zhodani 777777 Mindreading-3")
        await w.ref("/task mindreading secret")
        await w.ref("/pool set Guard pool:Tactics points:9")
    w.dice.load(6, 6, 6, 6, 6, 6)
    await w.ref(f"/task brawling str character:Guard spend:{variant}")
    await w.ref("/call @plan +2 (luck) pilot-3" if variant else "/call @plot pilot-1")
    await w.ana.tap(w.last_public, "Roll")
    await w.ref(f"/task routine Referee: Text {variant}.")


def scrubbed(text):
    return re.sub(r"\d{9,}|\d{4}-\d\d-\d\d[ T][\d:]+|\"(at|started)\":\d+", "…", text)


def rendered(w, message):
    files = [w.env.backend.cdn.get(each.url).decode() for each in message.attachments]
    parts = [
        text_of(message),
        [each.colour.value for each in message.embeds],
        controls_of(message),
        files,
    ]
    return scrubbed(json.dumps(parts, ensure_ascii=False).replace('\\"', '"'))


async def everything_obtainable(w, person, channel, referees_buttons):
    found = [
        rendered(w, each) for each in (*w.public(), *person.direct_messages[w.letters_before :])
    ]

    async def note(what, answer):
        w.dice.load(*[6] * 20)
        said = await answer
        found.append(
            (scrubbed(what), [rendered(w, each) for each in said.messages], bool(said.result.modal))
        )
        return said

    for name, command in sorted(w.commands().items(), key=lambda each: each[0] in LAST):
        if name == LAST[0] or name == "session start":
            public = [control for message in w.public() for control in controls_of(message)]
            for control in public + referees_buttons:
                await note(
                    control["custom_id"],
                    person.forge(
                        control["custom_id"], channel, [w.ana.id] if "options" in control else None
                    ),
                )
        options = {each.display_name: each for each in command.parameters}
        values = {
            option: [person] if options[option].type.name == "user" else PROBES.get(option)
            for option in options
        }
        required = {option: values[option][0] for option in options if options[option].required}
        for option in (each for each in options if options[each].autocomplete):
            for typed in ("", "@", "g", "z", "m", "routine vs "):
                found.append(
                    scrubbed(str(await person.actor.autocomplete(channel, name, option, typed)))
                )
        for extra in [
            {},
            *({option: value} for option in options for value in values[option] or ()),
        ]:
            await note(f"{name} {list(extra)}", person(f"/{name}", channel, **required | extra))
    return found


@pytest.mark.parametrize(
    ("script", "outsider"),
    [
        *(
            (script, outsider)
            for script in (secret_dice, referees_material)
            for outsider in ("player", "stranger", "removed", "admin")
        ),
        (secret_dice, "later referee"),
    ],
)
async def test_an_outsider_learns_nothing(open_world, script, outsider):
    views, referee_views = [], []
    for variant in (0, 1):
        async with open_world(f"{variant}.db") as w:
            await w.start_campaign()
            person, channel = {"player": w.ana, "admin": w.admin}.get(outsider, w.di), w.channel
            if outsider == "removed":
                await w.ref("/referee add @di")
            await script(w, variant)
            w.letters_before = len(person.direct_messages) * (outsider == "removed")
            referee_views.append([roll | {"time": None} for roll in await w.ref.log()])
            letters = w.ref.direct_messages[:3] if script is secret_dice else []
            buttons = [control for letter in letters for control in controls_of(letter)]
            if script is referees_material:
                for typed in ("/character remove Guard", "/campaign delete", "/referee calls"):
                    buttons += controls_of((await w.ref(typed)).message)
            if outsider == "stranger":
                channel = w.guild.create_text_channel("elsewhere")
                await person("/campaign create Elsewhere", channel)
            elif outsider == "removed":
                await w.ref("/referee remove @di")
            elif outsider == "later referee":
                await w.ref("/referee add @di")
            views.append(await everything_obtainable(w, person, channel, buttons))
    assert referee_views[0] != referee_views[1]
    for first, second in zip(*views, strict=True):
        assert first == second
