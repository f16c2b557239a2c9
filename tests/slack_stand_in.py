"""A Slack on 127.0.0.1: the Web API, a command's response address and Socket Mode, with Slack's limits."""

import base64
import hashlib
import hmac
import json
import queue
import struct
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

BOT, BOT_TOKEN, APP_TOKEN, SECRET = "UBOT", "xoxb-test", "xapp-test", "signing-secret"
WAIT = 30
_TEXT_FRAME, _CLOSE_FRAME, _PING_FRAME, _PONG_FRAME = 1, 8, 9, 10


def signed(body, secret=SECRET, age=0):
    stamp = str(int(time.time()) - age)
    digest = hmac.new(secret.encode(), f"v0:{stamp}:".encode() + body, hashlib.sha256).hexdigest()
    return {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": f"v0={digest}"}


def texts_of(message):
    """Every text object of a message's blocks."""
    return [text for block in message["blocks"] for text in block.get("elements") or [block.get("text")] if text]


def words_of(message):
    return "\n".join(text["text"] for text in texts_of(message))


def within_limits(message):
    headers = [block["text"]["text"] for block in message["blocks"] if block["type"] == "header"]
    lengths = [len(text["text"]) for text in texts_of(message)]
    return (
        len(message["blocks"]) <= 50
        and all(len(one) <= 150 for one in headers)
        and 0 < min(lengths) <= max(lengths) <= 3000
    )


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.environ = {
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "SLACK_APP_TOKEN": APP_TOKEN,
            "SLACK_SIGNING_SECRET": SECRET,
            "JOBUN_SLACK_API_URL": f"{self.url}/api/",
        }
        self.messages = []
        self.calls = []
        self.posted, self.acknowledged, self.sockets = queue.Queue(), queue.Queue(), queue.Queue()
        self.rate_limited = 0
        self.refused = {}
        self.awake = threading.Event()
        self.awake.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def write(self, text, *, user="U1", channel="C1", thread=None, later=1, **more):
        """Someone writes a message; gives its event."""
        ts = f"{float(self.messages[-1]['ts']) + later if self.messages else 1_700_000_000:.6f}"
        event = {"type": "message", "user": user, "channel": channel, "text": text, "ts": ts, **more}
        self.messages.append(event | ({"thread_ts": thread} if thread else {}))
        return self.messages[-1]

    def command(self, text):
        address = f"{self.url}/respond/{time.monotonic_ns()}"
        return {"command": "/jobun", "text": text, "user_id": "U1", "team_id": "T1", "response_url": address}

    def call(self, method, token, given):
        self.calls.append(method)
        if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
            return {"ok": False, "error": "invalid_auth"}
        if method in self.refused:
            return {"ok": False, "error": self.refused[method]}
        here = [one for one in self.messages if one["channel"] == given.get("channel")]
        match method:
            case "auth.test":
                return {"ok": True, "user_id": BOT, "bot_id": "B1"}
            case "apps.connections.open":
                return {"ok": True, "url": self.url.replace("http", "ws") + "/socket"}
            case "conversations.replies":
                return _page([one for one in here if given["ts"] in (one["ts"], one.get("thread_ts"))], given)
            case "conversations.history":
                return _page(
                    [one for one in here[::-1] if "thread_ts" not in one and one["ts"] > given["oldest"]], given
                )
            case "chat.postMessage" if within_limits(given):
                self.write(
                    given["text"], user=BOT, channel=given["channel"], thread=given.get("thread_ts"), bot_id="B1"
                )
                self.posted.put(given)
                return {"ok": True}
        return {"ok": False, "error": "invalid_blocks" if "blocks" in given else "unknown_method"}


def _page(messages, given, size=3):
    start = int(given.get("cursor", 0))
    cursor = str(start + size) if start + size < len(messages) else ""
    return {"ok": True, "messages": messages[start : start + size], "response_metadata": {"next_cursor": cursor}}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        slack, address = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        given = json.loads(body) if body.startswith("{") else dict(parse_qsl(body or address.query))
        slack.awake.wait(WAIT)
        if "blocks" in given and slack.rate_limited:
            slack.rate_limited -= 1
            self._send(429, {"ok": False, "error": "ratelimited"})
        elif address.path.startswith("/respond/"):
            slack.posted.put(given)
            self._send(200, {"ok": True})
        else:
            token = self.headers.get("Authorization", "").removeprefix("Bearer ")
            self._send(200, slack.call(address.path.removeprefix("/api/"), token, given))

    def _send(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), "Retry-After": 0}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        """The WebSocket of RFC 6455, as far as the SDK uses it."""
        key = self.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        accept = base64.b64encode(hashlib.sha1(key.encode()).digest()).decode()
        self.wfile.write(f"HTTP/1.1 101 Switching Protocols\r\nSec-WebSocket-Accept: {accept}\r\n\r\n".encode())
        self.push({"type": "hello"})
        self.server.sockets.put(self)
        with suppress(OSError):
            while len(head := self.rfile.read(2)) == 2 and (kind := head[0] & 15) != _CLOSE_FRAME:
                length = head[1] & 127
                length = struct.unpack("!H", self.rfile.read(2))[0] if length == 126 else length
                mask = self.rfile.read(4)
                data = bytes(byte ^ mask[index % 4] for index, byte in enumerate(self.rfile.read(length)))
                if kind == _PING_FRAME:
                    self._frame(_PONG_FRAME, data)
                elif kind == _TEXT_FRAME:
                    self.server.acknowledged.put(json.loads(data)["envelope_id"])

    def push(self, envelope):
        self._frame(_TEXT_FRAME, json.dumps(envelope).encode())

    def _frame(self, kind, data):
        length = bytes([len(data)]) if len(data) < 126 else struct.pack("!BH", 126, len(data))
        self.wfile.write(bytes([128 | kind]) + length + data)
