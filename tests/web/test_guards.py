import json
import logging
import shutil

import pytest
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

from jobun.assistant.answer import Answer, Status
from jobun.assistant.assistant import Assistant
from jobun.assistant.web.question_log import QuestionLog
from jobun.assistant.web.throttle import Throttle, client_of
from jobun.cli.serve import app as commands
from jobun.eval.answers.files import read_cases

PROXIES = ["10.0.0.0/8", "127.0.0.1"]
ASKED = {"question": "掛金はいくらですか"}


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
        ("10.0.0.1", "198.51.100.7:4711", "198.51.100.7"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "203.0.113.9, unknown", "10.0.0.1"),
        ("::ffff:10.0.0.1", "[2001:db8::1:2]:443", "2001:db8::/64"),
        ("", "198.51.100.7", "198.51.100.7"),
    ],
)
def test_only_a_named_proxy_is_believed(peer, forwarded_for, client):
    assert client_of(peer, forwarded_for, PROXIES) == client


def test_the_window_slides_and_workers_share_it(tmp_path):
    now = [1000.0]
    first, second = (Throttle(tmp_path, lambda: now[0]) for _ in range(2))
    assert first.wait("a", 2) == 0
    now[0] += 20
    assert [second.wait("a", 2), first.wait("a", 2), first.wait("b", 2)] == [0, 40, 0]
    now[0] += 40
    assert [second.wait("a", 2), second.wait("a", 2)] == [0, 20]


def test_the_page_and_the_api_share_one_limit_for_each_client(make_client):
    client = make_client(rate_limit=2, trusted_proxies="127.0.0.1")
    one, other = ({"X-Forwarded-For": address} for address in ("192.0.2.1", "192.0.2.2"))
    assert client.post("/api/ask", json=ASKED, headers=one).status_code == 200
    assert client.post("/ask", data=ASKED, headers=one).status_code == 200
    refused = client.post("/ask", data=ASKED, headers=one)
    assert refused.status_code == 429 and 0 < int(refused.headers["Retry-After"]) <= 60
    assert "待ってから" in refused.text and ASKED["question"] in refused.text
    assert client.post("/api/ask", json=ASKED, headers=other).status_code == 200
    assert [client.get("/laws", headers=one).status_code for _ in range(21)] == [200] * 20 + [429]
    assert client.get("/healthz", headers=one).status_code == 200


def test_the_token_guards_the_api_and_metrics_but_not_the_page(make_client):
    client = make_client(api_token="secret")
    for path in ("/api/laws", "/metrics"):
        tries = ("", "Bearer wrong", "Bearer é", "Basic secret", "bearer secret")
        assert [client.get(path, headers={"Authorization": one}).status_code for one in tries] == [401] * 4 + [200]
    assert {client.get(path).status_code for path in ("/", "/laws", "/healthz", "/api/openapi.json")} == {200}


@pytest.mark.parametrize(
    ("origins", "ancestors"),
    [("", "'none'"), ("https://a.example.jp/, https://*.b.example.jp", "https://a.example.jp https://*.b.example.jp")],
)
def test_every_response_has_the_strict_policy(make_client, origins, ancestors):
    client = make_client(embed_origins=origins)
    for path in ("/", "/nothing", "/api/laws", "/static/page.js"):
        with client.get(path) as response:
            policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and policy.endswith(f"frame-ancestors {ancestors}")
        assert "unsafe" not in policy and "Set-Cookie" not in response.headers


def test_metrics_add_up_over_apps_that_share_a_folder(make_client, tmp_path):
    first, second = (make_client(runtime_dir=tmp_path) for _ in range(2))
    for client in (first, second, second):
        client.post("/api/ask", json=ASKED)
    first.get("/some/private/words")
    text = first.get("/metrics").text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    for name in ("jobun_requests_total", "jobun_request_duration_seconds_count"):
        assert [one.value for one in samples if one.name == name and one.labels["route"] == "/api/ask"] == [3]
    assert sum(one.value for one in samples if one.name == "jobun_answers_total") == 3
    assert "private" not in text


def test_a_question_is_neither_stored_nor_logged_even_when_answering_fails(make_client, tmp_path, caplog, monkeypatch):
    def fail(_self, question, **_):
        raise ValueError(question)

    caplog.set_level(logging.DEBUG)
    client = make_client(runtime_dir=tmp_path, rate_limit=9)
    assert "役に立った" not in client.post("/ask", data=ASKED).text
    monkeypatch.setattr(Assistant, "ask", fail)
    assert client.post("/api/ask", json=ASKED).json["error"]["code"] == "internal_error"
    assert "ValueError" in caplog.text and "掛金" not in caplog.text
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert kept and "掛金".encode() not in kept and b"127.0.0.1" not in kept


def test_a_lost_library_fails_readiness_but_not_health(make_client, sample_library, tmp_path):
    client = make_client(shutil.copytree(sample_library, tmp_path / "library"))
    shutil.rmtree(tmp_path / "library")
    assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]


@pytest.mark.parametrize("path", ["/jobun/laws", "/laws"])
def test_under_a_base_path_every_address_has_it(make_client, path):
    page = make_client(base_path="/jobun").get(path).text
    assert page.count('href="/') == page.count('href="/jobun/') > 4


def test_the_export_holds_what_went_unanswered_in_the_form_eval_reads(tmp_path):
    log = QuestionLog(tmp_path / "log.sqlite", 90)
    log.record(Answer("答えた", Status.ANSWERED), [], "")
    log.rate(log.record(Answer("近かった", Status.UNSURE), [], ""), helpful=True)
    log.rate(log.record(Answer("外れた", Status.ANSWERED, reading="前の、外れた"), ["前の"], "公園条例"), helpful=False)
    for earlier in ("別の話", "また別の話"):
        log.record(Answer("無かった", Status.NO_ANSWER), [earlier], "")
    printed = (
        CliRunner().invoke(commands, ["unanswered"], env={"JOBUN_QUESTION_LOG": str(tmp_path / "log.sqlite")}).stdout
    )
    assert [json.loads(line)["times"] for line in printed.splitlines()] == [2, 1]
    (tmp_path / "export.jsonl").write_text(printed, "utf-8")
    cases = read_cases(tmp_path / "export.jsonl")
    assert [(case.question, case.history, case.law) for case in cases] == [
        ("無かった", (), ""),
        ("外れた", ("前の",), "公園条例"),
    ]


def test_logged_questions_expire(tmp_path):
    now = [0.0]
    log = QuestionLog(tmp_path / "log.sqlite", 2, lambda: now[0])
    log.record(Answer("古い", Status.NO_ANSWER), [], "")
    now[0] = 86_400
    log.record(Answer("新しい", Status.NO_ANSWER), [], "")
    now[0] = 2.5 * 86_400
    assert [one.question for one in log.unanswered()] == ["新しい"]
