import json
import re
import socket
import ssl
import sys
import threading
from contextlib import nullcontext
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
import trustme
from statute.office import zipped

from jobun.errors import InputError, NotFoundError, SourceError
from jobun.statute import limits
from jobun.statute.egov import EGov, UnreachableError
from jobun.statute.sample import SAMPLE_FOLDER
from jobun.statute.sources import read_source

LAW_ID = "502AC0000000900"
REVISIONS = [f"{LAW_ID}_20280401_507AC0000000001", f"{LAW_ID}_20230401_505AC0000000007"]
LAW = (SAMPLE_FOLDER / "rules.xml").read_text("utf-8").partition("?>")[2]
BULK = zipped({f"{REVISIONS[1]}.xml": LAW})
TITLES = [(f"502CO{n:010}", f"架空法施行令{n}", "None") for n in range(120)] + [
    ("400AC0000000001", "架空法", "Repeal"),
    (LAW_ID, "架空法", "None"),
    ("502AC0000000001", "同名法", "None"),
    ("502AC0000000002", "同名法", "None"),
    ("322AC0000000901", "昭和二十二年法律第九百一号（霧笛（汽笛を含む。）に関する法律）", "None"),
    ("322AC0000000902", "浮標法施行法　抄", "None"),
    ("322AC0000000903", "灯浮標法", "Repeal"),
]
ABBREVIATIONS = {"322AC0000000901": "霧笛法,汽笛法"}
NUMBER = "令和二年法律第九百号"


class Handler(BaseHTTPRequestHandler):
    """Answers as e-Gov does, after the mishaps in `server.mishaps`."""

    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        self.server.requests.append((url.path, query))
        mishap = self.server.mishaps.pop(0) if self.server.mishaps else None
        if mishap == "slow":
            self.rfile.read(1)  # until the client gives up
            return
        status, body = mishap if isinstance(mishap, tuple) else self.answer(unquote(url.path), query)
        body = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if status == 429:
            self.send_header("Retry-After", "7")
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if mishap == "cut" else body)

    def answer(self, path, query):
        if path == "/bulkdownload":
            return 200, BULK
        if path == f"{self.server.base}/laws":
            found = [
                {
                    "law_info": {"law_id": law_id},
                    "revision_info": {"law_title": title, "repeal_status": repeal, "abbrev": ABBREVIATIONS.get(law_id)},
                }
                for law_id, title, repeal in TITLES
                if query["law_title"] in title + ABBREVIATIONS.get(law_id, "")
            ]
            start, end = int(query["offset"]), int(query["offset"]) + int(query["limit"])
            return 200, {"laws": found[start:end], "next_offset": end if end < len(found) else None}
        if path == f"{self.server.base}/law_revisions/{LAW_ID}":
            return 200, {"revisions": [{"law_revision_id": name, "law_title": "架空法"} for name in REVISIONS]}
        if path.startswith(tuple(f"{self.server.base}/law_data/{name}" for name in (LAW_ID, NUMBER))):
            revision = REVISIONS[0 if query.get("asof", "") >= "2028-04-01" or path.endswith(REVISIONS[0]) else 1]
            info = f"<revision_info><law_revision_id>{revision}</law_revision_id></revision_info>"
            return 200, f"<law_data_response>{info}<law_full_text>{LAW}</law_full_text></law_data_response>".encode()
        return 404, {"code": "404004", "message": "なし"}

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.base, server.requests, server.mishaps, server.waits = "/api/2", [], [], []
        monkeypatch.setenv("JOBUN_EGOV_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr("time.sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def client(server):
    with EGov() as client:
        yield client


@pytest.mark.parametrize(
    ("law", "as_of", "revision"),
    [
        ("架空法", None, date(2023, 4, 1)),
        (" 架空法　", date(2029, 1, 1), date(2028, 4, 1)),
        (LAW_ID.lower(), None, date(2023, 4, 1)),
        *(
            (number, None, date(2023, 4, 1))
            for number in (NUMBER, "令和2年法律第900号", "令和２年５月１日 法律９００号")
        ),
        (REVISIONS[0], None, date(2028, 4, 1)),
    ],
)
def test_a_law_comes_by_title_number_or_id(client, law, as_of, revision):
    info = read_source(client.download(law, as_of)).law.info
    assert (info.law_id, info.revision) == (LAW_ID, revision)


@pytest.mark.parametrize(
    ("name", "law_id"),
    [
        ("汽笛法", "322AC0000000901"),
        ("霧笛（汽笛を含む。）に関する法律", "322AC0000000901"),
        ("昭和二十二年法律第九百一号(霧笛（汽笛を含む。）に関する法律)", "322AC0000000901"),
        *((title, "322AC0000000902") for title in ("浮標法施行法", "浮標法施行法 抄", "浮標法施行法（抄）")),
        ("灯浮標法", "322AC0000000903"),
        ("平成元年内閣府・総務省令第1号", "平成元年内閣府・総務省令第一号"),
    ],
)
def test_a_law_is_found_as_people_name_it(client, name, law_id):
    assert client.find(name) == law_id


@pytest.mark.parametrize("law", ["架空法", LAW_ID])
@pytest.mark.parametrize("body", [b"<html><h1>404 Not Found</h1></html>", b"", {"message": "no route"}])
def test_a_404_without_egovs_code_does_not_mean_no_such_law(server, client, law, body):
    server.mishaps += [(404, body)] * 2
    with pytest.raises(UnreachableError, match="proxy"):
        client.download(law)


def test_a_404_in_egovs_xml_does(server, client):
    server.mishaps += [(404, b"<error_info><code>404004</code></error_info>"), (404, b"<html/>")]
    with pytest.raises(NotFoundError):
        client.download(LAW_ID)


def test_a_slow_first_reply_is_asked_for_again(server, monkeypatch):
    monkeypatch.setattr("jobun.statute.egov._FIRST_WAIT", 0.2)
    server.mishaps.append("slow")
    with EGov() as client:
        assert read_source(client.download(LAW_ID)).articles == 12
    assert server.waits == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="only OpenSSL's store can be pointed at a file")
