"""How a search is typed, and what kind a law is."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.errors import InputError
from jobun.index.browsing.search import LONGEST_PHRASE, MOST_PHRASES, Phrases, parse_query
from jobun.japanese.folding import folded, occurrences
from jobun.statute.kinds import kind_of
from jobun.statute.model import LawInfo

_TEXT = st.lists(
    st.sampled_from([*'甲っ　 \n"“”＂「」『』()-－ｶﾞ\u3099カ\U000e0100１', "OR", "not", "AND"]), max_size=8
).map("".join)
_SOME = st.lists(_TEXT.filter(bool), min_size=1, max_size=3).map(tuple)
QUICK = settings(derandomize=True, max_examples=100, deadline=None, database=None)


@pytest.mark.parametrize(
    ("typed", "groups", "excluded"),
    [
        ("甲　乙 AND 丙", ["甲", "乙", "丙"], ""),
        ("甲 乙 or 丙 ＯＲ 丁", ["甲", "乙|丙|丁"], ""),
        ("甲 NOT 乙 丙 -丁", ["甲", "丙"], "乙|丁"),
        ("-乙 甲 AND NOT 丙 OR 丁", ["甲"], "乙|丙|丁"),
        ('"甲 乙" "OR" -"丙 丁"', ["甲 乙", "OR"], "丙 丁"),
        ('(甲 OR 乙) 丙 -（丁 or "戊 己"）', ["甲|乙", "丙"], "丁|戊 己"),
        ("『甲 乙』 （以下 同じ。）", ["甲 乙", "（以下", "同じ。）"], ""),
        ("「甲 乙」 “丙 丁”", ["甲 乙", "丙 丁"], ""),
        ('「甲」という。 （乙） "「丙」" "5""" - 1-2', ["「甲」という。", "（乙）", "「丙」", '5"', "-", "1-2"], ""),
    ],
)
def test_a_typed_search(typed, groups, excluded):
    parsed = parse_query(typed)
    assert (["|".join(group) for group in parsed.groups], "|".join(parsed.excluded)) == (groups, excluded)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("　", "give a phrase"),
        ("NOT 甲", "besides"),
        ("甲 OR", "OR must stand"),
        ("OR 甲", "OR must stand"),
        ("甲 OR NOT 乙", "NOT must stand"),
        ("(甲 乙) OR 丙", "parentheses group only"),
        ('"甲', "not closed"),
        ('""', "from 1 to"),
        ("甲" * (LONGEST_PHRASE + 1), "from 1 to"),
        ("甲 " * (MOST_PHRASES + 1), "at most"),
        ("\udc80", "UTF-8"),
    ],
    ids=lambda value: ascii(value[:9]),
)
def test_what_is_no_search_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_query(typed)


@QUICK
@given(st.lists(_SOME, min_size=1, max_size=3).map(tuple), _SOME | st.just(()), _TEXT)
def test_any_search_is_read_back_from_its_spelling(groups, excluded, typed):
    assert parse_query(Phrases(groups, excluded).query) == Phrases(groups, excluded)
    with suppress(InputError):
        assert parse_query(parse_query(typed).query) == parse_query(typed)


@QUICK
@given(_TEXT, _TEXT.filter(bool))
def test_whatever_is_found_in_folded_text_has_a_span_in_the_original(text, phrase):
    (spans,) = occurrences(text, [folded(phrase)])
    assert bool(spans) == (folded(phrase) in folded(text))
    assert all(folded(phrase) in folded(span.of(text)) for span in spans)


@pytest.mark.parametrize(
    ("law_id", "title", "number", "kind"),
    [
        ("321CONSTITUTION", "架空憲法", "昭和21年憲法", "constitution"),
        ("501AC0000000901", "灯台規則に関する法律", "令和元年法律第901号", "act"),
        ("501CO0000000902", "灯台令", "令和元年政令第902号", "cabinet-order"),
        ("320IO0000000902", "灯台令", "昭和20年勅令第902号", "imperial-order"),
        ("501M60000002901", "灯台規則", "令和元年内閣府・財務省令第901号", "ministerial-order"),
        ("501RJNJ09901000", "灯台の職員", "令和元年人事院規則九―九〇一", "rule"),
        ("X1", "灯台条例施行規則", "令和元年架空町規則第1号", "ordinance"),
        ("X2", "灯台守法施行規則", "", "ministerial-order"),
        ("X3", "就業規則", "", "own"),
        ("X4", "経費の精算方法", "規程第3号", "own"),
    ],
)
def test_the_kind_of_a_law(law_id, title, number, kind):
    assert kind_of(LawInfo(law_id, title, number)) == kind
