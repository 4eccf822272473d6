"""Saved tasks, for the referee."""

from bot.play.library import Added, Imported
from bot.render.message import (
    Card,
    Colour,
    File,
    Message,
    clip,
    dotted,
    escape,
    lines,
    listing,
    long_list,
)
from bot.render.secrets import note_cards
from traveller.notation.task_writer import write_printed, write_profile
from traveller.text import counted


def saved_message(added: Added, title: str) -> Message:
    name, task = added.saved.name, added.saved.task
    text = lines(f"`@{name}`", escape(task.statement), escape(write_profile(task, added.rules)))
    cards = [Card(title, text, f"Use it in /call or /task as @{name}"), *note_cards(task)]
    if added.replaced is None:
        return Message(cards)
    # The old task comes back whole, so that replacing one by mistake loses nothing.
    old = File("replaced.txt", write_printed(added.replaced, added.rules).encode())
    return Message(
        [cards[0]._replace(title="📚 Task replaced; the old one is attached"), *cards[1:]], file=old
    )


def names_message(names: list[str]) -> Message:
    if not names:
        text = "Fill it with `/library add`, `/library import` or `/library starter`."
        return Message([Card("📚 The library is empty", text)])
    return long_list(
        f"📚 {counted(len(names), 'saved task')}",
        [escape(f"@{name}") for name in names],
        "library-names.txt",
    )


def imported_message(imported: Imported) -> Message:
    new, unchanged, unread = imported
    if not (new or unchanged or unread):
        text = (
            "A profile is a line such as `To open the hatch:`, and below it `Routine, Str, 5 sec`."
        )
        return Message([Card("📚 I found no task profiles in that file", text)])
    read = [
        f"Line {each.line}: @{each.name}"
        for each in sorted(new + unchanged, key=lambda each: each.line)
    ]
    problems = [f"Line {each.line}: {each.reason}" for each in unread]
    title = dotted(
        f"📚 Saved {counted(len(new), 'task')}", f"{len(unchanged)} there already" * bool(unchanged)
    )
    message = long_list(title, list(map(escape, read)), "import-report.txt")
    if not unread:
        return message
    shown = listing([clip(each, 400) for each in problems])
    card = Card(
        f"⚠️ Couldn't read {len(unread)} more",
        shown,
        "Fix those lines and import the file again",
        Colour.FAILURE,
    )
    whole = File("import-report.txt", "\n".join([*problems, "", *read]).encode())
    return Message(
        [*message.cards, card], file=whole if message.file or shown != lines(*problems) else None
    )
