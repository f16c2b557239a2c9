"""Every format, encoding and style gives the provisions of the clean file."""

import base64
import json
import unicodedata
from datetime import date

import pytest
from lxml import etree
from statute.office import level, paragraph, pdf_file, run, table_row, word_file
from statute.printing import STYLES, outline, printed, printed_lines

from jobun.statute.sample import SAMPLE_FOLDER, sample_laws
from jobun.statute.sources import Source, read_law, read_source

ORDINANCE = sample_laws()[0]
XML = (SAMPLE_FOLDER / "ordinance.xml").read_text("utf-8")
LINES = list(printed_lines(ORDINANCE, STYLES["official"]))
TEXT = "\n".join(LINES)


def read(content, name="law"):
    return read_source(Source(name, content if isinstance(content, bytes) else content.encode())).law


def texts(law):
    return {provision.key: provision.text for provision in law.provisions}


def assert_same(law, original=ORDINANCE):
    assert list(map(outline, law.provisions)) == list(map(outline, original.provisions))
    assert (law.info, law.divisions, law.enactment) == (original.info, original.divisions, original.enactment)


def as_json(element):
    children = [as_json(child) for child in element] or [element.text or ""]
    return {"tag": element.tag, "attr": dict(element.attrib), "children": children}


def as_html(line):
    return "<table><tr><td>" + line.replace("\t", "</td>\n<td>") + "</table>" if "\t" in line else f"<p>{line}</p>"


def test_the_sample_is_whole_and_marked():
    assert [(law.info.title, law.info.sample) for law in sample_laws()] == [("架空町年金条例", True), ("架空町年金条例施行規則", True)]  # fmt: skip
    parsed = read_source(Source("copy.xml", XML.encode()))
    assert (parsed.articles, parsed.warnings, parsed.law.info.sample) == (41, (), True)
    by_key = {provision.key: provision for provision in ORDINANCE.provisions}
    assert [item.key for item in by_key["第4条第1項"].items][1:5] == ["第2号", "第2号イ", "第2号ロ", "第2号ロ(1)"]
    assert (by_key["第21条第1項"].through, by_key["第21条第1項"].deleted) == ("第23条", True)
    assert by_key["第26条第1項"].division == "第3章の2"
    assert by_key["別表"].tables[0].rows[1][2].of(by_key["別表"].text) == "四十八万円"
    assert ORDINANCE.supplements[1].promulgated == date(2023, 3, 15)


def test_the_sample_is_valid_against_the_schema(shared):
    schema = etree.XMLSchema(file=shared / "egov" / "XMLSchemaForJapaneseLaw_v3.xsd")
    assert [schema.validate(etree.parse(path)) for path in SAMPLE_FOLDER.glob("*.xml")] == [True, True]


@pytest.mark.parametrize("style", STYLES)
def test_text_in_any_style(style):
    assert_same(read(printed(ORDINANCE, STYLES[style])))


@pytest.mark.parametrize("style", ["official", "municipal", "company"])
def test_an_order_with_enacting_words(style):
    assert_same(read(printed(sample_laws()[1], STYLES[style])), sample_laws()[1])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc_jp"])
@pytest.mark.parametrize("content", [TEXT, XML, "".join(map(as_html, LINES))], ids=["text", "xml", "html"])
def test_any_encoding(content, encoding):
    assert_same(read(content.encode(encoding)))


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-16"])
def test_the_encoding_of_a_short_file(encoding):
    assert texts(read("会則\n第1条　会費は、月千円とする。".encode(encoding))) == {
        "第1条第1項": "会費は、月千円とする。"
    }


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n\n"),
        lambda text: "\n".join("　　" + line for line in text.split("\n")),
        lambda text: text.replace("　", "\t"),
        lambda text: text.replace("　", "\xa0"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("一", "⼀").replace("長", "⻑").replace("町民", "町\u200b⺠"),
        lambda text: text.replace("\n（運営）", "\n\f- 2 -\n（運営）"),
        lambda text: text.replace("。\n（運営）\n", "。（運営）"),
        lambda text: text.replace("\n（運営）", "\n(令3条例4・一部改正)\n（運営）"),
        lambda text: "社外秘\n2025年4月1日\n架　空　町　年　金　条　例\n" + text.partition("\n")[2],
        lambda text: text + "\x1a",
        lambda text: text.replace("（運営）", "\x1b[32m（運営）\x1b[0m"),
    ],
)
def test_text_as_editors_and_copying_leave_it(change):
    assert_same(read(change(TEXT)))


