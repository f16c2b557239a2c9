"""Where finding nothing, or too little, would mislead."""

from contextlib import closing

import pytest
from invented import law
from typer.testing import CliRunner

import jobun
from jobun.assistant.web import create_app
from jobun.assistant.web.service import service_of
from jobun.cli.main import build_app
from jobun.index.browsing.search import Phrases

DAY = "2021-01-01"
OLD = """筏法
（令和元年法律第九百二十一号）
（筏及び丸太）
第一条　木を組んだ乗り物は、筏とする。
（届出）
第二条　筏師は、六箇月ごとに港長に届け出る。届出は、書面でする。
２　口頭の届出は、無効とする。
第三条　筏師は、六月以内に検査を受ける。
第四章　罰則
第四条　第二条の規定に違反した者は、十万円以下の罰金に処する。
第五条　この法律の違反行為をした者が従業者であるときは、親方に対しても各本条の罰金刑を科する。
２　親方が違反をそそのかしたときは、親方も行為者として罰する。
""".replace("（筏及び", "第一章　総則\n（筏及び").replace("第四章", "第二章")
RULES = "旅費規程\n1 総則\n1.1 旅費は実費とする。\n1.2 日当は払わない。\n1.3 宿は会社が選ぶ。\n2 精算\n2.1 帰着後に精算する。\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("silences")
    with jobun.open(folder / "library", create=True, light=True) as opened:
        for name, text in (("筏法", OLD), ("旅費規程", RULES)):
            (folder / f"{name}.txt").write_text(text, "utf-8")
            opened.add(folder / f"{name}.txt", revision="2020-01-01")
        late = {"1": ["この法律で「水門」とは、川の戸をいう。"]}
        opened.library.put(law("水門法", "令和元年法律第九百二十二号", late, revision="2023-01-01"))
        opened.library.put(law("新水門法", "令和四年法律第九百二十四号", late, revision="2023-01-01"))
        opened.library.put(law("未来法", "令和元年法律第九百二十三号", late, revision="2099-01-01"))
    return folder / "library"


@pytest.fixture(scope="module")
def opened(folder):
    with jobun.open(folder, light=True) as assistant:
        yield assistant


def test_a_past_day_names_the_laws_without_a_text(opened):
    for find, what in (
        (opened.search, "水門"),
        (opened.definitions, "水門"),
        (opened.citing, "筏法1条"),
        (opened.penalties, "筏法1条"),
    ):
        told = find(what, as_of=DAY).to_json()["unsearched"]
        assert (told["count"], told["laws"][0]["law"]) == (1, "水門法")
        assert told["operator_command"].endswith(f"--revision {DAY}")
        assert find(what).unsearched is None
    assert opened.search("水門", law="筏法", as_of=DAY).unsearched is None
    assert opened.search("水門", kind="政令", as_of=DAY).unsearched is None
    assert "no_text_that_day" in [one.kind for one in opened.ask("筏とは何ですか", as_of=DAY).grave_cautions]
    assert "no_text_that_day" not in [one.kind for one in opened.ask("筏とは何ですか").cautions]


@pytest.mark.parametrize(
    "typed",
    [
        "search 水門",
        "definitions 水門",
        "citing 筏法1条",
        "penalties 筏法1条",
        "ask 水門とは",
        "ask 「水門」を含む条文",
    ],
)
def test_the_commands_say_so(folder, typed):
    output = CliRunner().invoke(build_app(), [*typed.split(), "--as-of", DAY, "--library", str(folder)]).output
    assert "1法令（水門法）" in output


def test_the_pages_say_so(folder):
    app = create_app(folder, environ={"JOBUN_RATE_LIMIT": "0"})
    with closing(service_of(app)):
        for address in ("/search?q=水門&", "/definitions?term=水門&", "/citing/筏法/第1条?", "/penalties/筏法/第1条?"):
            assert "1法令（水門法）" in app.test_client().get(f"{address}as_of={DAY}").text


def test_an_empty_search_says_what_to_try(opened):
    assert "見出し" in opened.search("丸太").advice
    assert (
        opened.search("6ヶ月 筏師").in_kanji.query
        == opened.search("六か月 筏師").in_kanji.query
        == "六箇月 OR 六月 筏師"
    )


@pytest.mark.parametrize(
    "phrases",
    [
        Phrases((("筏",),), ("港長",)),
        Phrases((("筏", "親方"), ("は",)), ("港長", "検査")),
        Phrases((("筏",), ("港長", "検査"))),
    ],
)
def test_a_search_can_be_asked_for_in_the_words_of_its_result(opened, phrases):
    assert opened.ask(f"{phrases.in_japanese}条文をすべて").search.phrases == phrases
    assert opened.ask(f"{phrases.in_japanese.replace('含み、', '含み')}条文").search.phrases == phrases


def test_a_class_under_its_own_caption_is_a_definition_and_an_effect_is_not(opened):
    assert [(one.form, one.meaning) for one in opened.definitions("筏").definitions] == [
        ("classed", "木を組んだ乗り物")
    ]
    assert opened.definitions("無効").total == 0


def test_the_employer_who_is_punished_as_the_offender_is_listed(opened):
    found = opened.penalties("筏法2条").penalties
    assert [(one.provision, one.kind) for one in found[1:]] == [("第5条第1項", "employer"), ("第5条第2項", "employer")]


def test_the_two_sentences_of_a_paragraph_are_told_apart(opened):
    statuses = [opened.verify(f"筏法2条1項{part}", "書面でする").status for part in ("前段", "後段")]
    assert statuses == ["elsewhere", "exact"]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("旅費規程1.1,2.1", "第1条第1項 第2条第1項"),
        ("旅費規程 1.2から2.1まで", "第1条第2項 第1条第3項 第2条第1項"),
        ("筏法3条、旅費規程1.3及び2.1", "第3条 第1条第3項 第2条第1項"),
    ],
)
def test_dotted_citations_stand_in_lists(opened, typed, keys):
    assert [one["provision"] for one in opened.show(typed).to_json()["members"]] == keys.split()
