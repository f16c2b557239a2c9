"""Every response here is also checked against the OpenAPI document, which must name each of its fields."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openapi_spec_validator import validate

from jobun.assistant import web
from jobun.assistant.answer import SAMPLE_NOTICE
from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.assistant.question.follow_ups import LONGEST_HISTORY
from jobun.assistant.web import api
from jobun.assistant.web.problems import Cause
from jobun.assistant.web.settings import LARGEST_BODY

LAW = "架空町年金条例"
DOCUMENT = json.loads(
    Path(web.__file__).with_name("openapi.json").read_text("utf-8"),
    object_hook=lambda node: node | {"additionalProperties": False} if "properties" in node else node,
)


def call(client, method, path, status=200, **request):
    response = client.open(path, method=method, **request)
    template = next(one for one in DOCUMENT["paths"] if re.fullmatch(re.sub("{.*}", "[^/]+", one), path.split("?")[0]))
    described = DOCUMENT["paths"][template][method.lower()]["responses"][str(response.status_code)]
    described = DOCUMENT["components"]["responses"].get(described.get("$ref", "").split("/")[-1], described)
    schema = described["content"][response.mimetype]["schema"] | {"components": DOCUMENT["components"]}
    jsonschema.Draft202012Validator(schema).validate(response.json)
    assert all(header in response.headers for header in described.get("headers", ()))
    assert status is None or response.status_code == status
    return response.json


def test_the_document_is_valid_and_matches_the_routes_and_limits(client):
    validate(client.get("/api/openapi.json").json)
    rules = [rule for rule in client.application.url_map.iter_rules() if rule.endpoint.split(".")[0].endswith("api")]
    served = {
        (re.sub("<(.*)>", r"{\1}", rule.rule), method.lower())
        for rule in rules
        for method in rule.methods & {"GET", "POST"}
    }
    assert served == {
        (path, method) for path, item in DOCUMENT["paths"].items() for method in item if path.startswith("/api/")
    }
    schemas = DOCUMENT["components"]["schemas"]
    assert set(schemas["Error"]["properties"]["error"]["properties"]["code"]["enum"]) == {
        cause.name.lower() for cause in Cause
    }
    asked = schemas["Question"]["properties"]
    assert (asked["question"]["maxLength"], asked["history"]["maxItems"]) == (LONGEST_QUESTION, LONGEST_HISTORY)


def test_ask_quotes_the_provision_and_says_the_sample_is_not_law(client):
    answer = call(
        client,
        "POST",
        "/api/ask",
        json={"question": "掛金はいつまでに納めますか", "law": LAW, "history": None, "other": 1},
    )
    main = answer["citations"][0]
    text = call(client, "GET", "/api/provisions", query_string={"citation": main["provision"], "law": main["law_id"]})[
        "text"
    ]
    assert main["quote"] in text
    assert (main["law"], answer["notice"]) == (LAW, SAMPLE_NOTICE)
    assert "feedback_id" not in answer


def test_a_follow_up_is_read_with_its_history(client):
    answer = call(
        client, "POST", "/api/ask", json={"question": "それはいくらですか", "history": ["遺児年金は誰がもらえますか"]}
    )
    assert "遺児年金" in answer["reading"]


def test_a_body_needs_no_content_type_and_may_have_a_bom(client):
    call(
        client,
        "POST",
        "/api/ask",
        data='{"question": "掛金"}'.encode("utf-8-sig"),
        content_type="application/x-www-form-urlencoded",
    )


@pytest.mark.parametrize(
    ("as_of", "revision", "days"),
    [(None, "2022-04-01", "七日"), ("令和元年5月1日", "2019-04-01", "五日"), ("2999/4/1", "2999-04-01", "十日")],
)
def test_as_of_chooses_the_revision(make_client, park_library, as_of, revision, days):
    client = make_client(park_library)
    main = call(client, "POST", "/api/ask", json={"question": "第1条第1項", "as_of": as_of})["citations"][0]
    reading = call(client, "GET", "/api/provisions", query_string={"citation": "1条1項", "as_of": as_of})
    assert main["revision"] == reading["revision"] == revision
    assert days in main["quote"] and days in reading["text"]


def test_a_day_before_every_revision_is_refused(make_client, park_library):
    refusal = call(make_client(park_library), "POST", "/api/ask", 404, json={"question": "届出", "as_of": "2000-01-01"})
    assert refusal["error"]["code"] == "not_in_force"


def test_laws_are_searched_and_paged(client):
    first = call(client, "GET", "/api/laws?limit=1")
    second = call(client, "GET", f"/api/laws?limit=1&offset={first['next_offset']}")
    assert [page["laws"][0]["law"] for page in (first, second)] == [LAW, LAW + "施行規則"]
    assert (second["total"], second["next_offset"]) == (2, None)
    assert call(client, "GET", "/api/laws?q=年金　規則")["total"] == 1


def test_every_article_of_the_contents_has_its_text_and_links(client):
    for law in call(client, "GET", "/api/laws")["laws"]:
        articles = call(client, "GET", f"/api/laws/{law['law_id']}")["articles"]
        assert len(articles) > 5
        for article in articles:
            asked = {"citation": article["provision"], "law": law["law_id"]}
            assert call(client, "GET", "/api/provisions", query_string=asked)["text"]
            call(client, "GET", "/api/links", query_string=asked)


def test_links_run_both_ways(client):
    outgoing = call(client, "GET", f"/api/links?citation={LAW}7条4項")["outgoing"]
    incoming = call(client, "GET", f"/api/links?citation={LAW}7条3項")["incoming"]
    assert ("前項", "第7条第3項") in [(link["words"], link["to"]["provision"]) for link in outgoing]
    assert "第7条第4項" in [link["from"]["provision"] for link in incoming]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"", 400, "bad_request"),
        (b"[]", 400, "bad_request"),
        (b'{"question": 3}', 400, "bad_request"),
        (b'{"question": "\\ud800"}', 400, "bad_request"),
        (b'{"x": ' + b"[" * 100_000, 400, "bad_request"),
        ('{"question": "掛金"}'.encode("cp932"), 400, "bad_request"),
        ({"question": "掛金", "history": "前の質問"}, 400, "bad_request"),
        ({"question": " 　\u200b"}, 400, "empty_question"),
        ({"question": "あ" * (LONGEST_QUESTION + 1)}, 400, "question_too_long"),
        ({"question": "掛金", "history": ["あ"] * (LONGEST_HISTORY + 1)}, 400, "history_too_long"),
        ({"question": "掛金", "as_of": "2025-02-30"}, 400, "bad_date"),
        ({"question": "掛金", "law": "宇宙法"}, 404, "unknown_law"),
        (b" " * (LARGEST_BODY + 1), 413, "body_too_large"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_question_gets_its_code(client, body, status, code):
    sent = {"data": body} if isinstance(body, bytes) else {"json": body}
    assert call(client, "POST", "/api/ask", status, **sent)["error"]["code"] == code


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/api/laws?limit=0", 400, "bad_request"),
        ("/api/laws?offset=x", 400, "bad_request"),
        ("/api/laws/nothing", 404, "unknown_law"),
        ("/api/provisions", 400, "bad_citation"),
        ("/api/provisions?citation=7条", 400, "law_needed"),
        (f"/api/provisions?citation={LAW}999条", 404, "unknown_provision"),
        (f"/api/links?citation={LAW}4条1項9号", 404, "unknown_provision"),
    ],
)
def test_a_bad_look_up_gets_its_code(client, path, status, code):
    assert call(client, "GET", path, status)["error"]["code"] == code


def test_a_citation_of_too_many_paragraphs_is_refused(client, monkeypatch):
    monkeypatch.setattr(api, "MOST_PARAGRAPHS", 5)
    assert call(client, "GET", f"/api/provisions?citation={LAW}第3章", 400)["error"]["code"] == "too_many_provisions"


def test_wrong_addresses_and_methods_are_json_too(client):
    assert client.get("/api/nothing").json["error"]["code"] == "not_found"
    response = client.get("/api/ask")
    assert (response.status_code, response.json["error"]["code"]) == (405, "method_not_allowed")
    assert "POST" in response.headers["Allow"]


def test_token_rate_limit_feedback_and_probes_are_as_described(make_client, tmp_path):
    client = make_client(api_token="secret", rate_limit=2, question_log=tmp_path / "log.sqlite")
    asked, token = {"question": "掛金"}, {"Authorization": "Bearer secret"}
    call(client, "POST", "/api/ask", 401, json=asked)
    receipt = call(client, "POST", "/api/ask", json=asked, headers=token)["feedback_id"]
    call(client, "POST", "/api/ask", 429, json=asked, headers=token)
    call(client, "POST", "/api/feedback", json={"id": receipt, "helpful": False}, headers=token)
    call(client, "POST", "/api/feedback", 404, json={"id": "other", "helpful": True}, headers=token)
    call(client, "GET", "/healthz")
    assert call(client, "GET", "/readyz")["laws"] == 2


TYPED = st.lists(
    st.sampled_from(
        [LAW, "第", "7", "〇", "条", "項", "号", "附則", "別表", "の", "掛金", "は", "？", "\x00", "²", "/"]
    )
    | st.text(max_size=2),
    max_size=7,
).map("".join)


@settings(
    derandomize=True,
    max_examples=80,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(TYPED, TYPED)
def test_nothing_typed_is_a_server_error(client, first, second):
    call(client, "POST", "/api/ask", None, json={"question": first, "history": [second]})
    call(client, "GET", "/api/provisions", None, query_string={"citation": first, "law": LAW})
    call(client, "GET", "/api/laws", None, query_string={"q": first, "as_of": second})
    assert client.post("/ask", data={"question": first, "law": second[:1]}).status_code < 500
    assert client.get("/jump", query_string={"to": first, "law": LAW}, follow_redirects=True).status_code < 500
