"""The day, coming changes, the jump box and headings, as the server renders them."""

from dataclasses import replace
from datetime import date
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from invented import ACT_ID
from web.laws import park
from web.pages import FRAGMENT, parsed, words

from jobun.assistant.web.outline import heading_of
from jobun.assistant.web.side_by_side import side_by_side
from jobun.index.browsing.changes import Change, ChangeKind
from jobun.index.library import Library
from jobun.statute.model import LawInfo
from jobun.statute.sources import Source, read_source

DAY = "令和7年4月1日"


def law(body, year=2020, title="森林利用法", law_id="forest"):
    read = read_source(Source("law.txt", f"{title}\n{body}".encode())).law
    return replace(read, info=LawInfo(law_id, title, revision=date(year, 4, 1)))


@pytest.fixture
def client_of(make_client, tmp_path):
    def make(*laws):
        with Library.open(tmp_path / "library", create=True) as library:
            for one in laws:
                library.put(one)
        return make_client(tmp_path / "library")

    return make


def listed(page):
    return [" ".join(line.split()) for line in words(page, "//ul[@class='articles']/li")]


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/laws",
        "/laws/port",
        "/laws/port/text",
        "/laws/port/changes",
        "/laws/port/第2条",
        "/laws/port/第99条",
        "/link/port/第2条第2項?ref=0",
        "/search?q=届出",
        "/nothing",
        "POST",
    ],
)
def test_every_page_has_the_date_field_and_its_links_and_forms_keep_the_day(port, path):
    asked = {"question": "港湾利用法2条1項", "as_of": DAY}
    response = port.post("/ask", data=asked) if path == "POST" else port.get(f"{path}{'?&'['?' in path]}as_of={DAY}")
    page = parsed(response, 404 if path in ("/nothing", "/laws/port/第99条") else 200)
    assert page.xpath("//input[@id='as-of']/@value") == [DAY]
    changing = [
        link.text
        for link in page.xpath("//a[starts-with(@href, '/')]")
        if parse_qs(urlsplit(link.get("href")).query).get("as_of") != [DAY]
    ]
    assert all(text in ("今日の時点に戻す", "改正後の条文を読む") or "施行の条文" in text for text in changing)
    for form in page.xpath("//form"):
        assert form.xpath(".//input[@name='as_of'] | //input[@name='as_of'][@form=$id]", id=form.get("id", ""))


def test_a_mistyped_day_can_be_mended_and_spoils_no_link(port):
    page = parsed(port.get("/laws/port/第2条?as_of=きのう"), 400)
    assert unquote(page.get_element_by_id("day").get("action")) == "/laws/port/第2条"
    assert page.xpath("//input[@aria-invalid]/@value") == ["きのう"]
    assert not page.xpath("//a[contains(@href, 'as_of')]")


def test_an_article_that_the_day_lacks_is_told_from_a_wrong_number(port):
    assert "その日の時点の条文は" in port.get(f"/laws/port/第6条?as_of={DAY}").text
    assert "その番号の条文は" in port.get(f"/laws/port/第9条?as_of={DAY}").text


def test_the_day_changes_in_a_conversation_without_asking(port):
    form = {"redate": "", "as_of": DAY, "history": "届出", "question": "書きかけ"}
    page = parsed(port.post("/ask", data=form))
    assert (words(page, "//textarea"), page.xpath("//input[@name='history']/@value")) == (["書きかけ"], ["届出"])
    assert "2025年" in words(page, "//*[@id='dated']")[0]


def test_the_contents_show_changed_new_and_deleted_articles_in_place(port):
    page = parsed(port.get("/laws/port"))
    assert listed(page) == [
        "第1条 目的",
        "第2条 届出 改正予定",
        "第2条の2",
        "第2条の3 火気 新設予定",
        "第3条 旗 削除予定",
        "第5条 罰則",
        "第6条 公示 新設予定",
    ]
    assert words(page, "//div[@class='contents']/details/summary")[-1].startswith("第3章　雑則")
    new = parsed(port.get(page.xpath("//li[@class='new']/a/@href")[0]))
    assert words(new, "//table//td") == ["（新設）", "岸壁では、たき火をしてはならない。"]
    assert "予定" not in "".join(listed(parsed(port.get("/laws/port?as_of=2099-04-01"))))


def test_an_article_is_followed_through_renumbering(client_of):
    cut, plant = "木を切る者は、{}前までに森林官に届け出る。", "苗を植える者は、その種類を記録する。"
    client = client_of(
        law(f"第一条　{cut.format('七日')}\n"),
        law(f"第一条　{plant}\n第二条　{cut.format('七日')}\n", 2021),
        law(f"第一条　{plant}\n第二条　{cut.format('十日')}\n", 2099),
    )
    contents = parsed(client.get("/laws/forest?as_of=2020-04-01"))
    assert listed(contents) == ["第1条 のちに新設", "第1条 のちに番号変更 改正予定"]
    article = parsed(client.get("/laws/forest/第1条?as_of=2020-04-01"))
    assert [text[:2] for text in words(article, "//table//del | //table//ins")] == ["七日", "十日"]


