import io

import docx
import pytest
from web.test_api import LAW, call

from jobun.assistant.web.settings import LARGEST_BODY, LARGEST_UPLOAD

OLD = "灯台規程\n第1条 灯台は、日没に点灯する。\n第2条 前条の時刻は、掲示する。\n"
NEW = OLD.replace("第2条 ", "第2条 観測所を岬に置く。\n第3条 ")


def file(text, name="規程.txt"):
    return io.BytesIO(text.encode()), name


def test_uploaded_texts_are_checked_and_may_be_larger_than_a_question(client):
    rules = file("灯台細則\n第1条 灯台規程第2条の掲示は、門にする。\n")
    data = {"new": file(NEW), "against": file(OLD), "rules": rules, "other": file(" " * LARGEST_BODY)}
    findings = call(client, "POST", "/api/check", data=data)["findings"]
    assert [(one["position"], one["wording"]) for one in findings] == [
        ("前条", "第1条"),
        ("灯台規程第2条", "灯台規程第3条"),
    ]


def test_a_law_in_the_library_is_named(client):
    assert call(client, "POST", "/api/check", data={"new": LAW, "against": LAW})["against"]["law"] == LAW
    assert call(client, "POST", "/api/diff", data={"old": LAW, "new": LAW})["changes"] == []


def test_a_comparison_comes_as_json_a_page_or_a_word_file(client):
    def form(kind):
        return {"old": file(OLD), "new": file(NEW), "format": kind}

    assert [one["kind"] for one in call(client, "POST", "/api/diff", data=form("json"))["changes"]] == [
        "added",
        "moved",
    ]
    assert "（新設）" in client.post("/api/diff", data=form("html")).text
    assert docx.Document(io.BytesIO(client.post("/api/diff", data=form("docx")).data)).tables


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (dict, 400, "send one file as `new`"),
        (lambda: {"new": file("")}, 400, "規程.txt: it is empty"),
        (lambda: {"new": __file__}, 404, "no law named"),
        (lambda: {"new": file(NEW), "rules": file(OLD)}, 400, "give the old text"),
        (lambda: {"new": file(" " * LARGEST_UPLOAD)}, 413, str(LARGEST_UPLOAD)),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, data, status, words):
    assert words in call(client, "POST", "/api/check", status, data=data())["error"]["message"]


def test_uploads_need_the_token(make_client):
    assert make_client(api_token="secret").post("/api/check", data={"new": file(NEW)}).status_code == 401
