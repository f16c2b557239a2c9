import re
from datetime import date
from pathlib import Path

import pytest
from review.laws import clause

from jobun.assistant.review.inputs import reviewer_for
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.model import Presence
from jobun.eval.shortfalls import read_cases, score
from jobun.japanese.data_files import TRAINING_SETS, rows
from jobun.statute.sources import read_law

SETS = Path(__file__).parent.parent / "sets"


@pytest.fixture(scope="module")
def act(shared):
    return reviewer_for(list(shared.glob("laws/others/322AC0000000049_*")), None, date(2026, 1, 1))


@pytest.fixture(scope="module")
def company(shared):
    return [shared / "laws" / "as-saved" / name for name in ("work-rules.md", "wage-rules.md")]


def test_the_company_rules_fall_short_only_in_the_lapse_of_wage_claims(act, company):
    review = act.review([read_law(path) for path in company])
    assert [(one.rule.provision.key, one.rule.words, one.statute[0].words) for one in review.marks] == [
        ("第8条第1項", "2年", "三年")
    ]
    assert [(one.presence, one.left_to) for one in review.lacking] == [(Presence.ELSEWHERE, "退職金規程")]


def test_shortfalls_in_the_company_rules_are_found(act, company):
    """Every eighth case, for time, less those whose figures are the order's."""
    cases = [one for one in read_cases(SETS / "shortfalls.jsonl")[::8] if "proportional" not in one.matter]
    assert [one.case.id for one in score(cases, company, act) if not one.is_found or one.strays] == []


def test_clauses_in_other_words_are_marked_only_where_they_fall_short(act):
    for _, caption, text in rows("clauses.tsv", SETS):
        short, enough = (act.review([clause(caption, re.sub(r"{(.*)\|(.*)}", side, text))]) for side in (r"\1", r"\2"))
        assert short.marks, text
        assert not enough.marks, text


def test_lawful_clauses_that_resemble_a_shortfall_get_no_mark(act):
    assert [
        text for caption, text in rows("lawful-clauses.tsv", SETS) if act.review([clause(caption, text)]).marks
    ] == []


@pytest.mark.parametrize("firm", ["factory", "shop", "software", "studio"])
def test_lawful_rule_books_get_no_mark(act, firm):
    assert not act.review([read_law(path) for path in (TRAINING_SETS / "rules").glob(f"{firm}-*")]).marks


def test_each_matter_of_the_act_finds_its_figure(act):
    matters = {key: one for key, one in knowledge().matters.items() if one.law == "労働基準法" and one.wording}
    assert [key for key, one in matters.items() if not act.statutes.limit(one)] == []


@pytest.mark.parametrize(
    "table",
    [
        "|勤続|6か月|1年6か月|2年6か月|\n|-|-|-|-|\n|日数|10日|11日|11日|",
        "|勤続年数|付与日数|\n|-|-|\n|0.5年|10日|\n|1.5年|11日|\n|2.5年|11日|",
    ],
)
def test_a_table_of_leave_is_read_either_way_round(act, table):
    (mark,) = act.review([clause("年次有給休暇", f"次の日数を与える。\n\n{table}")]).marks
    assert "勤続2年6か月" in mark.note
    assert [one.words for one in mark.statute] == ["二労働日", "十労働日"]


@pytest.mark.parametrize(("heads", "is_named"), [("初回|二度め|三度め|以後", True), ("0.5年|1.5年|2.5年|3.5年", False)])
def test_a_table_of_leave_that_was_not_compared_is_named(act, heads, is_named):
    table = f"|勤続|{heads}|\n|-|-|-|-|-|\n|日数|12日|13日|14日|15日|"
    review = act.review([clause("年次有給休暇", f"次の表による。\n\n{table}")])
    assert any("第1条第1項の年次有給休暇の表" in note for note in review.notes) == is_named
