"""Addresses, TLS, passwords and failures, against a stand-in on 127.0.0.1. Only the last test needs OpenSearch."""

import json
import logging
import socket
import ssl
import sys
import threading
import traceback
from base64 import b64encode
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import httpx
import pytest
import trustme
from invented import act

from jobun.errors import LibraryError
from jobun.index.library import Library
from jobun.index.model import Field, Term
from jobun.index.storage.opensearch import client, layout
from jobun.index.storage.opensearch.settings import PREFIX, read_settings

PASSWORD = "s3cret/@:合言葉"
HEAD = {"_seq_no": 1, "_primary_term": 1, "_source": {"format": 1, "identity": "a", "generation": 1}}
FOUND = (200, json.dumps(HEAD))


def refusal(status, kind, reason):
    return status, json.dumps({"error": {"root_cause": [{"type": kind, "reason": reason}]}})


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch):
    for name in ("USER", "PASSWORD", "CA", "CERT", "KEY", "TIMEOUT", "SHARDS", "REPLICAS"):
        monkeypatch.delenv(PREFIX + name, raising=False)
    monkeypatch.setattr(client, "_PAUSES", (0.01, 0.01))


@pytest.fixture
def serve():
    """Starts a server that gives `reply(request)`, a status and a body, and returns its host and port."""

    def start(reply, tls=None):
        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
                status, text = reply(self)
                self.send_response(status)
                self.send_header("content-type", "application/json" if text.startswith("{") else "text/html")
                self.send_header("content-length", str(len(text.encode())))
                self.end_headers()
                self.wfile.write(text.encode())

            do_GET = do_POST = do_PUT = answer

            def log_message(self, *_):
                pass

        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        return f"127.0.0.1:{server.server_port}"

    with ExitStack() as stack:
        yield start


