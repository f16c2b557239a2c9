"""The page of a search."""

import pytest
from web.pages import parsed, words

from jobun.assistant.web import search_page


def searched(client, status=200, **query):
    return parsed(client.get("/search", query_string=query), status)


def test_pages_and_counts_by_law_cover_every_hit_once(client):
    page, seen = searched(client, q="年金", part="main"), []
    counts, narrowed = words(page, "//ul[@class='counts']//b"), page.xpath("//ul[@class='counts']//a/@href")
    while True:
        seen += words(page, "//ol[@class='hits']/li/a")
        if not (following := page.xpath("//a[@rel='next']/@href")):
            break
        page = parsed(client.get(following[0]))
    total = client.get("/api/search?q=年金&part=main").json["total"]
    assert 20 < total == len(set(seen)) == sum(int(count.removesuffix("件")) for count in counts)
    assert f"に{counts[1]}あります" in words(parsed(client.get(narrowed[1])), "//p[@class='found']")[0]
    assert words(searched(client, q="年金", part="main", page=10**20), "//ol[@class='hits']/li/a")[-1] == seen[-1]


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [
        ({"q": " "}, 200, "語句を入力すると"),
        ({"q": "宇宙船"}, 200, "そのような決まりがない、という意味ではありません"),
        ({"q": "係留料", "part": "supplementary"}, 200, "絞り込みをやめる（2件あります）"),
        ({"q": "7日"}, 200, "この表記で検索する"),
        ({"q": "港湾利用法2条2項"}, 200, "港湾利用法 第2条第2項を読む"),
        ({"q": '"届出'}, 400, "閉じているか"),
        ({"q": "届出 OR"}, 400, "前後に語句があるか"),
        ({"q": "届" * 5000}, 400, "1,000文字まで"),
        ({"q": "届出", "law": "宇宙法"}, 404, "収録されていません"),
    ],
)
def test_an_empty_or_refused_search_says_what_to_do_and_keeps_what_was_typed(port, query, status, said):
    page = searched(port, status, **query)
    assert said in words(page, "//main")[0]
    assert page.xpath("//input[@id='phrase']/@value") == [query["q"]]


def test_too_many_hits_are_not_offered_as_csv(port, monkeypatch):
    monkeypatch.setattr(search_page, "MOST_ROWS", 1)
    assert words(searched(port, q="係留料"), "//*[contains(text(), 'CSV')]") == [
        "1件以下に絞り込むと、CSV で保存できます。"
    ]


def test_the_page_and_its_csv_need_no_api_token_but_are_limited(make_client):
    client = make_client(api_token="a-secret-of-some-length", rate_limit=1)
    assert [client.get("/search.csv?q=掛金").status_code for _ in range(11)] == [200] * 10 + [429]