def test_an_article_that_takes_over_a_paragraph_is_listed_as_new(client_of):
    cut, plant = "木を切る者は、森林官に届け出る。", "苗を植える者は、その種類を記録する。"
    client = client_of(
        law(f"（伐採）\n第一条　{cut}\n２　{plant}\n"),
        law(f"（伐採）\n第一条　{cut}\n（植栽）\n第二条　{plant}\n", 2099),
    )
    assert listed(parsed(client.get("/laws/forest"))) == ["第1条 伐採 改正予定", "第2条 植栽 新設予定"]
    changes = parsed(client.get("/laws/forest/changes"))
    assert [" ".join(one.split()) for one in words(changes, "//h3")] == [
        "第1条（伐採） 改正予定",
        "第2条（植栽） 新設予定",
    ]
    onward = [unquote(urlsplit(href).path) for href in changes.xpath("//p[contains(@class, 'onward')]/a/@href")]
    assert onward == ["/laws/forest/第1条", "/laws/forest/第2条"]


def test_items_stand_beside_what_they_become_and_long_unchanged_runs_are_left_out():
    def paragraph(*items):
        lines = (f"{number}　{item}" for number, item in zip("一二三四五六", items, strict=False))
        return law("第一条　次の木を守る。\n" + "\n".join(lines)).provisions[0]

    before, after = paragraph("杉", "松", "桜", "梅", "楓"), paragraph("杉", "松", "桜", "竹", "楓")
    rows = side_by_side(Change(ChangeKind.CHANGED, park().info, before, after)).rows
    assert [row.left_out or (row.old.of(before.text), row.new.of(after.text)) for row in rows] == [
        ("次の木を守る。", "次の木を守る。"),
        3,
        ("四　梅", "四　竹"),
        ("五　楓", "五　楓"),
    ]


@pytest.mark.parametrize(
    ("reading", "typed", "reached"),
    [
        ("port", "2の2", "port/第2条の2"),
        ("port", "２－２", "port/第2条の2"),
        ("port", "第二の二", "port/第2条の2"),
        ("port", "2の2条", "port/第2条の2"),
        ("port", "2の2第1項", "port/第2条の2第1項"),
        ("port", "2条2項", "port/第2条第2項"),
        ("port", "2条の2項", "port/第2条第2項"),
        ("port", "法5条", "port/第5条"),
        ("port", "施行令4条の5", "port-order/第4条の5"),
        ("port", "令4の5", "port-order/第4条の5"),
        ("port-order", "法2条", "port/第2条"),
        ("port-order", "法第二条第一項第三号", "port/第2条第1項第3号"),
        ("port-order", "令1条", "port-order/第1条"),
        ("port-order", "港湾利用法5", "port/第5条"),
    ],
)
def test_the_jump_box_takes_short_forms(port, reading, typed, reached):
    assert unquote(port.get(f"/laws/{reading}/第1条", query_string={"to": typed}).location) == f"/laws/{reached}"


def test_the_jump_box_knows_a_law_by_the_name_that_the_order_gives_it(client_of):
    order = "第一条　森林利用法（以下「法」という。）の細目を定める。\n第二条　法第一条の届出は、書面でする。\n"
    client = client_of(law("第一条　木を切る者は、届け出る。\n"), law(order, title="伐採届出令", law_id="order"))
    assert unquote(client.get("/laws/order?to=法1条").location) == "/laws/forest/第1条"


@pytest.mark.parametrize(("typed", "status"), [("99", 404), ("2条9項", 404), ("規則1条", 404), ("あ" * 5000, 400)])
def test_a_mistyped_number_leaves_the_page_as_it_is(port, typed, status):
    page = parsed(port.get("/laws/port/第5条", query_string={"to": typed}), status)
    assert (words(page, "//h1"), page.xpath("//input[@id='to']/@value")) == (["第5条（罰則）"], [typed])
    assert words(page, "//*[@id='problem']") == [
        port.get("/laws/port", query_string={"to": typed}, headers=FRAGMENT).text
    ]


@pytest.mark.parametrize(
    ("key", "caption", "heading"),
    [
        ("別表第1", "別表第一（第三条関係）", ("別表第一（第三条関係）", "")),
        ("別表第1第3号", "別表第一　料金表", ("別表第一　料金表第3号", "")),
        ("様式第17号〔2〕", "様式第十七号", ("様式第十七号（2番目）", "")),
        (
            "平成16年法律第104号附則別表",
            "附則別表（第九条関係）",
            ("附則（平成16年法律第104号）別表（第九条関係）", ""),
        ),
        ("第3条", "別表の改定", ("第3条", "別表の改定")),
        ("附則第3条", "附則別表", ("附則第3条", "附則別表")),
        ("第3条", "", ("第3条", "")),
    ],
)
def test_an_appendix_is_named_by_its_title_alone(key, caption, heading):
    assert heading_of(key, caption) == heading


def test_an_appendix_says_its_title_once(port):
    assert words(parsed(port.get(f"/laws/{ACT_ID}/別表")), "//h1 | //main//h2")[0].count("別表") == 1
    assert listed(parsed(port.get(f"/laws/{ACT_ID}")))[-1].count("別表") == 1
