"""The Slack bot. It acknowledges at once and answers afterwards; Slack, not Jobun, remembers what was asked."""

import logging
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult
from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry import ConnectionErrorRetryHandler, RateLimitErrorRetryHandler, RetryHandler

from jobun.assistant.bots.reply import Responder, log_failure
from jobun.assistant.bots.seen import Seen
from jobun.assistant.bots.slack_blocks import slack_message
from jobun.assistant.bots.slack_messages import Message, message_of, people_before, put_to, typed
from jobun.errors import InputError

_THREADS = 8
_RETRIES = 3
_PAGE, _MOST_PAGES = 200, 5
_DIRECT_MEMORY_SECONDS = 30 * 60
_ANY = re.compile(".*")

log = logging.getLogger(__name__)
# Below ERROR, Bolt and the SDK log whole requests, questions included.
_sdk_log = logging.getLogger(f"{__name__}.sdk")
_sdk_log.setLevel(logging.ERROR)


def slack_token(environ: Mapping[str, str], variable: str, prefix: str) -> str:
    token = environ.get(variable, "").strip()
    if not token.startswith(prefix) or not (token.isascii() and token.isprintable()):
        raise InputError(f"set {variable} to the Slack app's token that starts with {prefix}")
    return token


class SlackBot:
    """Making one starts no thread and calls nobody, so it may be made before a fork."""

    def __init__(self, responder: Responder, environ: Mapping[str, str], runtime_dir: Path) -> None:
        self._responder = responder
        self._seen = Seen(runtime_dir / "slack-seen")
        # Not Bolt's own pool, where an acknowledgement would queue behind answers that wait out a 429.
        self._pool = ThreadPoolExecutor(_THREADS, "slack")
        base_url = environ.get("JOBUN_SLACK_API_URL", "").strip() or WebClient.BASE_URL
        if not base_url.startswith(("https://", "http://")):
            raise InputError(f"JOBUN_SLACK_API_URL must be like {WebClient.BASE_URL}")
        token = slack_token(environ, "SLACK_BOT_TOKEN", "xoxb-")
        self.client = WebClient(token, base_url, retry_handlers=_retry_handlers(), logger=_sdk_log)
        self.app = App(
            # Bolt sets the level of the logger with the app's name.
            name=_sdk_log.name,
            logger=_sdk_log,
            client=self.client,
            signing_secret=environ.get("SLACK_SIGNING_SECRET", "").strip(),
            authorize=_authorize,
            process_before_response=True,
        )
        self.app.command(_ANY)(self._on_command)
        self.app.event(_ANY)(self._on_event)

    @cached_property
    def user_id(self) -> str:
        return str(self.client.auth_test()["user_id"])

    def close(self) -> None:
        """Waits for the answers that are under way."""
        self._pool.shutdown()

    def _on_command(self, ack: Ack, command: dict[str, Any]) -> None:
        ack()
        if self._seen.claim(command["response_url"]):
            self._pool.submit(_logging_failure, self._answer_command, command)

    def _on_event(self, event: dict[str, Any]) -> None:
        if event["type"] in ("app_mention", "message"):
            self._pool.submit(_logging_failure, self._answer_message, event)

    def _answer_command(self, command: Mapping[str, Any]) -> None:
        message = slack_message(self._responder.reply(typed(command.get("text", ""))))
        hook = WebhookClient(command["response_url"], retry_handlers=_retry_handlers(), logger=_sdk_log)
        response = hook.send_dict(message | {"response_type": "ephemeral"})
        if response.status_code != 200:
            log.error("Slack refused the answer to a command: HTTP %s", response.status_code)

    def _answer_message(self, event: Mapping[str, Any]) -> None:
        message = message_of(event)
        if message is None or message.user == self.user_id:
            return
        channel, thread = event["channel"], event.get("thread_ts")
        is_direct = channel.startswith("D") or event.get("channel_type") == "im"
        is_addressed = is_direct or message.mentions(self.user_id)
        # By message and not by event: a mention also comes as a `message` event, under another id.
        if not (is_addressed or (thread and message.may_follow_up)) or not self._seen.claim(f"{channel} {message.ts}"):
            return
        earlier = self._earlier(channel, thread, message) if thread or is_direct else []
        if not is_direct:
            if message not in put_to(self.user_id, [*earlier, message]):
                return
            # Called into other people's thread, the bot takes its opening as what それ means.
            earlier = put_to(self.user_id, earlier) or earlier[:1]
        reply = self._responder.reply(message.text, [one.text for one in earlier])
        place = thread if is_direct else thread or message.ts
        self.client.chat_postMessage(channel=channel, thread_ts=place, **slack_message(reply))

    def _earlier(self, channel: str, thread: str | None, message: Message) -> list[Message]:
        try:
            if thread:
                pages = self.client.conversations_replies(channel=channel, ts=thread, latest=message.ts, limit=_PAGE)
            else:
                oldest = f"{float(message.ts) - _DIRECT_MEMORY_SECONDS:.6f}"
                pages = self.client.conversations_history(
                    channel=channel, oldest=oldest, latest=message.ts, limit=_PAGE
                )
            events = [event for page in islice(pages, _MOST_PAGES) for event in page["messages"]]
        except SlackApiError as error:
            log.warning("Slack did not give the earlier messages: %s", refusal(error))
            return []
        return people_before(events, message)


def refusal(error: SlackApiError) -> str:
    """Slack's word for what went wrong, such as invalid_auth."""
    return " ".join(str(error.response.get("error") or f"HTTP {error.response.status_code}").split())[:100]


def _authorize(enterprise_id: str | None, team_id: str | None) -> AuthorizeResult:
    """In place of Bolt's, which calls Slack before the first acknowledgement."""
    return AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id)


def _retry_handlers() -> list[RetryHandler]:
    return [ConnectionErrorRetryHandler(), RateLimitErrorRetryHandler(_RETRIES)]


def _logging_failure(work: Callable[[Mapping[str, Any]], None], payload: Mapping[str, Any]) -> None:
    try:
        work(payload)
    except SlackApiError as error:
        log.error("Slack refused a call: %s", refusal(error))
    except OSError as error:
        log.error("An answer did not reach Slack: %s", error)
    except Exception as error:
        log_failure(error)
