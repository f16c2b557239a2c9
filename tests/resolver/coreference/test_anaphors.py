import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.japanese.span import Span
from jobun.resolver.coreference.anaphors import resolve_anaphors
from jobun.resolver.coreference.anaphors.collocations import Collocations
from jobun.resolver.coreference.anaphors.labelled import evaluate
from jobun.statute.model import Provision
from jobun.statute.sources import read_law


def resolved(text):
    provision = Provision("第1条第1項", "", "第1条", 1, text, Span(0, len(text)))
    return [(found.span.of(text), found.antecedent.of(text)) for found in resolve_anaphors(provision)]


@pytest.mark.parametrize(
    ("text", "anaphor", "antecedent"),
    [
        (
            "館長は、前条の規定による届出書を受理したときは、町長にこれを送付しなければならない。",
            "これ",
            "前条の規定による届出書",
        ),
        ("管理者は、利用者名簿及び日誌を作成し、これを保存しなければならない。", "これ", "利用者名簿及び日誌"),
        ("町長は、図書を汚した者があるときは、その者に対し、弁償を求めることができる。", "その者", "図書を汚した者"),
        ("町長は、第三条の申請があつたときは、当該申請を審査する。", "当該申請", "第三条の申請"),
        (
            "第二条又は第三条の規定に違反した者は、これらの規定による届出をしなければならない。",
            "これらの規定",
            "第二条又は第三条の規定",
        ),
        ("令和二年四月一日において町民年金を受ける者は、同年九月までに届け出る。", "同年", "令和二年"),
        ("貸出しの期間内に返却がないときは、当該期間内の料金を徴収する。", "当該期間", "貸出しの期間"),
    ],
)
def test_resolves(text, anaphor, antecedent):
    assert resolved(text) == [(anaphor, antecedent)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "これ",
        "前項の場合には、当該職員は、証明書を携帯する。",
        "次の各号に掲げる者は、当該各号に定める額を納める。",
        "第五条の同意は、同条の書面と同一の様式による。",
        "第二条中「届出をし、当該届出」とあるのは、「申請」とする。",
        "当該年度の前年度の額を、当該年度の額とする。",
        "被保険者は、当該保険者に届け出る。",
    ],
)
def test_says_nothing_where_the_paragraph_does_not_tell(text):
    assert resolved(text) == []


PIECES = [
    "これ",
    "これらの",
    "その者",
    "当該",
    "同日",
    "届出",
    "者",
    "日",
    "を",
    "は、",
    "（",
    "）",
    "「",
    "」",
    "。",
    "\n一　",
    "又は",
    "その他",
    "し、",
    "𠮷",
    "之ヲ",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_an_antecedent_always_precedes_its_anaphor(text):
    for found in resolve_anaphors(Provision("第1項", "", "", 1, text, Span(0, len(text)))):
        assert 0 <= found.antecedent.start < found.antecedent.end <= found.span.start < found.span.end <= len(text)
        assert 0.7 <= found.confidence <= 1


def test_collocations_count_laws_and_survive_saving(tmp_path):
    Collocations.count(["帳簿を保存する。"] * 3 + ["事項を保存し、" * 5]).save(tmp_path / "pairs.tsv")
    loaded = Collocations.load(tmp_path / "pairs.tsv")
    assert [loaded.affinity(*pair) for pair in [("会計帳簿等", "を保存"), ("事項", "を保存"), ("帳簿", "を提出")]] == [
        3,
        0,
        None,
    ]


def test_what_a_mayor_must_report(shared):
    law = read_law(next((shared / "laws/pension").glob("334AC*")))
    text = next(provision.text for provision in law.provisions if provision.key == "第12条第4項")
    assert resolved(text) == [("これ", "第一項又は第二項の規定による届出")]


def test_the_labelled_cases(shared):
    tally = evaluate("test", [shared / "laws/pension", shared / "laws/others"])["all"]
    assert tally.cases == 200
    assert tally.ranker >= 170 > tally.nearest_same_noun > tally.nearest_noun
    assert tally.shown_and_right >= 0.92 * tally.shown > 120
