"""The manifest from which Slack creates the app."""

import re
from typing import Any

from jobun.errors import InputError

EVENTS_PATH = "/slack/events"
_SCOPES = ("app_mentions:read", "channels:history", "chat:write", "commands", "groups:history", "im:history")
_EVENTS = ("app_mention", "message.channels", "message.groups", "message.im")


def manifest(site: str | None = None, command: str = "/jobun") -> dict[str, Any]:
    """For HTTP where `site` is the public address of `jobun serve`; otherwise for Socket Mode."""
    if site is not None and not re.fullmatch(r"https://[^\s/?#]+[^\s?#]*", site):
        raise InputError("Slack needs the server's public https:// address, such as https://jobun.example.jp")
    if not re.fullmatch(r"/[^\s/A-Z]{1,31}", command):
        raise InputError("a slash command is / and up to 31 characters, without spaces or capitals, such as /jobun")
    url = site and site.rstrip("/").removesuffix(EVENTS_PATH) + EVENTS_PATH
    slash = {"command": command, "description": "法令について質問する", "usage_hint": "質問", "should_escape": False}
    return {
        "display_information": {"name": "Jobun", "description": "法令についての質問に、条文の言葉と出典で答えます。"},
        "features": {
            "bot_user": {"display_name": "jobun", "always_online": True},
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "slash_commands": [slash | ({"url": url} if url else {})],
        },
        "oauth_config": {"scopes": {"bot": list(_SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": list(_EVENTS), **({"request_url": url} if url else {})},
            "socket_mode_enabled": not url,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }
