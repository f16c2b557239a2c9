from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import appendix, cell, table_xml

from jobun.errors import SourceError
from jobun.japanese.span import Span
from jobun.statute.builder import TextBuilder
from jobun.statute.cells import Cell, span_count, spelled_out
from jobun.statute.sources import read_law


def built(rows):
    text = TextBuilder()
    text.add_table(rows)
    return "\n".join(text.lines), text.tables[0]


def drawn(text, table):
    """Each row with a letter for each column: that of the cell that covers it, or a dot."""
    rows = []
    for cells in table.grid():
        row = ""
        for one in cells:
            row = row.ljust(one.column, ".") + (one.span.of(text) or ".") * one.columns
        rows.append(row)
    return rows


@pytest.mark.parametrize(
    ("rows", "picture"),
    [
        ([["a", "b"], ["c"]], ["ab", "c"]),
        ([[Cell("a", columns=2), "b"], [Cell("c", rows=2), "d", "e"], ["f", "g"]], ["aab", "cde", "cfg"]),
        ([["a", Cell("b", 2, 2), "c"], ["d", "e"]], ["abbc", "dbbe"]),
        ([["a", Cell("b", rows=9)], ["c"]], ["ab", "cb"]),
        ([[Cell("a", rows=2), "b"], [""], ["c", "d"]], ["ab", "cd"]),
        ([[Cell("", rows=2), ""], ["a"], ["b", "c"]], [".a", "bc"]),
        ([["a", "b"], [Cell("", continues=True), "c"], [Cell("", continues=True), "d"]], ["ab", "ac", "ad"]),
        ([[Cell("", continues=True), "a"], [Cell("b", continues=True), "c"]], [".a", "bc"]),
        ([["a", Cell("b", rows=2)], [Cell("c", columns=3), "d"]], ["ab", "cbd"]),
    ],
)
def test_each_cell_stands_in_its_column(rows, picture):
    assert drawn(*built(rows)) == picture


CELLS = st.builds(Cell, st.sampled_from(["", "あ", "いう"]), st.integers(0, 4), st.integers(0, 3), st.booleans())


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(CELLS, max_size=4), max_size=6))
def test_merging_moves_no_word_and_no_two_cells_overlap(rows):
    rows = [*rows, [Cell("え")]]
    text, table = built(rows)
    plain_text, plain = built([[cell.text for cell in row] for row in rows])
    assert (text, table.rows, plain.places) == (plain_text, plain.rows, ())
    grid = list(table.grid())
    for cells in grid:
        columns = [cell.column + step for cell in cells for step in range(cell.columns)]
        assert columns == sorted(set(columns))
        assert all(cell.row + cell.rows <= len(grid) for cell in cells)
    assert {span for row in table.rows for span in row if span.length} <= {one.span for row in grid for one in row}


@pytest.mark.parametrize(("given", "count"), [("3", 3), (" 2px", 2), ("0", 1), ("-2", 1), ("二", 1), (None, 1)])
def test_a_span_that_is_no_number_is_one(given, count):
    assert span_count(given) == count


def test_a_staircase_of_merged_cells_is_refused():
    with pytest.raises(SourceError, match="merged cells side by side"):
        built([[Cell("あ", rows=5000)]] * 1100)


def test_xml_gives_its_spans_and_its_undrawn_rules():
    undrawn = '<TableColumn BorderTop="none"><Sentence/></TableColumn>'
    rows = [[cell("a", colspan=2), "b"], [cell("c", rowspan=2), "d", "e"], ["f", undrawn], ["g", "h", "i"]]
    provision = appendix(table_xml(rows))
    assert drawn(provision.text, provision.tables[0]) == ["aab", "cde", "cfe", "ghi"]


def test_a_table_without_any_rules_merges_nothing():
    provision = appendix(table_xml([[cell(words, BorderTop="none") for words in row] for row in ("ab", ["", "c"])]))
    assert drawn(provision.text, provision.tables[0]) == ["ab", ".c"]


def test_plain_text_repeats_a_merged_cell_in_brackets():
    text, table = built([[Cell("甲", rows=3), "一", Cell("あ" * 40, rows=2)], ["二"], ["三", "い"]])
    assert spelled_out(text, [table]).split("\n")[1:] == [f"〔甲〕　二　〔{'あ' * 30}…〕", "〔甲〕　三　い"]
    assert spelled_out(text, [table], Span(text.index("三"), len(text))) == "〔甲〕　三　い"


def test_the_grades_of_disability(shared):
    (path,) = (shared / "laws" / "pension").glob("334CO*")
    provision = next(one for one in read_law(path).provisions if one.key == "別表")
    grades = Counter(cells[0].span.of(provision.text) for cells in list(provision.tables[0].grid())[1:])
    assert (grades["一級"], grades["二級"]) == (11, 17)
