"""Turns a rendered message into a request to Discord."""

import asyncio
import io
from typing import Any

import aiohttp
import discord

from bot.render.message import LABEL, OPTION, Menu, Message, clip, fitted

# What a request can fail with when nothing is wrong with the bot.
NETWORK_ERRORS = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    ConnectionError,
    TimeoutError,
)
ALREADY_ACKNOWLEDGED = 40060
PATIENCE = 15  # seconds; discord.py's own retries can go on for much longer
UPLOAD_PATIENCE = 120


def describe(error: Exception) -> str:
    """For the log. The error's own text may hold an interaction's token, or quote the message."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def got_through(error: Exception) -> bool:
    """discord.py answers again after a server error, and is told if the first try arrived."""
    return getattr(error, "code", 0) == ALREADY_ACKNOWLEDGED


async def reply(interaction: discord.Interaction, message: Message, *, private: bool) -> int | None:
    """Returns the id of the message."""
    async with asyncio.timeout(UPLOAD_PATIENCE if message.file else PATIENCE):
        if interaction.response.is_done() or "deferred" in interaction.extras:
            return (
                await interaction.followup.send(**_new(message), ephemeral=private, wait=True)
            ).id
        return (
            await interaction.response.send_message(**_new(message), ephemeral=private)
        ).message_id


async def defer(interaction: discord.Interaction) -> None:
    """Shows that the bot is working. The reply that follows is private, whatever it asks for."""
    if "deferred" not in interaction.extras:
        try:
            async with asyncio.timeout(PATIENCE):
                await interaction.response.defer(ephemeral=True, thinking=True)
        except discord.HTTPException as error:
            if not got_through(error):
                raise
        interaction.extras["deferred"] = True


async def update(interaction: discord.Interaction, message: Message) -> None:
    """Replaces the message whose button was tapped."""
    async with asyncio.timeout(PATIENCE):
        await interaction.response.edit_message(**_edit(message))


async def post(client: discord.Client, channel: int, message: Message, nonce: str = "") -> int:
    """A message of its own, which unlike a reply shows nobody the options of a command."""
    async with asyncio.timeout(PATIENCE):
        parts: dict[str, Any] = _new(message) | ({"nonce": nonce} if nonce else {})
        return (await client.get_partial_messageable(channel).send(**parts)).id


async def edit(client: discord.Client, channel: int, message_id: int, message: Message) -> None:
    async with asyncio.timeout(PATIENCE):
        await (
            client.get_partial_messageable(channel)
            .get_partial_message(message_id)
            .edit(**_edit(message))
        )


async def show_form(
    interaction: discord.Interaction, title: str, action: str, *fields: discord.ui.Label[Any]
) -> None:
    form = discord.ui.Modal(title=title, custom_id=action)
    for field in fields:
        form.add_item(field)
    form.stop()  # as with views, the id is all the state there is
    await interaction.response.send_modal(form)


def text_field(label: str, value: str, limit: int, *, long: bool = False) -> discord.ui.Label[Any]:
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=label.lower(),
        default=value[:limit] or None,
        max_length=limit,
        required=not long,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
    )
    return discord.ui.Label(text=label, component=box)


def _edit(message: Message) -> dict[str, Any]:
    return {"embeds": _embeds(message), "view": _view(message)}


def _new(message: Message) -> dict[str, Any]:
    parts: dict[str, Any] = {"embeds": _embeds(message)}
    if view := _view(message):
        parts["view"] = view
    if message.file:
        parts["file"] = discord.File(io.BytesIO(message.file.data), message.file.name)
    if message.pings:
        parts["content"] = " ".join(f"<@{user}>" for user in message.pings)
        parts["allowed_mentions"] = discord.AllowedMentions(
            users=list(map(discord.Object, message.pings))
        )
    return parts


def _embeds(message: Message) -> list[discord.Embed]:
    embeds = []
    for card in fitted(message.cards):
        embed = discord.Embed(
            title=card.title or None, description=card.text or None, colour=int(card.colour)
        )
        embeds.append(embed.set_footer(text=card.footer) if card.footer else embed)
    return embeds


def _view(message: Message) -> discord.ui.View | None:
    rows = [row for row in message.rows if row]
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for n, row in enumerate(rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(
                    label=clip(each.label, OPTION), value=str(int(each.value)), default=each.chosen
                )
                for each in row.options
            ]
            view.add_item(
                discord.ui.Select(
                    custom_id=row.action, placeholder=row.placeholder, options=options, row=n
                )
            )
        else:
            for button in row:
                style = getattr(discord.ButtonStyle, button.style)
                view.add_item(
                    discord.ui.Button(
                        label=clip(button.label, LABEL), custom_id=button.action, style=style, row=n
                    )
                )
    # discord.py keeps no stopped view in memory. Taps are routed by their ids alone.
    view.stop()
    return view
