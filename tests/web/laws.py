"""Small invented laws for the web tests."""

from dataclasses import replace
from datetime import date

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
