"""The ways in which companies, schools and societies write their rules."""

import json

import pytest
from statute.office import NAMESPACE, paragraph, pdf_pages, run, word_file, zipped

from jobun.errors import SourceError
from jobun.statute.sources import Source, read_laws, read_source

RAISED = '<w:vertAlign w:val="superscript"/>'
HEAD = "架空会規約|第1条　会を置く。|"


def source(content, name="rules.txt"):
    return Source(name, content if isinstance(content, bytes) else content.replace("|", "\n").encode())


def texts(parsed):
    return {provision.key: provision.text.replace("\n", "|") for provision in parsed.law.provisions}


def read(content, name="rules.txt"):
    return read_source(source(content, name))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Labels without 第, and look-alikes.
        ("2項　休む。|3項：働く。", ["会を置く。", "休む。", "働く。"]),
        ("２項休む。|(3項)　働く。|第2条　1項　払う。", ["会を置く。", "休む。", "働く。", "払う。"]),
        ("二項　次による。|1号　甲|2号　乙", ["会を置く。", "次による。|1号　甲|2号　乙"]),
        ("2条（休日）　休む。|3条　働く。", ["会を置く。", "休む。", "働く。"]),
        ("第ニ条　次による。|一　甲|ニ　乙|三　丙", ["会を置く。", "次による。|一　甲|ニ　乙|三　丙"]),
        ("➁　次による。|❶ 甲|❷ 乙|③ 丙", ["会を置く。", "次による。|❶　甲|❷　乙|③　丙"]),
        # Numbers that are words.
        ("30 日以内に届け出ること。", ["会を置く。30 日以内に届け出ること。"]),
        ("2 名以上で行うこと。|2 年の途中でもよい。", ["会を置く。2 名以上で行うこと。", "年の途中でもよい。"]),
        ("2　定員は、次による。|3　40　50|15　本科", ["会を置く。", "定員は、次による。|3　40　50|15　本科"]),
        # A list has more than one item.
        ("2　次による。|      1. 戻す。|2. 守る。|3. 従う。", ["会を置く。", "次による。|1.　戻す。|2.　守る。|3.　従う。"]),
        # Subheadings, and what only looks like one.
        ("（１）総会|第2条　開く。|（２）役員会|（招集）|第3条　招く。", ["会を置く。", "開く。", "招く。"]),
        ("■総会|第2条　開く。|第2　役員会|第3条　招く。|〈会計〉|第4条　払う。|雑則|第5条　守る。", ["会を置く。", "開く。", "招く。", "払う。", "守る。"]),
        ("第2条　次による。|(1) 甲|(2) 乙|２．会計|第3条　払う。", ["会を置く。", "次による。|(1)　甲|(2)　乙", "払う。"]),
        ("第2条　次の者を置く。|(1) 会長|第3条　払う。", ["会を置く。", "次の者を置く。|(1)　会長", "払う。"]),
        # Rules under headings, and the bar of a fraction.
        ("|（額）|------|第2条　次の式による。|基本給|------|労働時間|======|第3条　払う。", ["会を置く。", "次の式による。|基本給|------|労働時間", "払う。"]),
        ("（手引）|第2条　手引を作る。", ["会を置く。", "手引を作る。"]),
    ],
)  # fmt: skip
def test_lines_get_their_true_role(text, expected):
    parsed = read(HEAD + text)
    assert (list(texts(parsed).values()), parsed.warnings) == (expected, ())


def test_a_subheading_is_the_caption_of_an_article_without_one():
    law = read(HEAD + "（１）総会|第2条　開く。|（２）役員会|（招集）|第3条　招く。").law
    assert [provision.caption for provision in law.provisions] == ["", "総会", "招集"]


