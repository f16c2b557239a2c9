from datetime import date

import pytest
from review.laws import RULES, act_xml, clause, rules

from jobun.assistant.review import inputs
from jobun.assistant.review.model import Outcome, Presence
from jobun.errors import InputError
from jobun.statute.files import Source


def marks(review):
    return [(one.rule.words, *(passage.words for passage in one.statute if passage.words)) for one in review.marks]


@pytest.mark.parametrize(
    ("caption", "text", "expected"),
    [
        ("解雇", "解雇は、1か月前に予告する。", [("1か月", "四十日")]),
        ("解雇", "解雇は、６週間前に予告する。", []),
        ("労働時間", "労働時間は、1日7時間30分、週38時間とする。", [("7時間30分", "七時間")]),
        ("休憩", "勤務が5時間を超えるときは45分の休憩を与える。", [("45分", "五十分")]),
        ("休憩", "勤務が6時間を超えるときは1時間の休憩を与える。", [("6時間", "五時間")]),
        ("休憩", "勤務が5時間を超えるときは50分、9時間を超えるときは60分の休憩を与える。", [("60分", "七十分")]),
        ("休憩", "実働4時間の者の休憩は15分とする。", []),
        ("勤務時間", "始業は9:00、終業は16:00、休憩は12:00から12:30までとする。", [("12:00から12:30", "五十分")]),
        ("勤務時間", "始業は午前9時、終業は午後6時、休憩は60分とする。", [("午後6時", "七時間")]),
        ("勤務時間", "始業は9時、終業は18時とし、正午から1時間休憩する。", [("18時", "七時間")]),
        ("労働時間", "労働時間は、1日6時間30分、週6日とする。", [("6日", "三十八時間")]),
        ("解雇", "解雇は、15日前に予告し、平均賃金の25日分を支払う。", []),
        ("解雇", "解雇は、15日前に予告し、平均賃金の20日分を支払う。", [("20日", "四十日")]),
        ("解雇", "解雇は、15日前に予告するか、平均賃金の25日分を支払う。", [("15日", "四十日")]),
        ("年次有給休暇", "入社日に6日、3か月を経過した日に残りの6日を与える。", []),
        ("休日", "休日は、隔週の水曜日とする。", [("隔週の水曜日", "五日")]),
        ("休日", "休日は、週1日とする。", [("1日", "五日")]),
        ("休日", "休日は、2週間に4日とする。", []),
        ("割増賃金", "残業手当＝単価×1.25×時間数", [("1.25", "三割")]),
        ("割増賃金", "残業には130％を、深夜には100分の20を支払う。", []),
        ("割増賃金", "月50時間を超える残業の割増率は5割とする。", [("5割", "六割")]),
        ("割増賃金", "月60時間を超える残業の割増率は6割とする。", [("60時間", "五十時間")]),
        ("割増賃金", "残業が深夜に及ぶときの割増率は45％とする。", [("45％", "三割", "二割")]),
        ("深夜手当", "深夜とは、0時から5時までをいう。", [("0時", "午後九時"), ("5時", "午前六時")]),
        ("年次有給休暇", "入社後6か月継続勤務し、8割以上出勤した者に12日を与える。", [("6か月", "三箇月", "十二労働日"), ("8割", "七割")]),
        ("年次有給休暇", "残った休暇は、翌年度に繰り越さない。", [("繰り越さない", "三年")]),
    ],
)  # fmt: skip
def test_a_figure_is_set_against_the_one_that_the_statute_gives(reviewer, caption, text, expected):
    assert marks(reviewer.review([clause(caption, text)])) == expected


@pytest.mark.parametrize(
    "table",
    [
        "|区分|割増率|\n|-|-|\n|時間外|30%|\n|深夜|15%|",
        "|時間外|深夜|\n|-|-|\n|30%|15%|",
    ],
)
def test_a_rate_in_a_table_is_read_by_its_row_or_its_column(reviewer, table):
    assert marks(reviewer.review([clause("割増賃金", f"割増率は次のとおりとする。\n\n{table}")])) == [("15%", "二割")]


def test_a_rewording_for_the_time_being_is_the_figure_in_force(reviewer):
    (mark,) = reviewer.review([rules(RULES)]).marks
    assert [(one.provision.key, one.words) for one in mark.statute] == [
        ("附則第1条第1項", "四年"),
        ("第115条第1項", ""),
    ]
    assert not reviewer.review([rules(RULES.replace("3年", "5年"))]).marks


def test_what_is_not_marked_is_still_listed(reviewer):
    review = reviewer.review([rules(RULES)])
    assert [one.rule.words for one in review.comparisons(Outcome.UNMARKED)] == ["45日"]
    assert [one.rule.words for one in review.comparisons(Outcome.UNCOMPARED)] == ["6日"]


def test_a_figure_whose_law_was_not_given_is_not_passed_as_unmarked(reviewer):
    review = reviewer.review([clause("定年", "定年は55歳とする。休日の割増賃金は4割とする。")])
    assert [one.rule.words for one in review.comparisons(Outcome.UNCOMPARED)] == ["55歳", "4割"]
    assert "高年齢者等の雇用の安定等に関する法律" in review.notes[-1]


def test_a_provision_that_no_longer_reads_as_expected_is_said_so():
    act = Source("act.xml", act_xml({"20": ["解雇は、相当の期間を置いて知らせる。"]}).encode())
    review = inputs.reviewer_for([act], None, date(2026, 4, 1)).review([clause("解雇", "解雇は、3日前に予告する。")])
    assert "読み取れませんでした" in review.comparisons(Outcome.UNCOMPARED)[0].note