def test_a_page_with_the_site_around_it():
    body = "\n".join(map(as_html, LINES)).replace("失踪", "失<ruby>踪<rp>(</rp><rt>そう</rt></ruby>")
    body = body.replace("町長に", '<a href="#">町長</a>\nに').replace("運営する。", "運営する。<del>旧</del>")
    page = f"""<html><head><title>例規集</title><script>let a = "第1条　x。";</script></head><body><nav>第1条</nav>
    <h1>町の例規集</h1>{body}<p><a href="#top">先頭へ</a></p><div id="secondary">第1条(目的)</div><p hidden>x</p>"""
    assert_same(read(page))


@pytest.mark.parametrize("frame", ["<pre>{}</pre>", "<table><tr><td>メニュー<td><pre>{}</pre></table>"])
def test_text_inside_a_page(frame):
    law = read("<html><body>" + frame.format(TEXT))
    assert list(map(outline, law.provisions)) == list(map(outline, ORDINANCE.provisions))


def test_markdown_lists_count_as_they_render():
    law = read(
        "---\ntitle: 架空規程\nenforced_at: 2024-04-01\n---\n## 第1章　総則\n### 第1条　目的\n\n1. 次を**定める**。\n"
        "    1. 給与\n        * 手当を含む\n    1. 休暇\n1. 額は表による。\n\n| 等級 | 額 |\n|--|--|\n| A | 1円 |\n\n<!-- 第9条　案。 -->\n"
        "**第2条（改廃）**　第1条は、変えない。\n## 附則\n* 4月に施行する。\n* 5月に改める。\n",
        "rules.md",
    )
    assert texts(law) == {
        "第1条第1項": "次を定める。\n1.　給与\n手当を含む\n2.　休暇",
        "第1条第2項": "額は表による。\n等級　額\nA　1円",
        "第2条第1項": "第1条は、変えない。",
        "附則第1項": "4月に施行する。",
        "附則第2項": "5月に改める。",
    }
    assert [provision.caption for provision in law.provisions[:3]] == ["目的", "目的", "改廃"]
    assert (law.info.title, law.info.revision) == ("架空規程", date(2024, 4, 1))


@pytest.mark.parametrize(
    ("after", "kept"),
    [("第二条町長　又は助役組合長前項", ""), ("第二条町長", "第二条町長"), ("備考は、前項", "備考は、前項")],
)
def test_a_table_printed_twice_is_read_once(after, kept):
    law = read(
        f"# 架空規程\n\n**第一条**　次の表のとおり読み替える。{after}\n\n"
        "| 第二条 | 町長又は助役 | 組合長 |\n|--|--|--|\n| | 前項 | |\n",
        "rules.md",
    )
    (provision,) = law.provisions
    assert provision.lead.of(provision.text) == "次の表のとおり読み替える。" + kept
    assert len(provision.tables[0].rows) == 2


def test_word_with_typed_numbers():
    assert_same(read(word_file("".join(table_row(line) if "\t" in line else paragraph(line) for line in LINES))))


