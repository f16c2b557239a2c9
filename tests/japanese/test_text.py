import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.japanese.numerals import to_int, to_kanji
from jobun.japanese.phrases import phrases
from jobun.japanese.sentences import masked, split_sentences
from jobun.japanese.spelling import modernised
from jobun.japanese.terms import dependencies, sketch, terms
from jobun.japanese.words import tokenize

seeded = settings(derandomize=True, max_examples=100, deadline=None)
STATUTE_LIKE = st.text("町長は、届出を受けたつて第十二条（）「」。\n ノハ・", max_size=60)


@pytest.mark.parametrize(
    ("numeral", "value"),
    [("百三十七", 137), ("一〇四", 104), ("１２", 12), ("七十八万九百", 780900), ("78万900", 780900)],
)
def test_numerals(numeral, value):
    assert to_int(numeral) == value


@seeded
@given(st.integers(0, 10**13))
def test_a_number_survives_kanji(number):
    assert to_int(to_kanji(number)) == number


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("3号被保険者", "第三号被保険者"),
        ("14.6%", "十四・六パーセント"),
        ("2週間", "二週間"),
        ("6か月", "六箇月"),
        ("20歳", "二十歳"),
        ("繰り下げ", "繰下げ"),
        ("届け出る", "届出"),
        ("なかった場合によって生じた損害", "なかつた場合によつて生じた損害"),
    ],
)
def test_people_and_statutes_reach_the_same_terms(typed, printed):
    assert terms(sketch(typed)) == terms(sketch(printed)) != []


def test_positions_are_not_terms():
    assert terms(sketch("第十二条の二第一項及び前項の規定による届出")) == ["届出"]


def test_arguments_depend_on_their_predicate():
    assert dependencies(sketch("掛金の額を町長に報告する")) == ["掛金 額", "額 報告", "町長 報告"]


def test_phrases_skip_parentheses_and_find_their_heads():
    text = "加入者（学生を除く。）は、住所の変更を町長に届け出なければならない。"
    assert [(phrase.span.of(text), phrase.head) for phrase in phrases(text)] == [
        ("加入者（学生を除く。）は、", 4),
        ("住所の", 2),
        ("変更を", 4),
        ("町長に", 4),
        ("届け出なければならない。", -1),
    ]


def test_a_full_stop_in_brackets_ends_no_sentence():
    text = "者（子を除く。）は、「とする。」と読む。ただし、この限りでない。"
    assert [span.of(text) for span in split_sentences(text)] == [
        "者（子を除く。）は、「とする。」と読む。",
        "ただし、この限りでない。",
    ]


def test_text_longer_than_sudachi_takes_is_analysed():
    assert tokenize("届出" * 20_000)[-1].end == 40_000
    assert set(terms(sketch("届出を" * 20_000))) >= {"届出"}


@seeded
@given(STATUTE_LIKE)
def test_offsets_always_hold(text):
    assert len(modernised(text)) == len(masked(text)) == len(text)
    assert all(len(token.surface) == len(text[token.start : token.end]) for token in tokenize(text))
    spans = [phrase.span for phrase in phrases(text)]
    assert spans == sorted(spans)
    assert all(phrase.head == -1 or phrase.head > index for index, phrase in enumerate(phrases(text)))
