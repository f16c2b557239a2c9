import json
import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from urllib.parse import urlencode

import pytest
from flask import Flask
from slack_stand_in import BOT, WAIT, signed, words_of
from typer.testing import CliRunner

from jobun.assistant.answer import SAMPLE_NOTICE, Answer, Status
from jobun.assistant.bots.routes import register
from jobun.assistant.bots.seen import KEPT_SECONDS, Seen
from jobun.assistant.bots.slack_manifest import manifest
from jobun.assistant.bots.slack_messages import typed
from jobun.assistant.web import create_app
from jobun.assistant.web.service import service_of
from jobun.cli.main import build_app
from jobun.errors import InputError

CITED = "架空町年金条例第2条第1項"
CITED_WORDS = "町長が運営する"


class Listener:
    """In place of the assistant: notes what it is asked."""

    def __init__(self):
        self.asked = []

    def ask(self, question, *, history):
        self.asked.append((question, history))
        return Answer(question, Status.NO_ANSWER)


class Worker:
    """One process of the server. Leaving it waits for its answers."""

    def __init__(self, slack, assistant, folder):
        self.app = Flask(__name__)
        self.app.config["JOBUN_RUNTIME_DIR"] = folder
        register(self.app, assistant, slack.environ)

    def post(self, body, content_type="application/json", headers=None):
        return self.app.test_client().post(
            "/slack/events", data=body, content_type=content_type, headers=signed(body) if headers is None else headers
        )

    def event(self, event, **headers):
        body = json.dumps(callback(event)).encode()
        assert self.post(body, headers=signed(body) | headers).status_code == 200

    def command(self, form):
        assert self.post(urlencode(form).encode(), "application/x-www-form-urlencoded").status_code == 200

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.extensions["jobun.slack"].close()


def callback(event):
    return {"type": "event_callback", "team_id": "T1", "event_id": f"Ev{time.monotonic_ns()}", "event": event}


@pytest.fixture
def listener():
    return Listener()


@pytest.fixture
def say(slack, listener, tmp_path):
    """Each message goes to a new worker, which remembers nothing."""

    def say(text, **more):
        event = slack.write(text, **more)
        with Worker(slack, listener, tmp_path) as worker:
            worker.event(event)
        return event["ts"]

    return say


def test_a_mention_is_answered_in_its_thread(slack, assistant, tmp_path):
    event = slack.write(f"<@{BOT}> {CITED}", type="app_mention")
    with Worker(slack, assistant, tmp_path) as worker:
        assert slack.calls == []
        worker.event(event)
    message = slack.posted.get_nowait()
    assert (message["channel"], message["thread_ts"]) == ("C1", event["ts"])
    assert CITED_WORDS in words_of(message)
    assert SAMPLE_NOTICE in words_of(message)


def test_a_command_is_answered_once_and_privately(slack, assistant, tmp_path):
    with Worker(slack, assistant, tmp_path) as worker:
        worker.command(form := slack.command(CITED))
        worker.command(form)
    message = slack.posted.get_nowait()
    assert message["response_type"] == "ephemeral"
    assert CITED_WORDS in words_of(message)
    assert slack.posted.empty()


@pytest.mark.parametrize(
    "headers_of",
    [
        lambda body: {},
        lambda body: signed(body, secret="another"),
        lambda body: signed(body, age=310),
        lambda body: signed(body + b" "),
        lambda body: {"X-Slack-Request-Timestamp": "soon", "X-Slack-Signature": "v0=é"},
    ],
)
def test_a_request_without_a_good_signature_is_refused(slack, listener, tmp_path, headers_of):
    with Worker(slack, listener, tmp_path) as worker:
        for body in (json.dumps(callback(slack.write("掛金は", channel="D1"))).encode(), b"{\xff"):
            assert worker.post(body, headers=headers_of(body)).status_code == 401
    assert listener.asked == slack.calls == []


def test_slack_can_check_the_address(slack, listener, tmp_path):
    with Worker(slack, listener, tmp_path) as worker:
        assert worker.post(b'{"type": "url_verification", "challenge": "abc"}').json == {"challenge": "abc"}
        assert worker.post(b"ssl_check=1", "application/x-www-form-urlencoded", {}).status_code == 200
        assert worker.post(b"{broken").status_code == 400


