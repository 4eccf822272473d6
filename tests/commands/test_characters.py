import pytest

from tests.support.world import ANA, BO, controls_of, text_of


async def test_adding_shows_what_was_understood_and_makes_it_active(w):
    said = await w.ana("/character add Captain Zed Oru 9A8764 Age 34 Nav-2, Cr4,000")
    assert not said.private
    assert all(
        text in said
        for text in (
            "**Zed Oru** · `9A8764`",
            "Dex 10",
            "**Skills:** Navigation-2",
            "Captain, Age 34, Cr4,000",
        )
    )
    assert "**Zed Oru**" in await w.ana("/task nav")
    assert "**Ana Reyes**" in await w.ana("/task pilot character:ana")
    assert "against Zed Oru" in await w.bo("/task dex vs Captain Oru hasty")
    await w.ana("/character use Ana Reyes")
    assert "**Ana Reyes**" in await w.ana("/character show")
    assert f"**Ana Reyes** · {w.ana.mention} · active" in await w.bo("/character list")


async def test_who_may_see_and_change_a_sheet(w):
    for typed in (
        "show Ana",
        "edit Pilot-9 character:Ana",
        "remove Ana",
        "use Ana",
        "export Ana",
        "add Ana Reyes 777777",
        "add Spy 777777 npc:true",
    ):
        assert (await w.bo(f"/character {typed}")).refused
    changed = await w.ref("/character edit Pilot-3, End 5 character:Ana")
    assert (changed.private, "End 7 → 5, Pilot 2 → 3" in changed) == (False, True)
    await w.ref("/character add Cy Vale 777777 player:@cy")
    assert "**Cy Vale**" in await w.cy("/task dex")


async def test_npcs_belong_to_the_campaign(w):
    assert (await w.ref("/character add Guard 887654")).private
    assert not (await w.ref("/character add Mine 887654 npc:false")).private
    assert "Guard" not in await w.ana("/character list")
    assert not (await w.ana("/character add Guard 777777")).refused
    await w.ref("/referee replace @di")
    assert "`887654`" in await w.di("/character show Guard (NPC)")
    assert "`NPC` or `PC`" in await w.di("/character edit Bribery-4 character:Guard")
    assert "defender's Str 8" in await w.di("/task Off=none; Def=Str vs Guard (NPC)")
    assert "Hidden difficulty" in await w.bo("/task str vs Guard NPC")
    await w.bo.submit(await w.bo("/character edit"), name="Guard (NPC)")
    offered = await w.di.complete("character show", "character", "guard")
    shown = [(await w.di("/character show", character=name)).text for name in offered]
    assert sorted(text.split("`")[1] for text in shown) == ["777777", "887654", "9A8764"]


async def test_replacing_a_sheet_asks_first(w):
    asked = await w.ana("/character add ana reyes 777A86 Pilot-3")
    assert (asked.private, "Soc 5 → 6, Pilot 2 → 3, Electronics 1 → none" in asked) == (True, True)
    assert "Electronics-1" in await w.ana("/character show")
    await w.ana.tap(asked, "Replace")
    assert "**Skills:** Pilot-3" in text_of(w.last_public)

    await w.ref("/character add Guard 887654")
    before = len(w.public())
    asked = await w.ref("/character import", file=("npcs.txt", b"Guard 999999\nCook 555555"))
    assert (await w.ref("/character show Cook")).refused
    assert (await w.ana.forge(controls_of(asked.message)[0]["custom_id"])).refused
    assert "Guard 999999 · replaced" in await w.ref.tap(asked, "Replace")
    assert len(w.public()) == before


async def test_an_npc_never_lands_on_a_referees_own_character(w):
    await w.ref("/character add Vik 777777 npc:false")
    exported = (await w.ref("/character export")).file
    assert "unchanged" in await w.ref("/character import", file=("mine.txt", exported))
    assert (await w.ref("/character add Vik 777777 Notes: a spy")).refused
    asked = await w.ref("/character import", file=("mine.txt", b"Vik 888888\nSpy 777777"))
    await w.ref.tap(asked, "Replace")
    assert text_of(w.last_public) == "🪪 Imported 1 character\nVik 888888 · replaced"


async def test_a_yes_replaces_only_what_the_question_listed(w):
    asked = await w.ana("/character import", file=("a.txt", b"Ana Reyes 777777\nZed 777777"))
    await w.ana("/character add Zed 999999")
    assert "changed since I asked" in await w.ana.tap(asked, "Replace")
    again = await w.ana("/character add Zed 888888")
    assert w.query("SELECT count(*) FROM offers") == [(1,)]
    w.env.inject_error("POST", f"/channels/{w.channel.id}/messages", status=403, code=50013)
    await w.ana.tap(again, "Replace")
    assert "Str 9 → 8" in text_of(w.last_public)


async def test_a_change_that_automod_blocks_is_still_announced(w):
    for path in ("/interactions/*", f"/channels/{w.channel.id}/messages"):
        w.env.inject_error("POST", path, status=400, code=200000)
    await w.ana("/character edit JoT-9")
    assert text_of(w.last_public).startswith(f"🪪 Sheet changed\nBy {w.ana.mention}")
    w.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert "filters may object" in await w.ana("/roll 2D rude word")


