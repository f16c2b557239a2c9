import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.errors import SourceError
from jobun.statute.builder import TextBuilder
from jobun.statute.cells import Cell, span_count


def built(rows):
    text = TextBuilder()
    text.add_table(rows)
    return "\n".join(text.lines), text.tables[0]


def drawn(text, table):
    """Each row with a letter for each column: that of the cell that covers it, or a dot."""
    rows = []
    for cells in table.grid():
        row = ""
        for cell in cells:
            row = row.ljust(cell.column, ".") + (cell.span.of(text) or ".") * cell.columns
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