def test_acknowledging_waits_neither_for_slack_nor_for_other_answers(slack, listener, tmp_path):
    slack.awake.clear()
    with Worker(slack, listener, tmp_path) as worker:
        worker.event(slack.write("掛金は", channel="D1"))
        for _ in range(12):
            worker.command(slack.command("掛金は"))
        assert slack.posted.empty()
        slack.awake.set()
    assert slack.posted.qsize() == 13


def test_retries_and_twin_events_are_answered_once_among_workers(slack, listener, tmp_path):
    event = slack.write(f"<@{BOT}> 掛金は")
    with Worker(slack, listener, tmp_path) as first, Worker(slack, listener, tmp_path) as second:
        first.event(event)
        second.event(event | {"type": "app_mention"})
        second.event(event, **{"X-Slack-Retry-Num": "1"})
    assert slack.posted.qsize() == 1


def test_a_retry_is_answered_when_the_first_try_was_lost(slack, listener, tmp_path):
    with Worker(slack, listener, tmp_path) as worker:
        worker.event(slack.write("掛金は", channel="D1"), **{"X-Slack-Retry-Num": "2"})
    assert slack.posted.qsize() == 1


@pytest.mark.parametrize("by_command", [False, True])
def test_a_429_is_waited_out(slack, listener, tmp_path, by_command):
    slack.rate_limited = 2
    with Worker(slack, listener, tmp_path) as worker:
        worker.command(slack.command("掛金は")) if by_command else worker.event(slack.write("掛金は", channel="D1"))
    assert (slack.rate_limited, slack.posted.qsize()) == (0, 1)


@pytest.mark.parametrize(
    "more",
    [
        {"user": BOT},
        {"bot_id": "B2"},
        {"subtype": "bot_message"},
        {"subtype": "message_changed"},
        {"type": "reaction_added"},
    ],
)
def test_bots_edits_and_other_events_are_not_answered(say, listener, more):
    say(f"<@{BOT}> 掛金はいくら?", channel="D1", **more)
    assert listener.asked == []


def test_a_thread_holds_a_conversation_and_people_may_talk_in_it(say, listener):
    say("みなさん、掛金はいくらでしたっけ?")
    thread = say(f"<@{BOT}> 掛金はいくら?")
    say("ありがとう、どうも助かりました", thread=thread)
    say("私も知りたかった。誰に聞いたの?", thread=thread, user="U2")
    say("<@U2> 知っていましたか?", thread=thread)
    say("それはいつまで?", thread=thread)
    say(f"<@{BOT}> 免除は?", thread=thread, user="U2")
    assert listener.asked == [
        ("掛金はいくら?", []),
        ("それはいつまで?", ["掛金はいくら?"]),
        ("免除は?", ["掛金はいくら?", "それはいつまで?"]),
    ]


def test_other_threads_are_left_alone_until_the_bot_is_called(say, listener):
    thread = say("掛金の件です")
    say("いくらですか?", thread=thread)
    say(f"<@{BOT}> それはいつまで?", thread=thread)
    assert listener.asked == [("それはいつまで?", ["掛金の件です"])]


def test_direct_messages_follow_up_for_half_an_hour(say, slack, listener):
    say("掛金はいくら?", channel="D1")
    say("免除は?", channel="D1")
    say("それはいつまで?", channel="D1")
    say("届出は?", channel="D1", later=1900)
    assert [history for _, history in listener.asked] == [[], ["掛金はいくら?"], ["掛金はいくら?", "免除は?"], []]
    assert "thread_ts" not in slack.posted.get_nowait()


def test_refusals_are_logged_and_questions_are_neither_logged_nor_stored(say, slack, listener, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    slack.refused = {"conversations.history": "missing_scope", "chat.postMessage": "is_archived"}
    say("my-private-question", channel="D1")
    assert listener.asked == [("my-private-question", [])]
    assert "missing_scope" in caplog.text
    assert "is_archived" in caplog.text
    assert "private" not in caplog.text
    assert [path.stat().st_size for path in tmp_path.rglob("*") if path.is_file()] == [0]


def test_old_records_are_swept(tmp_path):
    assert Seen(tmp_path).claim("old")
    os.utime(next(tmp_path.iterdir()), (0, time.time() - KEPT_SECONDS - 1))
    assert Seen(tmp_path).claim("new")
    assert not Seen(tmp_path).claim("new")
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("<@UBOT|jobun> 掛金は <!here>", "掛金は"),
        ("A&amp;B &lt;!channel&gt; &amp;lt;", "A&B <!channel> &lt;"),
        ("<https://example.jp|この頁>の<https://example.jp>", "この頁のhttps://example.jp"),
    ],
)
def test_slack_markup_is_undone(sent, meant):
    assert typed(sent) == meant