@pytest.mark.parametrize(
    "front",
    [
        "架空会規約（令和3年6月1日改定）",
        "架空会規約　2021年6月1日 改訂",
        "制定 2021/6/1|架空会規約",
        "=====|架空会規約|=====",
    ],
)
def test_the_title_is_told_from_what_stands_around_it(front):
    assert read(front + "|第1条　会を置く。").law.info.title == "架空会規約"


@pytest.mark.parametrize(
    ("text", "kept", "place"),
    [
        ("【解説】|置く趣旨である。|第5条　例である。|（会費）|第2条　払う。", ["会を置く。", "払う。"], "line 3 to line 5"),
        ("附則|施行する。|【参考】条文の説明|第2条　例である。", ["会を置く。", "施行する。"], "line 5 to line 6"),
        ("附則|施行する。|逐条解説|第1条　会を置く。|趣旨である。", ["会を置く。", "施行する。"], "line 5 to line 7"),
        ("附則|第1条　施行する。|別表|甲|架空会規約の解説|第2条　例である。", ["会を置く。", "施行する。", "甲"], "line 7 to line 8"),
    ],
)  # fmt: skip
def test_a_commentary_is_left_out_and_named(text, kept, place):
    parsed = read(HEAD + text)
    assert list(texts(parsed).values()) == kept
    assert [(warning[:14], warning.partition(" (")[2]) for warning in parsed.warnings] == [
        ("words left out", place + ")")
    ]


@pytest.mark.parametrize("mark", ["", "### "])
def test_an_article_quoted_after_the_appendix_is_no_main_provision(mark):
    parsed = read(f"{HEAD}|附則||第1条　施行する。||別表||甲||例||{mark}第2条　例である。", "rules.md")
    assert list(texts(parsed)) == ["第1条第1項", "附則第1条第1項", "別表"]


@pytest.mark.parametrize(
    ("between", "title"),
    [
        ("附則|施行する。|２．貸出規程|（趣旨）", "貸出規程"),
        ("貸出細則|令和6年4月1日制定|第1章　総則", "貸出細則"),
        (
            "附則|施行する。|別表|甲　乙|丙　丁|○貸出規則|（令和6年規則第2号）|目次|第1章　総則|附則|第1章　総則",
            "貸出規則",
        ),
        ("附則|第1条　施行する。|以上|【貸出内規】", "貸出内規"),
        ("第2編　貸出規程", "貸出規程"),
        ("附則|施行する。|貸出しのきまり", "貸出しのきまり"),
    ],
)
def test_a_book_is_read_as_its_laws(between, title):
    first, second = read_laws(
        source(f"規程集|{HEAD}第2条　払う。|{between}|第1条　この規程は、貸す。|第2条　返す。|附則|始める。")
    )
    assert (first.law.info.title, first.articles, first.warnings) == ("架空会規約", 2, ())
    assert (second.law.info.title, second.warnings) == (title, ())
    assert texts(second) == {"第1条第1項": "この規程は、貸す。", "第2条第1項": "返す。", "附則第1項": "始める。"}
    assert first.law.info.law_id != second.law.info.law_id


@pytest.mark.parametrize(
    "rest",
    [
        "附則|第1条　この規約は、施行する。",
        "附則|施行する。|改正附則|第1条　この規約は、改める。",
        "附則|施行する。|様式第1号|貸出約款|第1条　この約款は、貸す。",
        "附則|1　次の規程は、廃止する。|(1) 旧貸出規程|附則（令和6年規約第2号）|第1条　この規約は、施行する。",
    ],
)
def test_a_supplement_or_a_form_is_no_second_law(rest):
    assert len(read_laws(source(HEAD + rest))) == 1


