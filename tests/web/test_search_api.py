"""GET /api/search, checked against the OpenAPI document."""

from web.test_api import LAW, call

from jobun.assistant.answer import SAMPLE_NOTICE
from jobun.assistant.web import search_api


def test_search_pages_and_filters(client):
    first = call(client, "GET", "/api/search?q=年金 -町長&per_page=2")
    assert (first["query"], first["next_page"], len(first["hits"]), first["notice"]) == (
        "年金 NOT 町長",
        2,
        2,
        SAMPLE_NOTICE,
    )
    assert first["total"] == sum(law["count"] for law in first["laws"])
    assert call(client, "GET", "/api/search?phrase=年金&not=町長&per_page=1&page=2")["hits"] == first["hits"][1:]
    kept = call(client, "GET", f"/api/search?q=年金&or=町長&law={LAW}&part=supplementary&kind=ordinance")["hits"]
    assert {(hit["law"], "附則" in hit["provision"]) for hit in kept} == {(LAW, True)}
    asked = call(client, "POST", "/api/ask", json={"question": "「年金」を含む条文の一覧"})
    assert asked["search"]["hits"] == call(client, "GET", "/api/search?q=年金")["hits"]


def test_csv_is_whole_or_refused(client, monkeypatch):
    response = client.get("/api/search?q=年金&format=csv")
    total = call(client, "GET", "/api/search?q=年金")["total"]
    assert (response.mimetype, response.data[:3], response.text.count("\r\n")) == (
        "text/csv",
        b"\xef\xbb\xbf",
        total + 1,
    )
    monkeypatch.setattr(search_api, "MOST_ROWS", total - 1)
    assert call(client, "GET", "/api/search?q=年金&format=csv", 400)["error"]["code"] == "too_many_hits"


def test_bad_requests_are_refused(make_client):
    client = make_client()
    for query in ("", "q=", "q=OR", "q=年&page=0", "q=年&kind=x", "q=年&part=x", "q=年&format=x", "q=年&as_of=x"):
        call(client, "GET", f"/api/search?{query}", 400)
    call(client, "GET", "/api/search?q=年&law=無法", 404)
    call(make_client(api_token="s" * 32), "GET", "/api/search?q=年", 401)
