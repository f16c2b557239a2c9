"""Socket Mode: the bot calls Slack, and needs no public address."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk.errors import SlackApiError

from jobun.assistant.bots.slack import SlackBot, refusal
from jobun.errors import InputError, JobunError


@contextmanager
def connected(bot: SlackBot, app_token: str) -> Iterator[None]:
    """Answers until the block is left, reconnecting when Slack asks or the line drops."""
    with _blaming("SLACK_BOT_TOKEN", bot):
        bot.client.auth_test()
    with _blaming("SLACK_APP_TOKEN", bot):
        address = bot.client.apps_connections_open(app_token=app_token)["url"]
    with closing(bot), closing(SocketModeHandler(bot.app, app_token).client) as client:
        client.wss_uri = address
        client.connect()
        if not client.is_connected():
            raise JobunError("cannot open a WebSocket to Slack; a firewall or proxy may be in the way")
        yield


@contextmanager
def _blaming(variable: str, bot: SlackBot) -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        raise InputError(f"Slack refused {variable}: {refusal(error)}") from None
    except OSError as error:
        raise JobunError(f"cannot reach Slack at {bot.client.base_url}: {getattr(error, 'reason', error)}") from None