def test_a_book_is_refused_where_one_law_is_wanted():
    book = source(HEAD + "貸出規程|第1条　貸す。")
    with pytest.raises(SourceError, match=r"several laws \(架空会規約, 貸出規程\)"):
        read_source(book)
    with pytest.raises(SourceError, match="one law only"):
        read_laws(book, title="規程")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. 目的|定める。|2. 申請|2.1 届け出る。|2.2 次を添える。|2.2.1 写真|2.2.2 地図|3. 雑則|守る。", {"第1条第1項": "定める。", "第2条第1項": "届け出る。", "第2条第2項": "次を添える。|2.2.1　写真|2.2.2　地図", "第3条第1項": "守る。"}),
        ("１　目的|次による。|１－１　甲|１－２　乙|２　申請|２－１　期限|前日とする。", {"第1条第1項": "次による。|１－１　甲|１－２　乙", "第2条第1項": "期限　前日とする。"}),
        ("第1　目的|定める。|第2　申請|1　届け出る。|2　待つ。|附則|施行する。", {"第1条第1項": "定める。", "第2条第1項": "届け出る。", "第2条第2項": "待つ。", "附則第1項": "施行する。"}),
        ("1. 目的|1. 定める。|2. 守る。|2. 申請|届け出る。", {"第1条第1項": "定める。", "第1条第2項": "守る。", "第2条第1項": "届け出る。"}),
        ("目次|1. 目的|2. 申請|1. 目的|定める。|2. 申請|届け出る。", {"第1条第1項": "定める。", "第2条第1項": "届け出る。"}),
        ("第1章 総則|1.1 目的|定める。|1.2 守る。|第2章 申請|2.1 届け出る。", {"第1条第1項": "目的　定める。", "第1条第2項": "守る。", "第2条第1項": "届け出る。"}),
        ("1. 定める。|2. 前項による。|(1) 甲|(2) 乙", {"第1項": "定める。", "第2項": "前項による。|(1)　甲|(2)　乙"}),
        ("1. 定める。|2. 第1条による。", {"第1条第1項": "定める。", "第2条第1項": "第1条による。"}),
    ],
)  # fmt: skip
def test_rules_numbered_without_articles(text, expected):
    parsed = read("架空要領|" + text)
    assert (parsed.law.info.title, texts(parsed), parsed.warnings) == ("架空要領", expected, ())


@pytest.mark.parametrize(
    "text",
    [
        "# 架空約款|1. **（目的）**  |定める。|1. **期間**|    1. 三日とする。|    1. 延ばせる。",
        "# 架空約款|## 1. 目的|定める。|## 2. 期間|1. 三日とする。|2. 延ばせる。",
        "# 架空約款|## 1 目的|定める。|## 2 期間|### 2.1 三日とする。|### 2.2 延ばせる。",
    ],
)
def test_markdown_whose_articles_are_a_list(text):
    parsed = read(text, "rules.md")
    assert texts(parsed) == {"第1条第1項": "定める。", "第2条第1項": "三日とする。", "第2条第2項": "延ばせる。"}
    assert ([provision.caption for provision in parsed.law.provisions], parsed.warnings) == (
        ["目的", "期間", "期間"],
        (),
    )


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("買い物|1. 卵を買う。|2. 米を買う。", "a.txt", "does not read as a statute"),
        ("\\documentclass{jlreq}|第1条 置く。", "a.txt", "LaTeX source"),
        (HEAD, "a.rst", "reStructuredText source"),
    ],
)
def test_what_is_no_law_as_it_stands_is_refused(content, name, cause):
    with pytest.raises(SourceError, match=cause):
        read(content, name)


@pytest.mark.parametrize("words", ["45 日以内の者", "3 名以上の組", "12 歳の者", "100 を超える者"])
@pytest.mark.parametrize("marker", ["1.", "*"])
def test_a_list_item_may_start_with_a_number(marker, words):
    parsed = read(f"# 規程|## 第1条 目的|1. 次による。|    {marker} 甲|    {marker} {words}|1. 守る。", "a.md")
    assert list(texts(parsed)) == ["第1条第1項", "第1条第2項"]
    assert texts(parsed)["第1条第1項"].endswith(words)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1. 次による。|    * 甲|        * 乙|        * 丙|    * 丁", "a.md"),
        ("次による。|・甲|　・乙|　・丙|・丁", "a.txt"),
    ],
)
def test_nested_bullets_keep_their_depth(text, name):
    (provision,) = read(f"規程||第1条（目的）||{text}", name).law.provisions
    items = [(item.key, item.depth, item.body.of(provision.text)[-1]) for item in provision.items]
    assert items == [("第1号", 0, "甲"), ("第1号(1)", 1, "乙"), ("第1号(2)", 1, "丙"), ("第2号", 0, "丁")]