@pytest.fixture
def closed():
    """A port of ours that nothing listens on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


def host_of(held):
    return f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def authority(tmp_path, monkeypatch):
    made = trustme.CA()
    made.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv(f"{PREFIX}CA", str(tmp_path / "ca.pem"))
    return made


def tls_of(authority, name="127.0.0.1"):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    return context


def guarded(reply):
    expected = "Basic " + b64encode(f"clerk:{PASSWORD}".encode()).decode()
    return lambda request: reply(request) if request.headers["authorization"] == expected else (401, "Unauthorized")


def failure(address):
    with pytest.raises(LibraryError) as raised:
        Library.open(address)
    assert "s3cret" not in "".join(traceback.format_exception(raised.value))
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("address", "location"),
    [
        ("https://search.example:9200/laws", "https://search.example:9200/laws"),
        (" HTTPS://Search.Example/laws/\n", "https://search.example:443/laws"),
        ("http://a:9200,b:9201/laws", "http://a:9200,b:9201/laws"),
        ("https://a:9200, https://b:9200/laws", "https://a:9200,b:9200/laws"),
        ("https://[::1]:9200/behind/proxy/laws", "https://[::1]:9200/behind/proxy/laws"),
        (f"https://clerk:{PASSWORD}@a:9200/laws", "https://a:9200/laws"),
    ],
)
def test_addresses_as_people_type_them(address, location):
    settings = read_settings(address, {})
    assert settings.location == location
    assert "s3cret" not in repr(settings)


@pytest.mark.parametrize(
    ("address", "environ", "message"),
    [
        ("ftp://clerk:s3cret@a/laws", {}, "a folder, or an OpenSearch address"),
        ("https://clerk:s3cret@a:9200", {}, "ends in the library's name"),
        ("https://a/Laws", {}, "ends in the library's name"),
        ("https://a/laws*", {}, "ends in the library's name"),
        ("https://a/laws,others", {}, "ends in the library's name"),
        ("https://a/../laws", {}, "ends in the library's name"),
        ("https://a/laws?password=s3cret", {}, "ends in the library's name"),
        ("https://clerk:s3cret/laws", {}, "bad host or port"),
        ("https://a:70000/laws", {}, "bad host or port"),
        ("https:///laws", {}, "bad host or port"),
        ("https://u:s3cret@a,https://u:s3cret@b/laws", {}, "once, before the first host"),
        ("https://s3cret@a/laws", {}, "set JOBUN_OPENSEARCH_PASSWORD"),
        ("https://a/laws", {"PASSWORD": "s3cret"}, "set JOBUN_OPENSEARCH_USER"),
        ("http://clerk:s3cret@a/laws", {}, "unencrypted"),
        ("https://a/laws", {"TIMEOUT": "soon"}, "JOBUN_OPENSEARCH_TIMEOUT must be"),
        ("https://a/laws", {"SHARDS": "0"}, "JOBUN_OPENSEARCH_SHARDS must be"),
        ("https://a/laws", {"KEY": "key.pem"}, "needs its certificate"),
    ],
)
def test_a_bad_address_or_setting_is_explained_and_not_repeated(address, environ, message):
    with pytest.raises(LibraryError, match=message) as raised:
        read_settings(address, {PREFIX + name: value for name, value in environ.items()})
    assert "s3cret" not in str(raised.value)


def test_an_address_given_as_a_path_does_not_become_a_folder(closed):
    assert "OpenSearch address" in failure(Path(f"https://clerk:{PASSWORD}@{host_of(closed)}/laws"))


def test_a_missing_extra_is_named(monkeypatch, closed):
    for name in [name for name in sys.modules if name.startswith("jobun.index.storage.opensearch.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "opensearchpy", None)
    monkeypatch.setitem(sys.modules, "pyroaring", None)
    assert "jobun[opensearch]" in failure(f"http://{host_of(closed)}/laws")


@pytest.mark.parametrize("given", ["plainly", "escaped", "by the environment"])
def test_a_password_over_verified_tls(serve, authority, monkeypatch, caplog, given):
    caplog.set_level(logging.DEBUG)
    host = serve(guarded(lambda _: FOUND), tls_of(authority))
    assert "wants a user and password" in failure(f"https://{host}/laws")
    assert "refused the user or password" in failure(f"https://clerk:s3cret@{host}/laws")
    credentials = {"plainly": f"clerk:{PASSWORD}@", "escaped": f"clerk:{quote(PASSWORD, safe='')}@"}.get(given, "")
    if not credentials:
        monkeypatch.setenv(f"{PREFIX}USER", "clerk")
        monkeypatch.setenv(f"{PREFIX}PASSWORD", PASSWORD)
    with Library.open(f"https://{credentials}{host}/laws") as library:
        assert library.location == f"https://{host}/laws"
    assert caplog.text and "s3cret" not in caplog.text


@pytest.mark.parametrize("fault", ["another authority", "another name", "no authority set"])
def test_an_untrusted_server_is_sent_nothing(serve, authority, monkeypatch, fault):
    if fault == "no authority set":
        monkeypatch.delenv(f"{PREFIX}CA")
    issuer = trustme.CA() if fault == "another authority" else authority
    requests = []
    host = serve(requests.append, tls_of(issuer, "search.example" if fault == "another name" else "127.0.0.1"))
    assert "certificate is not trusted" in failure(f"https://clerk:{PASSWORD}@{host}/laws")
    assert not requests


def test_a_client_certificate(serve, authority, monkeypatch, tmp_path):
    tls = tls_of(authority)
    authority.configure_trust(tls)
    tls.verify_mode = ssl.CERT_REQUIRED
    address = f"https://{serve(lambda _: FOUND, tls)}/laws"
    assert "cannot reach" in failure(address)
    monkeypatch.setenv(f"{PREFIX}CERT", str(tmp_path / "clerk.pem"))
    assert "JOBUN_OPENSEARCH_CERT: No such file" in failure(address)
    authority.issue_cert("clerk.example").private_key_and_cert_chain_pem.write_to_path(tmp_path / "clerk.pem")
    Library.open(address).close()
    (tmp_path / "ca.pem").write_text("not a certificate")
    assert "JOBUN_OPENSEARCH_CA: it is not PEM" in failure(address)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (refusal(403, "security_exception", "no permissions\nfor clerk"), "refused the request: no permissions for"),
        (refusal(400, "bad", f"what is {PASSWORD}?"), "what is ***?"),
        (refusal(429, "cluster_block_exception", "disk usage exceeded flood-stage watermark"), "a disk is full"),
        (refusal(429, "rejected_execution_exception", "queue is full"), "is not available: queue is full"),
        (refusal(503, "no_shard_available_action_exception", None), "is not available: no_shard"),
        (refusal(404, "index_not_found_exception", "no such index"), "no library at"),
        ((502, "<html>Bad Gateway</html>"), "is not available: HTTP 502"),
        ((302, ""), "does not answer as OpenSearch"),
        ((200, "<html>Welcome</html>"), "does not answer as OpenSearch"),
        ((200, '{"welcome": true}'), "does not answer as OpenSearch"),
        ((200, "{"), "does not answer as OpenSearch"),
        ((200, json.dumps(HEAD | {"_source": {"title": "x"}})), "is not a Jobun library"),
    ],
)
def test_a_refusal_is_one_line(serve, reply, message):
    assert message in failure(f"http://clerk:{PASSWORD}@{serve(lambda _: reply)}/laws")


def test_an_unreachable_cluster_is_one_line(serve, closed, monkeypatch):
    assert failure(f"http://clerk:{PASSWORD}@{host_of(closed)}/laws").endswith("/laws: Connection refused")
    assert "does it speak https" in failure(f"https://{serve(lambda _: FOUND)}/laws")
    closed.listen()
    monkeypatch.setenv(f"{PREFIX}TIMEOUT", "1")
    assert "did not answer within 1 s" in failure(f"http://{host_of(closed)}/laws")


def test_a_dead_or_busy_host_is_passed_over(serve, closed):
    replies = iter([refusal(429, "rejected_execution_exception", "queue is full")])
    hosts = [host_of(closed), serve(lambda _: (503, "")), serve(lambda _: next(replies, FOUND))]
    for _ in range(5):
        Library.open(f"http://{','.join(hosts)}/laws").close()


def test_a_cluster_over_three_zones_takes_two_replicas_and_its_refusal_says_so(serve):
    reason = "Validation Failed: 1: expected max cap on auto expand to be a multiple of total awareness attributes [3];"

    def reply(request):
        is_balanced = json.loads(request.body)["settings"]["auto_expand_replicas"] == "0-2"
        return (200, "{}") if is_balanced else refusal(400, "illegal_argument_exception", reason)

    address = f"http://{serve(reply)}/laws"
    with pytest.raises(LibraryError, match=f"set {PREFIX}REPLICAS"):
        layout.create(client.Client(read_settings(address, {})), layout.STATE)
    layout.create(client.Client(read_settings(address, {f"{PREFIX}REPLICAS": "2"})), layout.STATE)


def test_half_a_search_is_a_failure(serve):
    half = {"responses": [{"status": 200, "_shards": {"total": 2, "successful": 1}}]}
    asker = client.Client(read_settings(f"http://{serve(lambda _: (200, json.dumps(half)))}/laws", {}))
    with pytest.raises(LibraryError, match="some shards did not answer"):
        asker.search("laws.search", [{}])


def test_only_the_documents_that_a_busy_cluster_turned_down_are_sent_again(serve):
    taken, busy = {"status": 201}, {"status": 429, "error": {"type": "rejected_execution_exception"}}
    bodies, replies = [], iter([[taken, busy], [taken]])

    def reply(request):
        bodies.append(request.body)
        return 200, json.dumps({"items": [{"index": outcome} for outcome in next(replies)]})

    client.Client(read_settings(f"http://{serve(reply)}/laws", {})).index([b"first\n", b"second\n"])
    assert bodies == [b"first\nsecond\n", b"second\n"]


def test_a_real_node_behind_tls_and_a_password(serve, authority, cluster_location):
    node, _, name = cluster_location.rpartition("/")

    def forward(request):
        headers = {"content-type": request.headers["content-type"]}
        reply = upstream.request(
            request.command, request.path.removeprefix("/search"), content=request.body, headers=headers
        )
        return reply.status_code, reply.text

    with httpx.Client(base_url=node, timeout=120, trust_env=False) as upstream:
        address = f"https://clerk:{PASSWORD}@{serve(guarded(forward), tls_of(authority))}/search/{name}"
        with Library.open(address, create=True) as library:
            library.put(act())
            hits = library.shelf().search([Term(Field.OWN, "手当")], 5)
            assert [entry.provision.key for entry in library.shelf().fetch([hit.id for hit in hits])] == ["第3条第1項"]
