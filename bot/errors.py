"""Failures that are not a user's mistake, but that someone must be told about in plain words."""


class SetupError(Exception):
    """The bot can't start. The message says what the operator should do."""


class StorageError(Exception):
    """A transaction failed, and nothing of it was stored."""


class Replayed(Exception):
    """Discord sent an interaction again that has already taken effect."""
