"""The kinds of file that were once misread, worded and laid out in other ways."""

import pytest
from statute.office import paragraph, pdf_pages, word_file
from statute.test_own_files import HEAD, read, source, texts

from jobun.statute.cells import spelled_out
from jobun.statute.marks import FIGURE
from jobun.statute.numbering import appendix_key
from jobun.statute.sources import read_laws

ENDED = HEAD + "附則|第1条　この規約は、4月1日から施行する。|"
PAGE = "<p>架空会規約</p><p>第1条　次の表による。</p>"


def page(*rows):
    return [("H", 60, 760 - 16 * at, row) if isinstance(row, str) else ("H", *row) for at, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2項|休む。|3 項　働く。|【4項】　守る。", ["会を置く。", "休む。", "働く。", "守る。"]),
        ("第2条第1項　置く。|第2条第2項　去る。", ["会を置く。", "置く。", "去る。"]),
        ("第2条　次による。|○1 甲|② 乙|第3条　次による。|(1) 丙|2) 丁", ["会を置く。", "次による。|○1　甲|②　乙", "次による。|(1)　丙|2)　丁"]),
        ("5 区画までとする。|2　休む。", ["会を置く。5 区画までとする。", "休む。"]),
        ("第2条|1 日の勤務は、8時間とする。", ["会を置く。", "1 日の勤務は、8時間とする。"]),
        ("A．総会|第2条　開く。|その2　会計|第3条　払う。|～ 補則 ～|第4条　守る。|[表彰]|第5条　贈る。", ["会を置く。", "開く。", "払う。", "守る。", "贈る。"]),
        ("第2条　満6\u03360\u033665歳とする。第1条　第2項による。", ["会を置く。", "満65歳とする。第1条　第2項による。"]),
        ("附則　令和6年4月1日|施行する。|改正附則|適用する。", ["会を置く。", "施行する。", "適用する。"]),
    ],
)  # fmt: skip
def test_lines_get_their_true_role(text, expected):
    parsed = read(HEAD + text)
    assert (list(texts(parsed).values()), parsed.warnings) == (expected, ())


@pytest.mark.parametrize(
    "heading", ["別表一（第一条関係）手数料の額", "【別表1】料金表", "別表１：旅費", "別表第一　一般職給料表"]
)
def test_an_appendix_whose_title_runs_on(heading):
    assert texts(read(f"{HEAD}{heading}|甲　千円"))["別表第1"] == "甲　千円"


def test_a_citation_of_an_appendix_heads_nothing():
    assert list(texts(read(HEAD + "別表一（第一条関係）の額"))) == ["第1条第1項"]
    assert appendix_key("別表 第 12") == "別表第12"


@pytest.mark.parametrize("between", ["", "別表第1　区域|北棟|"])
@pytest.mark.parametrize("heading", ["架空会規約コメント", "【運用上の留意点】", "記載例", "逐条解説（令和3年版）"])
def test_advice_that_quotes_an_article_is_left_out(between, heading):
    parsed = read(f"{ENDED}{between}{heading}|次のように定めてもよい。|（会費）|第2条　会費は、徴収しない。")
    assert "徴収" not in "".join(texts(parsed).values())
    assert heading in parsed.warnings[0]


def test_a_form_keeps_its_own_advice():
    assert "徴収" in texts(read(ENDED + "様式第1号|注意事項|第2条　会費は、徴収しない。"))["様式第1号"]


def test_remarks_between_paragraphs_and_items_are_left_out():
    parsed = read(
        HEAD + "【解説】設置の定めです。|2　次による。|(1) 甲|※解説：例です。|(2) 乙|第2条　休む。|〔趣旨〕|休みです。"
    )
    assert list(texts(parsed).values()) == ["会を置く。", "次による。|(1)　甲|(2)　乙", "休む。"]


@pytest.mark.parametrize(
    ("later", "title"),
    [
        ("犬と猫について|第1条　一頭までとする。|第2条　届け出る。", "犬と猫について"),
        ("別表|甲　千円|選挙の申し合わせ|第1条　投票による。|第2条　届け出る。", "選挙の申し合わせ"),
        ("旅費要領|1．目的|旅費を定める。|2．額|届け出る。", "旅費要領"),
    ],
)
def test_the_later_laws_of_a_book(later, title):
    laws = [parsed.law for parsed in read_laws(source("規程集|目次|1 架空会規約|2 その他|" + ENDED + later))]
    assert [law.info.title for law in laws] == ["架空会規約", title]
    assert (laws[1].provisions[-1].key, laws[1].provisions[-1].text) == ("第2条第1項", "届け出る。")


@pytest.mark.parametrize(
    "day",
    ["Ver.2.0 2021年6月", "改定：2021年6月1日（第3回総会）", "令和 3 年 6 月 1 日 改正", "（令和3年6月1日　一部改正）"],
)
def test_a_date_or_an_edition_is_neither_title_nor_caption(day):
    title = "架空俳句同好会の運営に関する規約"
    for content in (pdf_pages([page(title, day, "第1条　会を置く。")]), f"{title}　{day}|第1条　会を置く。"):
        law = read(content).law
        assert (law.info.title, law.provisions[0].caption) == (title, "")


