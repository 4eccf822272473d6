"""The least that a discord.py bot can do: answer a slash command with a constant embed."""

import discord
from discord import app_commands

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)
EMBED = discord.Embed(title="Success", description="2D + 2 = 9 against 7+")


@tree.command()
async def task(interaction: discord.Interaction, what: str):
    await interaction.response.send_message(embed=EMBED)


client.run("a-token.for-the.stand-in", log_handler=None)
