"""Small invented laws for the web tests."""

from dataclasses import replace
from datetime import date

from invented import act_with_appendix, cell, table_xml

from jobun.japanese.numerals import to_kanji
from jobun.statute.model import LawInfo
from jobun.statute.sources import Source, read_source

MARKUP = "<img src=x onerror=alert(1)>\"'&amp;"
_PARK = """公園条例
（届出{markup}）
第一条　公園で催しを開く者（以下「主催者」という。）は、{days}前までに、{markup}を町長に届け出なければならない。
２　前項の届出（{markup}を書いた書面によるものであって、町長が別に定める様式によらないものを除く。）は、取り消すことができる。
（片付け）
第二条　主催者は、次に掲げる物を片付けなければならない。
一　{markup}
二　看板
"""


def park(days="七日", revision=None, title=f"公園{MARKUP}条例", law_id="park"):
    law = read_source(Source("park.txt", _PARK.format(markup=MARKUP, days=days).encode())).law
    return replace(law, info=LawInfo(law_id, title, revision=revision))


REVISIONS = [park("五日", date(2019, 4, 1)), park("七日", date(2022, 4, 1)), park("十日", date(2999, 4, 1))]


_PORT = """港湾利用法
第一章　総則
（目的）
第一条　この法律は、港の利用を公平にすることを目的とする。
（届出）
第二条　船を泊める者（漁をするために泊める者その他の港の近くに住み、毎日のように出入りする者を除く。以下「利用者」という。）は、{days}前までに、次に掲げる事項を港長に届け出なければならない。
{items}
２　前項の届出は、書面でする。
第二条の二　利用者は、係留料を納めなければならない。
{middle}第二章　罰則
（罰則）
第五条　第二条第一項の規定に違反した者は、十万円以下の罰金に処する。
{last}"""
_NUMERALS = [to_kanji(number) for number in range(1, 41)]
_ITEMS = "\n".join(f"{numeral}　積荷のうち第{numeral}類に当たる物の重さ" for numeral in _NUMERALS)
_ORDER = """港湾利用法施行令
第一条　港湾利用法（以下「法」という。）第二条第一項の届出は、港ごとにする。
第四条の五　法第二条の二の係留料は、月ごとに納める。
"""


def _read(text, info):
    return replace(read_source(Source("law.txt", text.encode())).law, info=info)


def port_laws():
    """An Act whose next revision changes, adds and deletes an article and adds a chapter; and its order."""
    flag = "（旗）\n第三条　利用者は、船に旗を掲げなければならない。\n"
    fire = "（火気）\n第二条の三　岸壁では、たき火をしてはならない。\n第三条　削除\n"
    chapter = "第三章　雑則\n（公示）\n第六条　港長は、毎年の統計を公示する。\n"
    now = _PORT.format(days="七日", items=_ITEMS, middle=flag, last="")
    later = _PORT.format(days="十四日", items=_ITEMS, middle=fire, last=chapter)
    return [
        _read(now, LawInfo("port", "港湾利用法", "令和2年法律第901号", date(2020, 4, 1))),
        _read(later, LawInfo("port", "港湾利用法", "令和2年法律第901号", date(2099, 4, 1))),
        _read(_ORDER, LawInfo("port-order", "港湾利用法施行令", revision=date(2020, 4, 1))),
    ]


def law_with_table():
    """Its appendix is a long table with references, whose first column is merged."""
    rows = [[cell("甲", rowspan=40), "第一条の届出", "赤"], *([f"第一条の第{one}類", "青"] for one in _NUMERALS[1:])]
    return read_source(Source("law.xml", act_with_appendix(table_xml(rows)).encode())).law
