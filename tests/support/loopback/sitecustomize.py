"""With this folder on PYTHONPATH, a process talks to the stand-in instead of Discord."""

import os

import discord.gateway
import discord.http
import yarl

discord.http.Route.BASE = f"http://{os.environ['STAND_IN']}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{os.environ['STAND_IN']}/")
