from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.japanese.logic import Role
from jobun.japanese.parts import parts_of_question, parts_of_statute
from jobun.japanese.sentences import split_sentences
from jobun.japanese.span import Span
from jobun.japanese.spelling import tidied

LETTERS = {Role.TOPIC: "T", Role.REQUISITE: "R", Role.EFFECT: "E", Role.EXCEPTION: "X"}
PIECES = [
    "館長",
    "は",
    "、",
    "。",
    "とき",
    "ただし",
    "（",
    "）",
    "「",
    "」",
    "\n",
    "　",
    "何",
    "?",
    "!",
    "です",
    "届け出る",
    "a",
    "😀",
]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def shown(text, parts):
    return "".join(f"[{LETTERS[role]}]{span.of(text)}" for role, span in parts)


def bare(marked):
    return "".join(piece[2:] for piece in marked.split("["))


@pytest.mark.parametrize(
    "marked",
    [
        "[T]館長は、[R]利用者が資料を汚したときは、[E]弁償を求めることができる。",
        "[R]利用者が転居した場合において、届出がないときは、[T]館長は、[E]登録を取り消す。",
        "[T]使用料は、[E]前納とする。[X]ただし、館長が認めるときは、この限りでない。",
        "[T]利用者（団体にあっては、その代表者）は、[E]鍵を返さなければならない。",
        "[E]図書館に、館長を置く。",
    ],
)
def test_statute_parts(marked):
    assert shown(bare(marked), parts_of_statute(bare(marked))) == marked


def test_spans_are_of_the_whole_text():
    text = "前置き。館長は、鍵を保管する。\n一　本館"
    assert shown(text, parts_of_statute(text, Span(4, 15))) == "[T]館長は、[E]鍵を保管する。"


@pytest.mark.parametrize(
    "marked",
    [
        "[T]図書館の本は[E]何冊まで借りられますか?",
        "[T]延滞料って[E]いくらなの",
        "[R]本をなくしたら[E]どうなりますか",
        "[R]先月引っ越しました。[T]利用カードは[E]いつまで使えますか?",
        "[R]カードを作りたいのですが、[E]何が必要ですか?",
        "[T]利用カードは[E]いつまで使えますか?[R]先月引っ越しました。",
        "[E]どこで返せますか。[R]旅行中です",
        "[E]貸出 期間 延長",
        "[E]?",
    ],
)
def test_question_parts(marked):
    assert shown(bare(marked), parts_of_question(bare(marked))) == marked


@settings(derandomize=True, max_examples=200, deadline=None)
@given(texts.map(tidied).filter(bool))
def test_any_question_is_covered_and_asks_something(question):
    parts = parts_of_question(question)
    assert "".join(span.of(question) for _, span in parts) == question
    assert all(span.length > 0 for _, span in parts)
    assert any(role is Role.EFFECT for role, _ in parts)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(texts)
def test_any_statute_text_is_covered_sentence_by_sentence(text):
    parts = parts_of_statute(text)
    assert "".join(span.of(text) for _, span in parts) == "".join(span.of(text) for span in split_sentences(text))
    assert all(span.length > 0 for _, span in parts)
    assert all(first.span.end <= second.span.start for first, second in pairwise(parts))
