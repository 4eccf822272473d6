from pathlib import Path

from tests.support.world import text_of

ADVENTURE = (Path(__file__).parents[1] / "fixtures/adventure.md").read_bytes()


async def test_a_saved_task_is_called_by_name_and_adjusted(w):
    await w.ref("/library add To land in fog: Routine, Pilot, Dex, 1 min Referee: The beacon lies.")
    assert "The beacon lies." in await w.ref("/library show land in fog")
    assert (await w.ref("/call hasty @Land In Fog difficult -1")).private
    assert text_of(w.last_public).splitlines()[1:] == [
        "**To land in fog**",
        "Difficult 11+, Pilot, Dex, -1, 1 min (hasty)",
    ]
    assert "Did you mean `land in fog`" in await w.ref("/task @land in frog")
    assert "+2 Pilot-2" in await w.ref("/task @land in fog character:Ana")


async def test_nothing_is_overwritten_unseen(w):
    await w.ref("/library add To climb: routine")
    assert "@climb 2" in await w.ref("/library add To climb: difficult")
    assert b"Routine" in (await w.ref("/library add simple name:climb")).file
    await w.ref.tap(await w.ref("/library remove climb 2"), "Remove")
    assert (await w.ref("/library list")).text.splitlines() == ["📚 1 saved task", "@climb"]


async def test_import_lists_what_it_read_and_what_it_could_not(w):
    said = await w.ref("/library import", file=("hauler.md", ADVENTURE))
    assert all(
        text in said
        for text in (
            "Saved 3 tasks",
            "Line 14: @read the ship's log",
            "Line 22: I don't know the word `Enginering`",
        )
    )
    fixed = ADVENTURE.replace(b"Enginering", b"Engineering")
    assert "Saved 1 task · 3 there already" in await w.ref(
        "/library import", file=("hauler.md", fixed)
    )


async def test_the_starter_library_exports_and_imports_unchanged(w):
    said = await w.ref("/library starter")
    assert ("Saved 32 tasks" in said, "Couldn't" in said) == (True, False)
    await w.ref("/library add 9+ +1 # a label name:odd one")
    exported = (await w.ref("/library export")).file
    other = w.guild.create_text_channel("other")
    await w.di("/campaign create Other", other)
    await w.di("/library import", other, file=("library.txt", exported))
    assert (await w.di("/library export", other)).file == exported


async def test_500_tasks_with_the_longest_names_fit_and_can_all_be_reached(w):
    names = [f"{'long ' * 15}n{n:04}" for n in range(500)]
    text = "".join(f"@{name}\n\nTo {'go ' * 80}on: Routine\n\n" for name in names)
    assert "Saved 500 tasks" in await w.ref("/library import", file=("big.txt", text.encode()))
    assert (await w.ref("/library list")).file.decode().split("\n") == [
        f"@{name}" for name in names
    ]
    reached = set()
    for tens in range(50):
        offered = await w.ref.complete("call", "what", f"@n0{tens:02}")
        assert max(map(len, offered)) <= 100
        reached.update(
            offered.values(), await w.ref.complete("library show", "name", f"n0{tens:02}")
        )
    assert reached >= {*names, *(f"@{name}" for name in names)}

    more = "".join(f"To go {n}: Routine\n\n" for n in range(501))
    assert "limit is 1,000" in await w.ref("/library import", file=("more.txt", more.encode()))
    assert w.query("SELECT count(*) FROM library") == [(500,)]


async def test_a_saved_tasks_name_alone_points_to_the_at_sign(w):
    await w.ref("/library add To land: routine pilot")
    assert "`@land`" in await w.ref("/call land")
    assert "@land" not in await w.ana("/task land")