def test_figures_that_start_list_items_stay_words():
    text = "# 架空会規約|## 第1条|1. 次の者とする。|   1. 20 歳の者|   2. 2 親等の親族|2. 3 者で決める。|## 第2条|次による。|- 2 級の者|- 5 輪の車"
    assert list(texts(read(text, "rules.md")).values()) == [
        "次の者とする。|1.　20 歳の者|2.　2 親等の親族",
        "3 者で決める。",
        "次による。|2 級の者|5 輪の車",
    ]


def test_a_style_sheet_strikes_out_and_raises():
    sheet = "<style>p{margin:0} .a, span.b{color:red;text-decoration:line-through} .c{vertical-align:super}</style>"
    body = '<p>架空会規約</p><p>第1条　満<span class="x b">60</span>65歳、10<span class="c">3</span>円とする。</p>'
    assert texts(read(sheet + body, "rules.html")) == {"第1条第1項": "満65歳、10³円とする。"}


@pytest.mark.parametrize("around", ["<p>{} {}</p>", "<table><tr><td>{}</td></tr><tr><td>{}</td></tr></table>"])
def test_links_to_forms_side_by_side_or_in_a_table(around):
    links = (f'<a href="a.doc">様式第{number}号(第1条関係)[Word]</a>' for number in (1, 2))
    assert list(texts(read(PAGE + around.format(*links), "rules.html")))[1:] == ["様式第1号", "様式第2号"]


def nested(table, row, cell, words):
    def made(rows):
        cells = ((cell.format(words(one) if isinstance(one, str) else made(one)) for one in own) for own in rows)
        return table.format("".join(row.format("".join(own)) for own in cells))

    return made([["区分", "額", "注"], ["甲", [["昼", "100"], ["夜", "200"]], "税込"], ["乙", "300", "税別"]])


IN_XML = (
    "<Law><LawBody><LawTitle>架空会規約</LawTitle><MainProvision><Paragraph><ParagraphSentence>次の表による。"
    "</ParagraphSentence>{}</Paragraph></MainProvision></LawBody></Law>"
)


@pytest.mark.parametrize(
    "content",
    [
        PAGE + nested("<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>", str),
        word_file(paragraph("架空会規約") + paragraph("第1条　次の表による。") + nested("<w:tbl>{}</w:tbl>", "<w:tr>{}</w:tr>", "<w:tc>{}</w:tc>", paragraph)),
        IN_XML.format(nested("<Table>{}</Table>", "<TableRow>{}</TableRow>", "<TableColumn>{}</TableColumn>", str)),
    ],
    ids=["html", "word", "xml"],
)  # fmt: skip
def test_a_table_inside_a_table_keeps_its_rows(content):
    parsed = read(content)
    provision = parsed.law.provisions[0]
    assert spelled_out(provision.text, provision.tables).split("\n")[1:] == [
        "区分　額　注",
        "甲　昼　100　税込",
        "〔甲〕　夜　200　〔税込〕",
        "乙　300　税別",
    ]
    assert not parsed.warnings


@pytest.mark.parametrize(("size", "marked"), [(60, True), (8, False), (800, False)], ids=["figure", "icon", "scan"])
def test_a_picture_in_a_pdf_leaves_a_mark(size, marked):
    picture = f"q {size} 0 0 {size} 50 {0 if size > 100 else 670} cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q\n"
    rows = page("架空会規約", "第1条　区域は、次の図のとおりとする。", (60, 640, "第2条　休む。"))
    found = texts(read(pdf_pages([rows], picture)))
    assert (FIGURE in found["第1条第1項"], found["第2条第1項"]) == (marked, "休む。")


@pytest.mark.parametrize(("middle", "warned"), [(60, False), (160, True)])
def test_merged_cells_in_a_pdf_are_warned_of(middle, warned):
    rules = f"60 700 200 40 re S 160 700 m 160 740 l S {middle} 720 m 260 720 l S 20 20 555 800 re S\n"
    rows = page("架空会規約", "第1条　次の表による。", (70, 725, "甲"), (170, 725, "百円"), (170, 705, "千円"))
    warnings = read(pdf_pages([rows], rules)).warnings
    assert warnings == ("merged cells, whose columns may be misread: page 1",) * warned


def test_figures_stacked_close_in_a_pdf_cell_do_not_run_together():
    rows = page("架空会規約", "第1条　次の表による。", (60, 704, "本科"), (200, 711, "40"), (200, 697, "20"))
    assert texts(read(pdf_pages([rows])))["第1条第1項"].endswith("40|20")


def test_a_running_head_may_name_the_articles_or_the_appendix():
    pages = [
        [("H", 60, 810, "例規集"), *page("架空会規約", "第1条　会を置く。", "2　休む。")],
        [("H", 60, 810, "第2条―第3条"), *page("第2条　働く。", "第3条　守る。", "2　払う。")],
        [("H", 60, 810, "別表第1（架空会規約）"), *page("別表第1", "甲　千円", "乙　百円")],
    ]
    assert list(texts(read(pdf_pages(pages))).values()) == [
        "会を置く。",
        "休む。",
        "働く。",
        "守る。",
        "払う。",
        "甲　千円|乙　百円",
    ]


def test_the_numbers_of_a_supplement_say_nothing_of_the_article_before_it():
    assert texts(read(HEAD + "3　休む。|附則|1　施行する。|2　適用する。"))["第1条第3項"] == "休む。"
