"""The JSON that Discord sends, with as much in it as a real event has."""

from typing import NamedTuple

APPLICATION = 900_000_000_000_000_001
GUILD = 800_000_000_000_000_001
EPHEMERAL = 64
_WHEN = "2026-01-01T00:00:00.000000+00:00"
_EVERYDAY_PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 14 | 1 << 31 | 1 << 38)


class Mention(NamedTuple):
    user: int


class Upload(NamedTuple):
    filename: str
    url: str
    size: int


def user(id):
    return {
        "id": str(id),
        "username": f"user{id}",
        "global_name": f"User {id}",
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
        "bot": id == APPLICATION,
    }


def member(id):
    return {
        "user": user(id),
        "roles": [],
        "joined_at": _WHEN,
        "nick": None,
        "deaf": False,
        "mute": False,
        "flags": 0,
        "permissions": _EVERYDAY_PERMISSIONS,
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "Traveller",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(id):
    return {
        "id": str(id),
        "guild_id": str(GUILD),
        "type": 0,
        "name": f"table-{id}",
        "position": 0,
        "permission_overwrites": [],
    }


def guild(id, channels):
    everyone = {"id": str(id), "name": "@everyone", "permissions": _EVERYDAY_PERMISSIONS}
    return {
        "id": str(id),
        "name": "Server",
        "unavailable": False,
        "member_count": 2,
        "roles": [everyone],
        "members": [member(APPLICATION)],
        "channels": [channel(each) for each in channels],
    }


def message(id, channel_id, body):
    return {
        "id": str(id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(APPLICATION),
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
    }


def interaction(id, kind, user_id, channel_id, data):
    return {
        "id": str(id),
        "token": f"interaction-token-{id}",
        "application_id": str(APPLICATION),
        "type": kind,
        "version": 1,
        "data": data,
        "guild_id": str(GUILD),
        "guild": {"id": str(GUILD), "locale": "en-US", "features": []},
        "channel_id": str(channel_id),
        "channel": channel(channel_id),
        "member": member(user_id),
        "app_permissions": _EVERYDAY_PERMISSIONS,
        "locale": "en-US",
        "guild_locale": "en-US",
        "entitlements": [],
        "context": 0,
        "authorizing_integration_owners": {"0": str(GUILD)},
        "attachment_size_limit": 10 * 2**20,
    }


def command(name, values, focused=None):
    """`name` may be a group and its subcommand. Each option's type follows from its value."""
    options, resolved = [], {}
    for option, value in values.items():
        kind = {str: 3, int: 4, bool: 5, Mention: 6, Upload: 11}[type(value)]
        if isinstance(value, Mention):
            resolved["users"] = {str(value.user): user(value.user)}
            value = str(value.user)
        elif isinstance(value, Upload):
            resolved["attachments"] = {"1": {"id": "1", "proxy_url": value.url, **value._asdict()}}
            value = "1"
        options.append({"name": option, "type": kind, "value": value, "focused": option == focused})
    name, _, subcommand = name.partition(" ")
    if subcommand:
        options = [{"name": subcommand, "type": 1, "options": options}]
    return {"id": "1", "type": 1, "name": name, "options": options, "resolved": resolved}
