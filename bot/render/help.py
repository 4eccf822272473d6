"""The help topics. Every code span that starts with a slash is an example that a test runs."""

import re

from bot.render.message import Button, Card, Message, action

TOPICS = {
    "first roll": """
`/task routine +2`
throws 2D+2 for 7 or more, in any channel.

`/task difficult pilot-2 dex 9 10 sec hasty`
adds a skill, a characteristic, a time and haste.

`/character add Ana Reyes 777A85 Pilot-2, Electronics-1, JoT-2, Tactics-1, Leader-1`
saves your sheet, once the referee has run {campaign create}.

`/task routine pilot dex`
then takes the numbers from it.

Try {task} now, or see your chances first with {odds}.
""",
    "tasks": """
`/task To trace the leak: Routine, Electronics, Int, 2 min (hazardous)`
`/task 9+ pilot -1 cautious # the rings`
`/task electronics edu 5 min uncertain`
`/wealth buy Cr845 what:vacc suit`

Words go in any order in {task}:
- **Difficulty:** simple, routine, difficult, formidable, impossible, or a target such as 9+
- **DMs:** skills, characteristics, +2, −1, +1 (tools)
- **Time:** 10 sec, 1 min, 2 hours, 1 round, absolute
- **Care:** hasty (harder, faster), cautious (maybe easier, slower)
- **Risk:** safe, hazardous, fateful, unskilled ok
- **For the referee alone:** uncertain, secret
- **Opposition:** vs NAME, offensive, vs defensive
""",
    "dice": """
`/roll 2D` · `/roll 3D-2` · `/roll 2D+1 8+ dodge`
`/roll D66` · `/roll flux` · `/roll boon` · `/roll bane`
`/roll 1Dx10` · `/roll d100` · `/roll 3d6kh2` · `/roll 6x2D`

In {roll}, D alone is a six-sided die. Words after the dice are a label.
""",
    "pools": """
`/task routine electronics edu jot`
spends a Jack-o-Trades point for +1.

`/task difficult combat dex spend 1`
spends from whichever pool fits.

- Each session you have as many points as ranks. {pool show} counts them.
- **Jack-o-Trades** is for non-combat tasks, and **Tactics** for combat.
- {pool give} passes points on, at one **Leadership** point each: yours, or a leader's who agrees.
- Pools refill at {session start}, and at no other time.
""",
    "sheets": """
`/character add Cy Okoro 9A8764 Age 30 Gun Cbt (Rifle)-2, Brawling-1, Cr500`
reads a name, a UPP and skills. The rest is kept as notes.

`/character edit Rifle-3, End 5`
changes it. {character edit} alone opens a form.

`/character use Ana`
chooses whom you roll as.

{character generate} makes a new character, and {character import} takes a text file.
""",
    "refereeing": """
`/call difficult recon int`
posts a card that players answer with one tap. Add `hidden` to keep the difficulty to yourself.

`/library starter` and then `/call @enter jump`
calls a saved task.

`/character add Guard 887654 Brawling-1`
makes an NPC, for `/task brawling str vs Ana`.

`/task routine +1 secret`
leaves no trace at the table.

- Uncertain results come by direct message, and wait in {referee inbox}.
- {referee void} cancels a roll and refunds its points.
- {session start} refills the pools, and {session end} posts a recap.
""",
    "rulings": """
Where the rules are silent, the bot rules so:
- Unskilled is one level harder (DM −3 in the house rules), once however many skills are missing.
- Cautious needs determination: 2D + End÷5 + Int÷5 for 11+.
- A fumble brings a 2D mishap, unless the task is safe.
- An uncertain task is thrown twice. Two successes give total truth, one some truth, none no truth.
- Trying again is free after a plain failure, and takes determination after a worse one.
- A point adds +1, and several may go on one throw.

{campaign settings} changes the ruleset and a point's worth. The bot's manual lists every ruling.
""",
}


def help_message(topic: str, command_ids: dict[str, int]) -> Message:
    def mention(command: re.Match[str]) -> str:
        id = command_ids.get(command[1].split()[0])
        return f"</{command[1]}:{id}>" if id else f"**/{command[1]}**"

    buttons = [
        Button(each.capitalize(), action("help", n))
        for n, each in enumerate(TOPICS)
        if each != topic
    ]
    card = Card(
        f"❔ {topic.capitalize()}", re.sub(r"\{([a-z ]+)\}", mention, TOPICS[topic].strip())
    )
    return Message([card], [buttons[:3], buttons[3:]])
