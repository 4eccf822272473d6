"""Puts the bot together. The one module here that knows the cogs."""

from bot.client import TravellerBot
from bot.config import Config
from cogs import COGS
from traveller.dice import Dice, fair_dice


def create_bot(config: Config, dice: Dice = fair_dice) -> TravellerBot:
    return TravellerBot(config, dice, COGS)
