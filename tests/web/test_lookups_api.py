import pytest
from harbour import ACT, ENDED, HOURS, ORDER, OTHER
from web.test_api import call


@pytest.fixture
def get(make_client, harbour_library):
    client = make_client(harbour_library)
    return lambda route, status=200, **query: call(client, "GET", f"/api/{route}", status, query_string=query)


def test_the_routes_give_what_python_does(get, harbour_assistant):
    one = harbour_assistant
    for found, expected in [
        (get("citing", citation="2条から3条まで", law=ACT, **{"in": ORDER}), one.citing(f"{ACT}2条〜3条", law=ORDER)),
        (get("penalties", citation=f"{ACT}2条、5条"), one.penalties(f"{ACT}2条、5条")),
        (get("definitions", term="船主", page=2, per_page=3), one.definitions("船主", page=2, per_page=3)),
        (get("contents", law=ACT, articles="false"), one.contents(ACT, articles=False)),
        (get("verify", citation=f"{ENDED}1条", quotation=HOURS), one.verify(f"{ENDED}1条", HOURS)),
        (get("verify", citation="気球法1条"), one.verify("気球法1条")),
    ]:
        assert found == expected.to_json() | {"notice": None}


def test_a_quotation_may_be_posted(make_client, harbour_library):
    claim = {"citation": f"{ACT}2条", "quotation": HOURS.replace("十二", "十")}
    found = call(make_client(harbour_library), "POST", "/api/verify", json=claim)
    assert (found["ok"], found["differences"][0]["kind"]) == (False, "figure")


def test_provisions_and_links_take_lists(get):
    citation = f"{ACT}4条、{OTHER}2条"
    members = get("provisions", citation=citation)["members"]
    assert [(one["law"], one["provision"]) for one in members] == [(ACT, "第4条"), (OTHER, "第2条")]
    applied = [one for one in get("links", citation=citation)["outgoing"] if one["relation"] == "applies"]
    assert [one["from_law_id"] for one in applied] == [one["law_id"] for one in members]


@pytest.mark.parametrize(
    ("route", "query", "status", "code"),
    [
        ("citing", {"citation": f"{ACT}3条から2条"}, 400, "bad_citation"),
        ("citing", {"citation": f"{ACT}2条", "relation": "x"}, 400, "bad_request"),
        ("citing", {"citation": f"{ACT}2条", "page": 0}, 400, "bad_request"),
        ("penalties", {"citation": f"{ACT}2条、99条"}, 404, "unknown_provision"),
        ("provisions", {"citation": f"{ACT}2条、気球法1条"}, 404, "unknown_law"),
        ("definitions", {}, 400, "bad_request"),
        ("contents", {}, 400, "law_needed"),
        ("verify", {"citation": ACT}, 400, "bad_request"),
    ],
)
def test_a_refusal_has_its_code(get, route, query, status, code):
    assert get(route, status, **query)["error"]["code"] == code


def test_the_token_guards_them(make_client):
    assert make_client(api_token="t" * 32).get("/api/definitions?term=a").status_code == 401