@pytest.mark.parametrize("is_trusted", [True, False])
def test_the_systems_certificates_decide(monkeypatch, tmp_path, is_trusted):
    office, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    office.issue_cert("127.0.0.1").configure_cert(context)
    (office if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.base, server.requests, server.mishaps = "/api/2", [], []
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.handle_request, daemon=True).start()
        refusal = nullcontext() if is_trusted else pytest.raises(UnreachableError, match="certificate verify failed")
        with EGov(f"https://127.0.0.1:{server.server_port}") as client, refusal:
            assert client.find("汽笛法") == "322AC0000000901"


def test_the_common_laws_are_asked_for_by_their_ids(server):
    from typer.testing import CliRunner

    from jobun.cli.main import build_app

    CliRunner().invoke(build_app(), ["add", "--common"])
    asked = {found for request in server.requests for found in re.findall(r"law_data/(\w+)", str(request))}
    assert len(asked) > 250 and {"334AC0000000141", "129AC0000000089"} <= asked


@pytest.mark.parametrize(("base", "given"), [("", ""), ("/api/2", "/api/2/")])
def test_a_mirror_may_serve_the_api_at_either_path(server, base, given):
    server.base = base
    with EGov(f"http://127.0.0.1:{server.server_port}{given}") as client:
        assert client.find("架空法") == LAW_ID


def test_revisions_come_oldest_first(client):
    assert [revision.in_force for revision in client.revisions("架空法")] == [date(2023, 4, 1), date(2028, 4, 1)]


@pytest.mark.parametrize(
    ("law", "as_of", "error", "message"),
    [
        ("架空", None, NotFoundError, "nearest: 架空法, "),
        ("599AC0000000999", None, NotFoundError, "no law 599AC"),
        ("同名法", None, InputError, "502AC0000000001.*502AC0000000002"),
        ("架空法", date(2013, 12, 1), InputError, "before 2017-04-01"),
        ("", None, InputError, "title"),
    ],
)
def test_what_cannot_be_had_is_explained(client, law, as_of, error, message):
    with pytest.raises(error, match=message):
        client.download(law, as_of)


def test_a_busy_server_is_asked_again_ever_more_slowly(server, client):
    server.mishaps += [(503, b""), "cut", (429, b"")]
    assert read_source(client.download(LAW_ID)).articles == 12
    assert server.waits == [1, 2, 7]


def test_a_refusal_is_passed_on_and_not_repeated(server, client):
    server.mishaps.append((400, {"code": "400004", "message": "日付の誤り"}))
    with pytest.raises(SourceError, match="HTTP 400: 日付の誤り"):
        client.download(LAW_ID)
    assert len(server.requests) == 1


@pytest.mark.parametrize("law", ["架空法", LAW_ID])
def test_a_login_page_in_place_of_the_api(server, client, law):
    server.mishaps.append((200, b"<html>Sign in</html>"))
    with pytest.raises(UnreachableError, match="did not answer as e-Gov"):
        client.download(law)


@pytest.mark.parametrize("listens", [False, True])
def test_a_dead_or_silent_host_is_reported_soon_with_the_way_round(server, listens):
    with socket.socket() as host:
        host.bind(("127.0.0.1", 0))
        if listens:
            host.listen()
        url = f"http://127.0.0.1:{host.getsockname()[1]}"
        with EGov(url, timeout=0.1) as client, pytest.raises(UnreachableError, match="jobun add FILE"):
            client.download("架空法")
    assert server.waits == [1] * listens


def test_the_bulk_file_arrives_whole(server, client, tmp_path):
    server.mishaps.append("cut")
    seen = []
    assert client.download_all(tmp_path / "all.zip", lambda *sizes: seen.append(sizes)).read_bytes() == BULK
    assert seen[-1] == (len(BULK), len(BULK))


@pytest.mark.parametrize("mishaps", [["cut"] * 4, [(200, BULK[:-30])], [(404, b"")]])
def test_a_failed_bulk_download_leaves_the_old_file_and_nothing_else(server, client, tmp_path, mishaps):
    server.mishaps += mishaps
    (tmp_path / "all.zip").write_bytes(b"old")
    with pytest.raises(SourceError):
        client.download_all(tmp_path / "all.zip")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_an_oversized_download_is_refused(client, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(SourceError, match="larger than the limit"):
        client.download(LAW_ID)


def test_recorded_responses(server, client, shared):
    server.mishaps += [(200, (shared / "egov" / name).read_bytes()) for name in ("v2_laws_tokkyoho.json", "v2_law_revisions_405AC0000000088.json")]  # fmt: skip
    assert client.find("特許法") == "334AC0000000121"
    *_, fixed, last = client.revisions("405AC0000000088")
    assert (last.in_force, last.info.latest_day, fixed.info.latest_day) == (date(2028, 12, 23), last.in_force, None)


def test_an_address_that_is_none_is_refused():
    with pytest.raises(InputError, match="JOBUN_EGOV_URL"):
        EGov("laws")
