"""The bank: its rows, what they attach to, and its own index."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import law

import jobun
from jobun.errors import InputError
from jobun.index.bank import shipped
from jobun.index.bank.cache_files import cached_arrays
from jobun.index.bank.fingerprints import Binder, fingerprint
from jobun.index.bank.row_index import RowIndex, checksum_of
from jobun.index.bank.rows import BankRow, format_rows, parse_rows
from jobun.index.bank.shipped_index import VECTORS_FILE, shipped_index
from jobun.learning.encoders.descriptions import SENTENCE_ENCODER

DUTY = "灯台守は、毎晩の点灯及び消灯の時刻を記録し、その記録を十日以内に港長に提出しなければならない。"
FOG = "港長は、霧が深いと認めるときは、霧笛を鳴らすよう命ずることができる。"


def provisions(articles):
    return list(law("灯台守法", "", articles).provisions)


@pytest.mark.parametrize(
    ("articles", "key"),
    [
        ({"1": [DUTY], "2": [FOG]}, "第1条第1項"),
        ({"1": [FOG, DUTY]}, "第1条第2項"),
        ({"1": [FOG], "7_2": [DUTY.replace("十日", "三十日")]}, "第7条の2第1項"),
        ({"1": [DUTY.replace("港長", "海上保安部長")]}, "第1条第1項"),
        ({"1": [FOG]}, None),
        ({"1": [DUTY.replace("しなければならない", "することを要しない")]}, None),
    ],
)
def test_a_row_stays_through_renumbering_and_a_new_figure_and_goes_with_the_matter(articles, key):
    later = provisions(articles)
    place = Binder(later).place_of("第1条第1項", fingerprint(provisions({"1": [DUTY]})[0]))
    assert (None if place is None else later[place].key) == key


def test_a_fingerprint_of_the_first_release_still_finds_its_paragraph():
    assert (
        Binder(provisions({"1": [FOG, DUTY]})).place_of(
            "第1条第1項", "cc600413067a13d714ac242431b6363638653c313dcf461c739974b07e3d7fa1872e"
        )
        == 1
    )


question = st.text(st.characters(categories=["Lo", "Ll", "Nd"]), min_size=1, max_size=20)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.builds(BankRow, st.just("第1条"), st.tuples(question, question), st.just(""), st.integers(0, 3))))
def test_rows_are_read_as_they_were_written(rows):
    assert parse_rows(format_rows(rows, weights=True)) == rows


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("第1条|\t\n #yaf0２", max_size=40))
def test_any_text_is_rows_or_a_named_line(text):
    try:
        assert all(row.provision and row.questions for row in parse_rows(text))
    except InputError as error:
        assert "line" in str(error)


def test_a_rows_questions_are_matched_together():
    index = RowIndex.build(
        [BankRow("", ("霧笛がうるさい", "夜中の騒音")), BankRow("", ("夜中の点灯", "灯りがまぶしい"))]
    )
    assert index.scores("夜中の霧笛").argmax(axis=0)[:2].tolist() == [0, 0]
    assert not index.scores("xyz").any()


def test_the_bank_is_as_large_as_the_docs_say_and_best_on_the_pension_act():
    full = {one: [row for row in shipped.law_rows(one) if len(row.questions) >= 9] for one in shipped.law_files()}
    assert sum(map(len, full.values())) >= 5000 and sum(map(bool, full.values())) >= 250
    assert all(row.fingerprint for rows in full.values() for row in rows)
    asked = {shipped.law_title(one): sum(len(row.questions) for row in rows) for one, rows in full.items()}
    # The Civil Code has over twice as many paragraphs.
    assert max(asked.keys() - {"民法"}, key=asked.get) == "国民年金法"


def test_the_vectors_that_ship_are_of_todays_rows_and_adapter():
    rows = shipped_index().rows
    with np.load(VECTORS_FILE) as kept:
        assert kept["encoder"] == SENTENCE_ENCODER.stamp
        assert {checksum_of(rows.row(number)) for number in range(len(rows))} <= set(kept["checksums"].tolist())


def test_a_damaged_or_unwritable_cache_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setenv("JOBUN_CACHE", str(tmp_path))
    assert cached_arrays("a/b", lambda: {"x": np.arange(2)})["x"].tolist() == [0, 1]
    assert cached_arrays("a/b", lambda: pytest.fail("not kept"))["x"].tolist() == [0, 1]
    (tmp_path / "a" / "b.npz").write_bytes(b"PK\x03\x04 cut short")
    assert cached_arrays("a/b", lambda: {"x": np.arange(1)})["x"].tolist() == [0]
    monkeypatch.setenv("JOBUN_CACHE", str(tmp_path / "a" / "b.npz"))
    assert cached_arrays("c", lambda: {"x": np.arange(1)})["x"].tolist() == [0]


RULES = """港湾会社就業規則
（服装）
第1条　従業員は、勤務中、会社が貸与する制服を着用しなければならない。
（兼業）
第2条　従業員は、会社の許可を受けなければ、他の会社の業務に従事し、又は自ら事業を営んではならない。
（定年）
第3条　従業員の定年は、満六十五歳とする。
"""


def test_own_rules_get_the_questions_of_their_kind_of_clause(tmp_path):
    (tmp_path / "rules.txt").write_text(RULES, "utf-8")
    with jobun.open(create=True) as library:
        library.add(tmp_path / "rules.txt")
        assert library.ask("週末にバイトしてもいい？").citations[0].provision == "第2条第1項"


def test_a_law_that_the_library_lacks_is_named_with_how_to_add_it(sample_library):
    with jobun.open(sample_library) as town:
        answer = town.ask("パスポートの有効期間は何年ですか")
    assert answer.status != "answered"
    assert "jobun add 旅券法" in next(one.message for one in answer.cautions if one.kind == "law_not_added")
