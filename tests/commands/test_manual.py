"""The help and the manual are true: their examples run, and their links and reference hold."""

import re
from pathlib import Path

import pytest

from bot.render.help import TOPICS
from scripts import reference

ROOT = Path(__file__).parents[2]
PAGES = {
    each.name: each.read_text(encoding="utf-8")
    for each in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
FOR_REFEREES = ("referees.md", "refereeing")
# The command that takes the examples in each section's tables.
SECTIONS = {"Tasks": "/task", "Sheets": "/character add", "Dice": "/roll", "Prices": "/wealth buy"}


def typed_in(text):
    """Code spans, and lines of code blocks, that start with a slash command."""
    found = re.findall(r"`(/[a-z]+(?: [^`]*)?)`|^(/[a-z]+ .*)", text, re.MULTILINE)
    return list(dict.fromkeys(" ".join((span or line).split()) for span, line in found))


def tabled():
    for section, command in SECTIONS.items():
        text = PAGES["notation.md"].partition(f"## {section}\n")[2].partition("\n## ")[0]
        for header, body in re.findall(r"^(\|.*)\n\|---.*\n((?:\|.*\n)+)", text, re.MULTILINE):
            refused = header.startswith("| Refused")
            for row in body.splitlines():
                examples = re.findall("`(.*?)`", row.split("|")[1 if refused else 2])
                yield [f"{command} {each}" for each in examples], refused


@pytest.fixture
async def ready(w):
    await w.ana("/character edit Tactics-1")
    await w.ana("/task routine secret")
    await w.ref("/character add Guard 887654 Brawling-1")
    await w.ref("/library starter")
    return w


@pytest.mark.parametrize(
    ("where", "typed"),
    [(where, typed) for where, text in (TOPICS | PAGES).items() for typed in typed_in(text)],
)
async def test_an_example_runs(ready, where, typed):
    w = ready
    name, options = w.parse(typed)
    if not options:
        assert typed == f"/{name}"  # a command that is only named
        return
    if "players" in options:
        typed = typed.replace("@Ana", w.ana.mention).replace("@Bo", w.bo.mention)
    channel = w.guild.create_text_channel("new") if name == "campaign create" else None
    said = await (w.ref if where in FOR_REFEREES else w.ana)(typed, channel)
    assert not said.refused, said


@pytest.mark.parametrize(("examples", "refused"), list(tabled()))
async def test_a_row_of_forms_is_read_as_it_says(ready, examples, refused):
    assert examples
    for typed in examples:
        await ready.ref("/session start")
        said = await ready.ana(typed)
        assert said.refused == refused, (typed, said)


async def test_the_printed_form_imports_and_exports_as_shown(w):
    printed = PAGES["notation.md"].split("```text\n")[1].split("```")[0]
    await w.ref("/library import", file=("adventure.txt", printed.encode()))
    assert (await w.ref("/library export")).file.decode() == f"\n{printed}\n"


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text):
            assert (folder / path).exists(), (name, path)
            headings = re.findall("^#+ (.*)", PAGES.get(Path(path or name).name, ""), re.MULTILINE)
            assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings]


async def test_the_command_reference_is_up_to_date(bare):
    assert PAGES["commands.md"] == reference.reference(bare.bot.tree), reference.__doc__


async def test_the_commands_fit_discords_limits(bare):
    def size(node):
        description, inner = node.get("description"), node.get("options", node.get("choices", []))
        assert description is None or (1 < len(description) <= 100 and description[-1] != "…")
        assert len(inner) <= 25
        return len(f"{node['name']}{description or ''}{node.get('value', '')}") + sum(
            map(size, inner)
        )

    tree = bare.bot.tree
    assert max(size(each.to_dict(tree)) for each in tree.get_commands()) <= 8000