@pytest.mark.parametrize(("period", "outcome"), [("2週間", Outcome.DOUBTFUL), ("半年", Outcome.UNMARKED)])
def test_a_matter_that_is_not_known_is_compared_by_wording(reviewer, period, outcome):
    (pair,) = reviewer.review([clause("寮", f"寮の部屋の明渡しは、{period}前に入居者へ通知する。")]).pairs
    assert pair.by_wording
    assert [(one.outcome, one.statute[0].words) for one in pair.comparisons] == [(outcome, "三箇月")]


def test_required_matters_are_read_from_the_list_and_sought_in_all_the_rules(reviewer):
    work = rules(
        RULES
        + "（休日）\n第5条　休日は、土曜日と日曜日とする。\n（自転車）\n第6条　駐輪場の利用は、届け出た者に限る。\n"
    )
    wage = rules("架空商会給与規程\n（昇給）\n第1条　昇給は、春に行う。\n")
    alone, both = (
        {one.matter: (one.always, one.presence) for one in reviewer.review(laws).requirements}
        for laws in ([work], [work, wage])
    )
    assert alone == {
        "休憩時間": (True, Presence.MISSING),
        "休日": (True, Presence.FOUND),
        "賃金の締切り": (True, Presence.ELSEWHERE),
        "賃金：昇給": (True, Presence.ELSEWHERE),
        "表彰": (False, Presence.NO_SCHEME),
        "制裁": (False, Presence.NO_SCHEME),
        "駐輪場の利用": (True, Presence.FOUND),
    }
    assert both == alone | {"賃金の締切り": (True, Presence.MISSING), "賃金：昇給": (True, Presence.FOUND)}


def test_a_scheme_that_the_rules_use_must_be_set_out(reviewer):
    review = reviewer.review([rules(RULES + "（服務）\n第5条　違反した者には、懲戒処分を行う。\n")])
    assert [(one.always, one.presence) for one in review.lacking if one.matter == "制裁"] == [(False, Presence.MISSING)]


def test_a_list_for_other_rules_is_passed_over_and_named(reviewer):
    review = reviewer.review([clause("目的", "旅費について定める。")])
    assert not review.requirements
    assert "就業規則（労働基準法第89条）" in review.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"), [("あ" * 20_001, "20,000"), ("3日、" * 1001, "too many figures")], ids=["long", "figures"]
)
def test_rules_past_a_limit_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        inputs.review([Source("a.txt", f"規程\n第1条　{text}".encode())], ["unread.xml"], None, date(2026, 4, 1))


def test_leave_for_few_days_a_week_is_set_against_the_order(reviewer):
    table = "|週の日数|三箇月|二年|\n|-|-|-|\n|三日|六日|九日|\n|二日|四日|五日|"
    order = Source("order.md", f"労働基準法施行規則\n第二十四条の三　日数は、次の表による。\n\n{table}\n".encode())
    own = clause(
        "年次有給休暇", "次の日数を与える。\n\n|週所定労働日数|3か月|2年|\n|-|-|-|\n|3日|6日|8日|\n|2日|4日|5日|"
    )
    both = inputs.reviewer_for([Source("act.xml", act_xml().encode()), order], None, date(2026, 4, 1))
    assert marks(both.review([own])) == [("8日", "九日")]
    alone = reviewer.review([own])
    assert not alone.marks
    assert "労働基準法施行規則" in alone.notes[-1]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("休日労働の割増率は2割とする。", Outcome.SHORT),
        ("休日労働の割増率は3割とする。", Outcome.DOUBTFUL),
        ("残業の割増率は4割、休日労働の割増率は4割とする。", Outcome.DOUBTFUL),
    ],
)
def test_without_the_order_a_holiday_rate_is_told_that_the_act_gives_only_a_floor(reviewer, text, outcome):
    review = reviewer.review([clause("割増賃金", text)])
    (mark,) = review.marks
    assert mark.outcome is outcome
    assert "「三割」は法律が定める下限にすぎず" in mark.note
    assert "最低限度を定める政令" in review.notes[-1]


def test_a_long_week_under_an_averaging_scheme_is_only_doubtful(reviewer):
    (mark,) = reviewer.review([clause("変形労働時間制", "月末の労働時間は、週45時間とする。")]).marks
    assert mark.outcome is Outcome.DOUBTFUL
    assert "平均" in mark.note


@pytest.mark.parametrize(
    ("matter", "caption", "text", "is_found"),
    [
        ("解雇の事由", "解雇", "解雇するときは、40日前に予告する。", False),
        ("解雇の事由", "解雇", "心身の故障で働けないときは、40日前に予告して解雇する。", True),
        ("休憩時間", "労働時間", "勤務は、休憩を除き1日7時間とする。", False),
        ("休憩時間", "労働時間", "正午から1時間休憩する。", True),
        ("退職手当", "退職給付", "退職一時金は設けず、年金の掛金を拠出する。", False),
        ("退職手当", "退職給付", "退職一時金を支給する。", True),
    ],
)
def test_a_clause_that_only_touches_a_required_matter_does_not_provide_for_it(matter, caption, text, is_found):
    listed = ("雇主は、次に掲げる事項について就業規則を作成しなければならない。", f"{matter}に関する事項")
    act = inputs.reviewer_for([Source("act.xml", act_xml({"89": [listed]}).encode())], None, date(2026, 4, 1))
    (found,) = act.review([rules(f"架空商会就業規則\n（{caption}）\n第1条　{text}\n")]).requirements
    assert (found.presence is Presence.FOUND) == is_found


def test_a_warning_of_the_reader_is_introduced_in_japanese():
    own = Source("a.txt", "架空規程\n第1条　誠実に働く。\n第3条　秘密を守る。\n".encode())
    review = inputs.review([own], [Source("act.xml", act_xml().encode())], None, date(2026, 4, 1))
    assert "原本と見比べて" in review.notes[0]
    assert "第2条" in review.notes[0]