def test_a_form_that_is_only_a_link_is_kept():
    links = '<p><a href="1.rtf">様式第1号(第1条関係)</a><p><a href="2.rtf">様式第2号</a><p><a href="#">先頭へ</a>'
    assert list(texts(read("<p>規則<p>第1条　届け出る。" + links, "a.html"))) == [
        "第1条第1項",
        "様式第1号",
        "様式第2号",
    ]


def test_a_page_with_struck_words_and_a_formula():
    formula = "<math><mn>2</mn><mfrac><mn>1</mn><mrow><mi>a</mi><mo>+</mo><mn>3</mn></mrow></mfrac></math>"
    page = f'<p>規則<p>第1条　<span style="text-decoration: line-through">60</span>65歳で{formula}とする。'
    assert texts(read(page, "a.html")) == {"第1条第1項": "65歳で2(1/(a+3))とする。"}


def test_a_page_keeps_exponents_and_marks_its_pictures_but_not_its_icons():
    page = (
        '<p><img src="top.png"><p>規則<p><img src="a.gif">第1条　10<sup>3</sup>m<sup>2</sup>のCO<sub>2</sub>は、次の図による。'
        '<p><img src="z1.png"><p>第2条　<img src="g.gif" alt="葛">城市に置く。<img src="icon_pdf.gif"><p><img src="end.png">'
    )
    assert texts(read(page, "a.html")) == {
        "第1条第1項": "10³m²のCO₂は、次の図による。|［図は省略］",
        "第2条第1項": "葛城市に置く。",
    }


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"


MERGED_PAGE = (
    '<p>規程<p>第1条　次の表による。<table><tr><th colspan="2">区分<th>額<tr><td rowspan="3">一級<td>甲<td>千円'
    "<tr></tr><tr><td>乙<td>百円<tr><td>二級<td>丙<td>十円</table>"
)
MERGED_ROWS = (
    cell("区分", '<w:gridSpan w:val="2"/>') + cell("額"),
    cell("一級", '<w:vMerge w:val="restart"/>') + cell("甲") + cell("千円"),
    cell("", "<w:vMerge/>") + cell("乙") + cell("百円"),
    cell("二級") + cell("丙") + cell("十円"),
)
MERGED_WORD = word_file(
    paragraph("規程")
    + paragraph("第1条　次の表による。")
    + f"<w:tbl><w:tr>{'</w:tr><w:tr>'.join(MERGED_ROWS)}</w:tr></w:tbl>"
)


@pytest.mark.parametrize("content", [MERGED_PAGE, MERGED_WORD], ids=["html", "word"])
def test_merged_cells_keep_their_columns(content):
    (provision,) = read(content, "rules").law.provisions
    grid = [[(one.span.of(provision.text), one.column) for one in row] for row in provision.tables[0].grid()]
    assert grid == [
        [("区分", 0), ("額", 2)],
        [("一級", 0), ("甲", 1), ("千円", 2)],
        [("一級", 0), ("乙", 1), ("百円", 2)],
        [("二級", 0), ("丙", 1), ("十円", 2)],
    ]


