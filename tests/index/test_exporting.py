from dataclasses import replace
from io import StringIO

from invented import act
from lxml import etree

from jobun.index.browsing.exporting import LinkRow, links_of, write_graphml
from jobun.index.library import Library
from jobun.statute.force import UNDECIDED


def test_a_graph_stays_readable_and_holds_no_controls():
    out = StringIO()
    write_graphml([LinkRow("法\x9b\u202e\x1b\x00\uffff\ud800<", "a", "", "第1条", "cites", "", standing="found")], out)
    assert etree.fromstring(out.getvalue().encode()).findtext(".//{*}data[@key='law']") == "法" + "\ufffd" * 6 + "<"


def test_an_undecided_day_is_not_exported_as_a_date(tmp_path):
    law = act()
    with Library.open(tmp_path, create=True) as library:
        library.put(replace(law, info=replace(law.info, revision=UNDECIDED)))
        shelf = library.shelf(UNDECIDED)
        assert {row.revision for row in links_of(shelf, shelf.laws())} == {"day undecided"}