def test_nothing_is_mounted_without_its_secret(listener):
    register(app := Flask(__name__), listener, {"SLACK_BOT_TOKEN": "xoxb-test", "MATTERMOST_TOKEN": " "})
    assert [app.test_client().post(path).status_code for path in ("/slack/events", "/mattermost")] == [404, 404]


def test_a_secret_without_a_token_is_named(slack, listener, tmp_path):
    slack.environ["SLACK_BOT_TOKEN"] = "xapp-swapped"
    with pytest.raises(InputError, match="SLACK_BOT_TOKEN"):
        Worker(slack, listener, tmp_path)


def test_the_manifest_fits_each_mode():
    socket = json.loads(CliRunner().invoke(build_app(), ["slack", "--manifest"]).stdout)
    assert socket["settings"]["socket_mode_enabled"]
    assert "http" not in json.dumps(socket)
    http = manifest("https://example.jp/jobun/", "/law")
    assert not http["settings"]["socket_mode_enabled"]
    slash = http["features"]["slash_commands"][0]
    assert (
        slash["url"]
        == http["settings"]["event_subscriptions"]["request_url"]
        == "https://example.jp/jobun/slack/events"
    )
    with pytest.raises(InputError, match="https://"):
        manifest("example.jp")


def start(slack, library, **changed):
    command = [sys.executable, "-m", "jobun", "slack", "--light", "--library", str(library)]
    return subprocess.Popen(command, env=os.environ | slack.environ | changed, stderr=subprocess.PIPE, encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="stops the bot with SIGTERM")
def test_socket_mode_answers_reconnects_and_stops_cleanly(slack, sample_library):
    with start(slack, sample_library, SLACK_SIGNING_SECRET="") as bot:
        try:
            socket = slack.sockets.get(timeout=WAIT)
            mention = {"type": "events_api", "payload": callback(slack.write(f"<@{BOT}> {CITED}"))}
            for name in ("first", "retry"):
                socket.push(mention | {"envelope_id": name})
                assert slack.acknowledged.get(timeout=WAIT) == name
            assert CITED_WORDS in words_of(slack.posted.get(timeout=WAIT))
            socket.push({"type": "disconnect", "reason": "refresh_requested"})
            slack.sockets.get(timeout=WAIT).push(
                {"type": "slash_commands", "envelope_id": "slash", "payload": slack.command("")}
            )
            assert slack.acknowledged.get(timeout=WAIT) == "slash"
            assert "使い方" in words_of(slack.posted.get(timeout=WAIT))
            bot.send_signal(signal.SIGTERM)
            assert "Traceback" not in bot.communicate(timeout=WAIT)[1]
        finally:
            bot.kill()
    assert bot.returncode == 0
    assert slack.posted.empty()


@pytest.mark.parametrize(
    ("variable", "token"), [("SLACK_BOT_TOKEN", "xoxb-revoked"), ("SLACK_APP_TOKEN", "xapp-revoked")]
)
def test_a_refused_token_is_one_line(slack, sample_library, variable, token):
    with start(slack, sample_library, **{variable: token}) as bot:
        assert bot.communicate(timeout=WAIT)[1] == f"jobun: Slack refused {variable}: invalid_auth\n"
    assert bot.returncode == 1


def test_the_web_app_mounts_both_bots(slack, sample_library):
    app = create_app(sample_library, environ=slack.environ | {"MATTERMOST_TOKEN": "token", "JOBUN_CONTACT": "町民課"})
    client, body = app.test_client(), urlencode(slack.command("カレーの作り方")).encode()
    with closing(service_of(app)), closing(app.extensions["jobun.slack"]):
        form = {"data": body, "content_type": "application/x-www-form-urlencoded"}
        assert client.post("/slack/events", **form).status_code == 401
        assert client.post("/slack/events", **form, headers=signed(body)).status_code == 200
        assert "町民課" in words_of(slack.posted.get(timeout=WAIT))
        assert CITED_WORDS in client.post("/mattermost", data={"token": "token", "text": CITED}).json["text"]
