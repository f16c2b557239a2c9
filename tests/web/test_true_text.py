"""Merged cells, our marks and repeals, as the pages show them."""

from dataclasses import replace
from datetime import date

import pytest
from invented import ACT, ACT_ID, act_with_appendix, cell, table_xml
from lxml import html

from jobun.index.library import Library
from jobun.statute.model import Repeal
from jobun.statute.sources import Source, read_source

ROWS = [
    [cell("", rowspan=2), "", ""],
    [cell("区分", colspan=2)],
    [cell("甲", rowspan=2), "一", "赤"],
    ["二", '<TableColumn><FigStruct><Fig src="1.jpg"/></FigStruct></TableColumn>'],
]


@pytest.fixture
def client(make_client, tmp_path):
    law = read_source(Source("law.xml", act_with_appendix(table_xml(ROWS)).encode())).law
    with Library.open(tmp_path / "library", create=True) as library:
        library.put(replace(law, info=replace(law.info, repeal=Repeal("Repeal", date(2023, 4, 1)))))
    return make_client(tmp_path / "library")


def test_cells_keep_their_spans_and_columns(client):
    page = html.fromstring(client.get(f"/laws/{ACT_ID}/別表").text)
    rows = [[(one.text_content(), one.get("rowspan"), one.get("colspan")) for one in row] for row in page.iter("tr")]
    assert rows == [
        [("", None, "1"), ("区分", None, "2")],
        [("甲", "2", None), ("一", None, None), ("赤", None, None)],
        [("二", None, None), ("［図は省略］", None, None)],
    ]


def test_a_mark_is_set_apart_and_leads_to_the_original(client):
    asked = client.post("/ask", data={"offer": f"{ACT_ID} 別表\n色は"})
    for response in (client.get(f"/laws/{ACT_ID}/別表"), asked):
        page = html.fromstring(response.text)
        assert [one.text_content() for one in page.find_class("omitted")] == ["［図は省略］"]
        (link,) = page.xpath("//*[contains(text(), '法令の文言ではありません')]/a/@href")
        assert link == f"https://laws.e-gov.go.jp/law/{ACT_ID}"


def test_a_repeal_is_told_in_the_list_the_reader_and_the_answer(client):
    assert "（廃止）" in client.get("/laws").text
    for response in (client.get(f"/laws/{ACT_ID}"), client.post("/ask", data={"question": f"{ACT}3条"})):
        assert "2023年4月1日に廃止となった法令" in html.fromstring(response.text).text_content()