def styled(text, properties):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def field(*pieces, result=""):
    marks = [f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")]
    instruction = "".join(f"<w:r><w:instrText>{piece}</w:instrText></w:r>" for piece in pieces)
    return marks[0] + instruction + marks[1] + run(result) + marks[2]


def equation(xml):
    return f'<m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">{xml}</m:oMath>'


def word_with(xml, styles=""):
    return word_file(paragraph("規程") + f"<w:p>{run('第1条　額は、')}{xml}{run('とする。')}</w:p>", styles=styles)


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        (styled("60", "<w:strike/>") + styled("65", '<w:strike w:val="0"/>'), "65"),
        (styled("60", "<w:dstrike/>") + styled("55", '<w:rStyle w:val="Old"/>') + run("65"), "65"),
        (field('EQ \\* jc2 \\* "Font:ＭＳ 明朝" \\* hps10 \\o\\ad(\\s\\up 9(', "けん", "),譴)") + run("責"), "譴責"),
        ('<w:fldSimple w:instr=" eq \\o\\ad(\\s\\up 9(こう),勾)"/>', "勾"),
        (field("EQ \\f(月給+手当,160)"), "((月給+手当)/160)"),
        (field(" REF _Ref1 \\h ", result="第2条"), "第2条"),
        (equation("<m:f><m:num><m:r><m:t>125</m:t></m:r></m:num><m:den><m:r><m:t>100</m:t></m:r></m:den></m:f>"), "(125/100)"),
        (equation("<m:sSup><m:e><m:d><m:e><m:r><m:t>1+r</m:t></m:r></m:e></m:d></m:e><m:sup><m:r><m:t>12</m:t></m:r></m:sup></m:sSup>"), "(1+r)¹²"),
        (run("10") + styled("0", RAISED) + styled(".7", RAISED) + run("m") + styled("2", RAISED), "10^{0.7}m²"),
        ('<w:r><w:drawing><w:inline><w:blip/></w:inline></w:drawing></w:r>', "［図は省略］"),
        ('<w:r><w:object><w:imagedata/><w:OLEObject ProgID="Equation.3"/></w:object></w:r>', "［式は省略］"),
        (run("2") + '<w:r><w:sym w:font="Symbol" w:char="F0B4"/></w:r>' + run("3"), "2×3"),
    ],
)  # fmt: skip
def test_word_is_read_as_it_is_shown(xml, shown):
    parsed = read(word_with(xml, '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'), "a.docx")
    assert (texts(parsed), parsed.warnings) == ({"第1条第1項": f"額は、{shown}とする。"}, ())


def test_word_names_what_it_leaves_out():
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('臨時の者を除く')}</w:txbxContent></w:pict></w:r>"
    parsed = read(word_with(run("千円") + box + '<w:r><w:footnoteReference w:id="2"/></w:r>'), "a.docx")
    assert texts(parsed) == {"第1条第1項": "額は、千円とする。"}
    assert parsed.warnings == (
        "text boxes left out: 「臨時の者を除く」 (paragraph 2)",
        "footnotes left out: paragraph 2",
    )


def test_word_whose_text_is_in_another_part():
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    parts = {
        "[Content_Types].xml": f'<Types><Override PartName="/word/document22.xml" ContentType="{kind}"/></Types>',
        "word/document22.xml": f"<w:document {NAMESPACE}>{paragraph('規程')}{paragraph('第1条　置く。')}</w:document>",
    }
    assert texts(read(zipped(parts), "a.docx")) == {"第1条第1項": "置く。"}


def page(*lines):
    return [("H", 60, 760 - 16 * row, line) for row, line in enumerate(lines)]


@pytest.mark.parametrize(
    "heads",
    [
        ["例規集（本編）"] * 2 + ["例規集（料金編）"] * 2 + ["例規集（付録）"],
        ["総則", "会員", "会費", "総会", "雑則"],
        ["", "第1章 総則", "第1章 総則", "第2章 会費", "第2章 会費"],
    ],
)
def test_pdf_whose_running_head_changes(heads):
    pages = [
        [*page(f"第{n}条　次による。", "２　守る。", "３　払う。"), ("H", 400, 810, head)]
        for n, head in enumerate(heads, 1)
    ]
    pages[0].insert(0, ("H", 60, 776, "架空会規約"))
    parsed = read(pdf_pages(pages), "a.pdf")
    assert (parsed.law.info.title, parsed.law.divisions, parsed.warnings) == ("架空会規約", (), ())
    assert list(texts(parsed).values()) == ["次による。", "守る。", "払う。"] * 5


