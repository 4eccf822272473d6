"""A campaign, its referees and its settings."""

from bot.play.campaigns import Overview, Succession
from bot.render.message import Card, Message, bold, clip, dotted, escape, lines, mentions, notice
from traveller.rulesets import DM_CAP, Settings

FIRST_STEPS = lines(
    "Players: add a sheet with `/character add`, or make one with `/character generate`.",
    "Referee: ask for a roll with `/call`, and see `/help refereeing`.",
)


def overview_message(overview: Overview, title: str, hint: str = "") -> Message:
    campaign = overview.campaign
    session = f"Session {campaign.session}" + ("" if campaign.in_session else " has ended")
    text = lines(
        dotted(bold(campaign.name), campaign.settings.rules.title, session),
        f"Referee: {mentions(overview.referees) or 'none; a server manager can name one'}",
        f"Channels: {', '.join(f'<#{channel}>' for channel in overview.channels)}",
        *_differences(Settings(campaign.settings.ruleset), campaign.settings),
    )
    return Message([Card(title, text + f"\n\n{hint}" * bool(hint))])


def settings_message(before: Settings, after: Settings) -> Message:
    if changed := _differences(before, after):
        return notice("⚙️ Settings changed", lines(*changed))
    return Message(
        [
            Card(
                "⚙️ Settings",
                lines(*_described(after)),
                "Give /campaign settings an option to change one",
            )
        ]
    )


def succession_message(succession: Succession, by: int) -> Message:
    now = succession.overview.referees
    gone = [user for user in succession.before if user not in now]
    return notice(
        "🧭 A server manager changed the referees"
        if succession.by_manager
        else "🧭 The referees have changed",
        lines(
            f"{bold(succession.overview.campaign.name)} is refereed by {mentions(now)}.",
            f"No longer: {mentions(gone)}." if gone else "",
            f"Changed by <@{by}>. Earlier secret results stay closed to a new referee.",
        ),
    )


def _differences(before: Settings, after: Settings) -> list[str]:
    return [
        now for was, now in zip(_described(before), _described(after), strict=True) if was != now
    ]


def _described(settings: Settings) -> list[str]:
    def listed(names: tuple[str, ...]) -> str:
        return clip(escape(", ".join(names)), 800) or "none"

    return [
        f"Ruleset: **{settings.rules.title}**",
        f"Pools: **{'on' if settings.pools else 'off'}**",
        f"A point adds: **{'the full rank, one a throw' if settings.points_add_rank else '+1'}**",
        f"Impressions: **{'always' if settings.impressions else 'when the referee sends them'}**",
        f"DM cap: **{f'±{DM_CAP}' if settings.dm_cap else 'none'}**",
        f"Level-0 skills: **{listed(settings.level_zero_skills)}**",
        f"Extra skills: **{listed(settings.extra_skills)}**",
        f"Extra combat skills: **{listed(settings.extra_combat_skills)}**",
        f"Wealth shift: **{settings.wealth_shift}**",
    ]