def test_word_with_automatic_numbers_and_tracked_changes():
    levels = (
        level(0, "decimalFullWidth", "第%1章"),
        level(1, "japaneseCounting", "第%2条", more='<w:lvlRestart w:val="0"/><w:pStyle w:val="Jo"/>'),
        level(2, "decimalFullWidth", "%3", start=2),
        level(3, "decimal", "(%4)"),
        level(4, "aiueoFullWidth", "%5"),
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="1"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    styles = '<w:style w:styleId="Jo"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    edited = f"{run('休日は、')}<w:del>{run('土曜')}</w:del><w:ins>{run('日曜')}</w:ins>{run('とする。')}"
    struck = (
        f'<w:p><w:pPr><w:pStyle w:val="Jo"/><w:rPr><w:del/></w:rPr></w:pPr><w:del>{run("消した条。")}</w:del></w:p>'
    )
    body = (
        paragraph("架空規則"), paragraph("総則", 0), paragraph("（目的）"), paragraph("働き方を定める。", 1),
        paragraph("次の者に適用する。", 2), paragraph("社員", 3), paragraph("常勤", 4), paragraph("非常勤", 4), paragraph("嘱託", 3),
        paragraph("休日", 0), struck, f'<w:p><w:pPr><w:pStyle w:val="Jo"/></w:pPr>{edited}</w:p>', paragraph("振り替えられる。", 2),
        paragraph("附則"), paragraph("春に施行する。", 1, list_id=2),
    )  # fmt: skip
    law = read(word_file("".join(body), numbering, styles))
    assert texts(law) == {
        "第1条第1項": "働き方を定める。",
        "第1条第2項": "次の者に適用する。\n(1)　社員\nア　常勤\nイ　非常勤\n(2)　嘱託",
        "第2条第1項": "休日は、日曜とする。",
        "第2条第2項": "振り替えられる。",
        "附則第1条第1項": "春に施行する。",
    }
    assert [item.key for item in law.provisions[1].items] == ["第1号", "第1号ア", "第1号イ", "第2号"]
    assert law.provisions[2].division == "第2章"


def test_word_with_the_law_laid_out_in_a_table():
    rows = table_row("第1条\t会費は、千円とする。") + table_row("2\t前納できる。") + table_row("第2条\t総会を開く。")
    assert list(texts(read(word_file(paragraph("会則") + rows)))) == ["第1条第1項", "第1条第2項", "第2条第1項"]


@pytest.mark.parametrize("down", [False, True])
def test_pdf_with_running_heads(down):
    assert_same(read(pdf_file([line.replace("\t", "　") for line in LINES], "架空町例規集", down=down)))


@pytest.mark.parametrize("wrapper", ["xml", "json"])
@pytest.mark.parametrize("encoded", [False, True])
def test_responses_of_the_api(wrapper, encoded):
    root = etree.fromstring(XML.encode())
    xml, tree, revision = (
        etree.tostring(root, encoding="unicode"),
        as_json(root),
        "502AC0000000001_20230401_505AC0000000007",
    )
    if wrapper == "xml":
        text = base64.encodebytes(json.dumps(tree).encode()).decode() if encoded else xml
        info = f"<revision_info><law_revision_id>{revision}</law_revision_id><abbrev>町年金</abbrev></revision_info>"
        response = f"<law_data_response>{info}<law_full_text>{text}</law_full_text></law_data_response>"
    else:
        text = base64.b64encode(xml.encode()).decode() if encoded else tree
        response = json.dumps(
            {"revision_info": {"law_revision_id": revision, "abbrev": "町年金"}, "law_full_text": text}
        )
    law = read(response)
    assert law.provisions == ORDINANCE.provisions
    assert (law.info.law_id, law.info.revision, law.info.short_titles) == (
        "502AC0000000001",
        date(2023, 4, 1),
        ("町年金",),
    )


def test_both_copies_of_the_2013_act_agree_and_quote_exactly(shared):
    path = shared / "laws/pension-2013/national-pension-act.txt"
    text, page = read_law(path), read_law(path.with_name("national-pension-act.sjis.html"))
    assert_same(page, text)
    assert (text.info.law_id, len(text.provisions)) == ("334AC0000000141", 1560)
    source = "".join(path.read_text("utf-8").split())
    assert all("".join(provision.text.split()) in source for provision in text.provisions)


@pytest.mark.parametrize(
    ("name", "title", "paragraphs"),
    [
        ("national-pension-act-egov-page.html", "国民年金法", 1722),
        ("national-pension-order.md", "国民年金法施行令", None),
        ("town-parking-ordinance.html", "かつらぎ町駐車場等設置条例", 19),
        ("wage-rules.md", "賃金規程", 65),
        ("work-rules.md", "就業規則", 189),
    ],
)
def test_files_as_people_saved_them(shared, name, title, paragraphs):
    parsed = read_source(Source(name, (shared / "laws/as-saved" / name).read_bytes()))
    renumbered = (
        "numbers read as Markdown shows them, not as typed: 2 as 4 (line 51), 3 as 5 (line 52), 8 as 7 (line 247)"
    )
    assert (parsed.law.info.title, parsed.warnings) == (title, (renumbered,) if name == "work-rules.md" else ())
    assert paragraphs in (None, len(parsed.law.provisions))
