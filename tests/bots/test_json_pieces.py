from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.assistant.bots.json_pieces import pieces_of, size_of

ROOM = 2000
_TEXTS = st.builds(str.__mul__, st.sampled_from(["条文。", '"\n', "\x01", "あ"]), st.sampled_from([160, 400, 3000]))
_VALUES = st.recursive(
    _TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["a", "bb", "text"]), inner),
    max_leaves=10,
)


def _letters(value):
    if isinstance(value, dict):
        return [letter for name in value if name != "continues" for letter in _letters(value[name])]
    return list(value) if isinstance(value, str) else [letter for one in value for letter in _letters(one)]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(_VALUES)
def test_every_piece_fits_and_nothing_is_lost(value):
    pieces = pieces_of(value, ROOM)
    assert max(map(size_of, pieces)) <= ROOM
    assert sorted(_letters(pieces)) == sorted(_letters(value))


def test_a_piece_says_what_it_is_of_and_what_goes_on():
    first, *_, last = pieces = pieces_of({"provision": "別表", "text": "行\n" * 3000, "cautions": ["注意"]}, ROOM)
    assert (first["cautions"], first["continues"], "continues" in last) == (["注意"], ["text"], False)
    assert {one["provision"] for one in pieces} == {"別表"}
    assert "".join(one["text"] for one in pieces) == "行\n" * 3000