def test_pdf_whose_pages_start_alike_has_no_running_head():
    pages = [page("規約", "第1条　置く。"), *(page(f"別表第{number}", "甲　千円") for number in (1, 2, 3))]
    assert list(texts(read(pdf_pages(pages), "a.pdf"))) == ["第1条第1項", "別表第1", "別表第2", "別表第3"]


@pytest.mark.parametrize("shift", [0, 0.4])
def test_pdf_with_bold_made_by_printing_twice(shift):
    lines = page("架空会規約", "第１条　各々１１００円とする。")
    twice = [(way, x + 10 * at + more, y, letter) for way, x, y, line in lines for at, letter in enumerate(line) for more in (0, shift)]  # fmt: skip
    parsed = read(pdf_pages([twice]), "a.pdf")
    assert (parsed.law.info.title, texts(parsed)) == ("架空会規約", {"第1条第1項": "各々１１００円とする。"})


def test_pdf_with_struck_and_underlined_words():
    lines = "110 748 m 130 748 l S 130 742.5 m 150 742.5 l S\n"
    parsed = read(pdf_pages([page("規約", "第１条　満６０６５歳とする。")], lines), "a.pdf")
    assert texts(parsed) == {"第1条第1項": "満６５歳とする。"}
    assert parsed.warnings == ("struck-out words left out: 「６０」 (page 1)",)


def test_pdf_with_an_exponent():
    base, power = ("第１条　１０".encode("utf-16-be").hex(), "３".encode("utf-16-be").hex())
    drawing = f"BT /H 10 Tf 60 780 Td <{base}> Tj /H 6 Tf 4 Ts <{power}> Tj 0 Ts ET\n"
    assert texts(read(pdf_pages([[("H", 126, 780, "倍とする。")]], drawing), "a.pdf")) == {
        "第1条第1項": "１０³倍とする。"
    }


def test_pdf_with_figures_stacked_in_a_cell():
    cells = [("H", 200, 728, "２"), ("H", 200, 712, "１５"), ("H", 60, 696, "２　改められる。")]
    parsed = read(pdf_pages([page("学則", "第１条　定員は、次のとおりとする。", "昼間部", "夜間部") + cells]), "a.pdf")
    assert texts(parsed) == {
        "第1条第1項": "定員は、次のとおりとする。|昼間部　２|夜間部　１５",
        "第1条第2項": "改められる。",
    }


def test_pdf_with_a_date_under_its_title():
    front = [("H", 150, 792, "架空町北地区ゲートボール同好会規約"), ("H", 220, 776, "令和３年６月１日改定")]
    assert (
        read(pdf_pages([front + page("第１条　置く。")]), "a.pdf").law.info.title
        == "架空町北地区ゲートボール同好会規約"
    )


def test_the_files_of_each_kind_that_was_misread(shared):
    folder = shared / "misread"
    for case in map(json.loads, (folder / "cases.jsonl").read_text("utf-8").splitlines()):
        if not case.get("may_refuse"):
            parsed = read_laws(Source(case["file"], (folder / case["file"]).read_bytes()))[0]
            found = texts(parsed)
            assert case["title"] in (None, parsed.law.info.title), case["file"]
            assert case["articles"] in (None, parsed.articles), case["file"]
            assert all(words in found[key] for key, words in case["holds"].items()), case["file"]
            assert not any(key in found and words in found[key] for key, words in case["lacks"].items()), case["file"]