async def test_the_form_is_filled_with_the_sheet(w):
    form = await w.ana("/character edit")
    stale = await w.ana("/character edit")
    assert "Jack-o-Trades-2" in str(form.result.modal)
    said = await w.ana.submit(form, name="Captain Blood", skills="Pilot-3\nNav 1", notes="Owes Cr5")
    assert all(
        text in said
        for text in ("**Captain Blood** · `777A85`", "Pilot-3, Navigation-1", "Owes Cr5")
    )
    assert "changed while the form was open" in await w.ana.submit(stale)
    bad = await w.ana.submit(await w.ana("/character edit"), upp="77")
    assert bad.refused


async def test_removing_asks_first(w):
    await w.ana.tap(await w.ana("/character remove"), "Cancel")
    assert not (await w.ana("/character show")).refused
    await w.ana.tap(await w.ana("/character remove"), "Remove")
    assert "removed **Ana Reyes**" in text_of(w.last_public)
    assert (await w.ana("/character show")).refused


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
async def test_import_and_export(w, encoding):
    text = (
        "Our crew\r\n\r\nZoë O’Neil 777777 Ship’s Boat–1,\r\n  "
        f"Nav-2\r\n\r\n{BO.replace('Bo', 'Al')}\r\n"
    )
    said = await w.ref("/character import", file=("crew.txt", text.encode(encoding)))
    assert (
        said.private,
        said.deferred,
        "Zoë O'Neil 777777 · Ship's Boat-1, Navigation-2" in said,
    ) == (True, True, True)
    exported = (await w.ref("/character export")).file
    assert (await w.ref("/character import", file=("again.txt", exported))).text.count(
        "unchanged"
    ) == 2
    assert (await w.ref("/character export")).file == exported


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (f"Al 777777\n{ANA}".encode(), "`Ana Reyes` already"),
        (b"Al 777777\nDi 777777 Pilto-1", "Line 2"),
        (b"PK\x03\x04\x00\x00", "plain text"),
        (b"", "no character"),
        ("".join(f"Clone {n}x 777777\n" for n in range(51)).encode(), "limit is 50"),
    ],
    ids=["taken", "misspelt", "binary", "empty", "too many"],
)
async def test_an_import_is_all_or_nothing(w, data, says):
    before = w.query("SELECT * FROM characters")
    assert says in await w.cy("/character import", file=("crew.txt", data))
    assert w.query("SELECT * FROM characters") == before


async def test_an_oversized_file_is_refused_before_download(w):
    said = await w.ana("/character import", file=("crew.txt", b" " * (2 * 2**20 + 1)))
    assert ("limit of 2 MB" in said, said.deferred) == (True, False)


async def test_generating_a_character_by_buttons_and_rolling_with_it(w):
    step = await w.cy.tap(await w.cy("/character generate"), "Divide 45 points")
    for score, remainder in zip((9, 8, 9, 7, 8), (45, 36, 28, 19, 12), strict=True):
        assert f"{remainder} points are left" in step
        step = await w.cy.pick(step, str(score))
    step = await w.cy.tap(step, "Keep these")
    enlist = next(
        each["custom_id"] for each in controls_of(step.message) if each["label"] == "Scouts (4+)"
    )
    w.dice.load(3, 3, 4, 4, 4, 4, 3)
    step = await w.cy.tap(step, "Scouts (4+)")

    thrown = w.dice.throws
    await w.restart()
    assert (await w.cy("/character generate")).text == step.text
    assert (w.dice.throws, (await w.bo.forge(enlist)).refused) == (thrown, True)

    step = await w.cy.pick(await w.cy.pick(step, "Gun Combat"), "Carbine")
    step = await w.cy.tap(await w.cy.pick(step, "Pilot"), "Muster out")
    step = await w.cy.tap(step, "Cash")
    form = await w.cy.tap(step, "Name and finish")
    assert "already" in await w.cy.submit(form, name="Bo Tarn")
    made = await w.cy.submit(await w.cy.tap(step, "Name and finish"), name="Cy Vale")
    assert not made.private
    assert all(
        text in made
        for text in (
            "`989784`",
            "Gun Combat (Carbine)-1, Pilot-2",
            "Term 1: Carbine, Pilot",
            "Cr30,000",
        )
    )
    assert "+2 Pilot-2, +1 Dex 8" in await w.cy("/task pilot dex")


async def test_tapping_again_never_throws_again(w):
    first = await w.cy("/character generate")
    second = await w.cy("/character generate")
    thrown = await w.cy.tap(first, "Throw 2D for each")
    assert ((await w.cy.tap(second, "Throw 2D for each")).text, w.dice.throws) == (thrown.text, 6)
    restarted = await w.cy.tap(await w.cy.tap(thrown, "Start over"), "Start over")
    assert "Divide 45 points" in restarted.labels


async def test_a_random_npc_takes_one_step(w):
    said = await w.ref("/character generate random:true")
    assert (said.private, "NPC" in said, "Mustered out" in said) == (True, True, True)
    assert not (await w.ref("/task dex secret")).refused
