import re

import pytest
from harbour import ACT, ENDED, HOURS, NOTICE, ORDER, PROVISO
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun import InputError
from jobun.index.browsing.lookups.matching import find_match


@pytest.mark.parametrize(
    ("citation", "quotation", "status"),
    [
        ("2条", HOURS, "exact"),
        ("2条1項", "「十二時間を超えて、操船させてはならない」", "exact"),
        ("2条の2", "天災によって運航が\nできなくなったとき", "equivalent"),
        ("2条", f"（操船時間）\n第二条　{HOURS}\n２　船主は、船員に", "equivalent"),
        ("2条", "船主は、…一日について十二時間を超えて、（中略）操船させてはならない。", "misleading"),
        ("2条", "船主は、...六十時間を超えて", "misleading"),
        ("8条", "五十万円以下の罰金に処する。（中略）二　第二条の二", "excerpt"),
        ("3条2項", "不利益な取扱い", "exact"),
        ("2条", None, "exists"),
        ("2条", "操船させてはならない…十二時間を超えて", "differs"),
        ("2条", HOURS.replace("十二", "十三"), "differs"),
        ("2条", HOURS.replace("十二", "12"), "differs"),
        ("7条", "二十万円", "differs"),
        ("2条", "二時間を超えて、操船させてはならない", "misleading"),
        ("2条", "一日について十", "misleading"),
        ("2条", "十二時間を超えて、操船させ", "misleading"),
        ("2条", "一日について…六十時間を超えて", "misleading"),
        ("2条の2", "運航ができ…なつたとき", "misleading"),
        ("3条2項", "利益な取扱いをしてはならない", "misleading"),
        ("4条", "第二条", "misleading"),
        ("2条2項", HOURS, "elsewhere"),
        ("1条1号", "渡船を所有する者", "elsewhere"),
        ("2条の2", NOTICE.replace("三十", "十四"), "other_revision"),
        ("6条", None, "deleted"),
        ("1条4号", "船", "deleted"),
        ("2条の2本文", NOTICE, "exact"),
        ("2条の2但書", PROVISO, "exact"),
        ("2条の2第1項本文及びただし書", PROVISO, "exact"),
        ("2条の2本文", PROVISO, "elsewhere"),
        ("2条の2ただし書", NOTICE, "elsewhere"),
        ("2条ただし書", None, "missing"),
        ("2条の2、2条1項ただし書", None, "missing"),
        ("2条1項柱書", HOURS, "missing"),
        ("2条1項後段", HOURS, "part_unchecked"),
        ("7条柱書", "手数料を徴収する", "exact"),
        ("7条柱書", "五千円", "elsewhere"),
        ("7条各号", "五千円", "exact"),
        ("2条3項", None, "missing"),
        ("1条5号", None, "missing"),
        ("2条、99条", HOURS, "missing"),
    ],
)
def test_the_verdict(harbour_assistant, citation, quotation, status):
    found = harbour_assistant.verify(ACT + citation, quotation)
    assert (found.status, found.ok) == (status, status in ("exact", "equivalent", "excerpt", "exists"))


@pytest.mark.parametrize(
    ("quotation", "difference"),
    [
        ("一日について十時間を超えて", ("十時間", "十二時間", "figure")),
        ("一日について12時間を超えて", ("12時間", "十二時間", "numerals")),
        ("十二時間を超えて、操船させることができる。", ("ことができる", "てはならない", "negation")),
    ],
)
def test_what_differs_is_shown_with_the_real_words(harbour_assistant, quotation, difference):
    found = harbour_assistant.verify(f"{ACT}2条", quotation)
    ((quoted, actual, kind),) = [(one.quoted, one.actual, one.kind) for one in found.differences]
    assert (found.text, kind) == (HOURS, difference[2])
    assert quoted.endswith(difference[0])
    assert actual.endswith(difference[1])


def test_it_says_where_the_words_stand(harbour_assistant):
    def places(*claim, **options):
        found = harbour_assistant.verify(*claim, **options).found
        return [(one.law.title, str(one.law.revision), one.provision) for one in found]

    assert places(f"{ORDER}1条", HOURS) == places(f"{ACT}99条", HOURS) == [(ACT, "2022-04-01", "第2条第1項")]
    assert places(f"{ACT}2条の2本文", PROVISO) == [(ACT, "2022-04-01", "第2条の2第1項ただし書")]
    assert places(f"{ACT}2条の2", "十四日前に港長に") == [(ACT, "2020-04-01", "第2条の2第1項")]
    assert places(f"{ACT}2条の2", NOTICE, as_of="2021-01-01") == [(ACT, "2022-04-01", "第2条の2第1項")]


def test_the_law_must_be_in_force_on_the_day(harbour_assistant):
    verify, words = harbour_assistant.verify, "曳舟は、夜間に航行してはならない。"
    assert (verify(f"{ENDED}1条", words).status, verify(f"{ENDED}1条", words).ok) == ("repealed", False)
    before = verify(f"{ENDED}1条", words, as_of="2023-03-31")
    assert (before.status, [one.kind for one in before.warnings]) == ("exact", ["repealed"])
    assert verify(f"{ACT}2条", HOURS, as_of="2019-01-01").status == "not_in_force"
    assert verify("気球法2条", HOURS).status == "not_in_library"


@pytest.mark.parametrize(
    ("citation", "quotation", "warnings"),
    [
        ("2条の2", NOTICE, [("proviso", PROVISO)]),
        ("2条の2", NOTICE + "ただし、", [("proviso", PROVISO), ("unfinished", PROVISO[4:-1])]),
        ("2条の2", NOTICE + PROVISO, []),
        (
            "3条1項",
            "船主は、渡船",
            [
                ("exclusion", "（休航中のものを除く。）"),
                ("unfinished", "（休航中のものを除く。）を毎年点検しなければならない"),
            ],
        ),
        ("3条2項", "船員に不利益な取扱いをしてはならない。", [("late_start", "船主は、点検を求めた")]),
    ],
)
def test_a_true_quotation_is_told_what_it_leaves_out(harbour_assistant, citation, quotation, warnings):
    found = harbour_assistant.verify(ACT + citation, quotation)
    assert (found.ok, [(one.kind, one.words) for one in found.warnings]) == (True, warnings)


@pytest.mark.parametrize(("quotation", "cause"), [("", "empty"), ("「…」", "empty"), ("あ" * 3001, "at most 3,000")])
def test_an_unusable_quotation_is_an_error(harbour_assistant, quotation, cause):
    with pytest.raises(InputError, match=cause):
        harbour_assistant.verify(f"{ACT}2条", quotation)


@pytest.mark.parametrize("rest", ["ものではない", "ことができない", "ことを要しない", "場合"])
def test_a_cut_before_a_negation_is_a_fault(rest):
    assert bool(find_match(f"港長が許可する{rest}。", "港長が許可する").faults) == (rest != "場合")


@pytest.mark.parametrize(
    ("marked", "risk"),
    [
        ("港長は、船の持主<（以下「船主」という。）>に知らせる。", ""),
        ("渡船法<（令和二年法律第九百十一号。以下「法」という。）>による。", ""),
        ("渡船<（川を渡る船をいう。第五条において同じ。）>を検査する。", ""),
        ("船主は、<船長、>機関士又は水夫を雇う。", ""),
        ("船主は、船長<、機関士又は水夫>を雇う。", ""),
        ("第二条<又は第三条の二>の規定に違反した者", ""),
        ("次の各号のいずれかに当たる船は、休む。\n一　古い船<\n二　十人乗りの船\n>三　重い船", ""),
        ("次の各号の全てに当たる船は、休む。\n一　古い船<\n二　小さい船\n>三　重い船", "a border"),
        ("次の各号のいずれかによる。\n一　昼は、<百円とする。\n二　夜は、>千円とする。", "a border"),
        ("風が強い場合は<一時間、波が高い場合は>三時間休む。", "a condition"),
        ("十年使つた者は、<善意であり、かつ、過失がなかつたときは、>船を得る。", "a condition"),
        ("無効は、<善意の>荷主に対抗できない。", "a qualifier"),
        ("<善意の>荷主に対抗できない。", "a qualifier"),
        ("船を出す<ことができない>。", "a negation"),
        ("五万円<以下>の過料に処する。", "a limit"),
        ("渡船<（休航中のものを除く。）>を点検する。", "a limit"),
        ("渡船<（十人乗りの船をいう。）>を点検する。", "a figure"),
        ("船主は、船長<及び機関士>を雇う。", "words"),
        ("船主は、船長<又は荷主>の子を雇う。", "words"),
        ("船主は、<当分の間、>船長又は水夫を雇う。", "words"),
        ("船を沈めた者は、拘留<又は科料>に処する。", "words"),
    ],
)
def test_each_ellipsis_shows_its_words_and_passes_only_if_harmless(marked, risk):
    before, words, after = re.split("[<>]", marked)
    match = find_match(before + words + after, f"{before}…{after}")
    (gap,) = match.gaps
    assert (gap.words.rstrip("。"), match.is_sound) == (words, not risk)
    assert gap.risk.startswith(risk)


def test_what_an_ellipsis_hides_is_in_the_result(harbour_assistant):
    found = harbour_assistant.verify(f"{ACT}3条", "船主は、渡船…を毎年点検しなければならない。")
    assert (found.ok, [(one.kind, one.words) for one in found.warnings]) == (
        False,
        [("cut", "（休航中のものを除く。）")],
    )


def test_a_raised_figure_is_not_a_matter_of_width():
    assert find_match("濃度は１０³以下とする。", "103以下") is None
    assert not find_match("濃度は１０³以下とする。", "10³以下").faults


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.integers(1, len(HOURS) - 2), st.sampled_from(["", "三", "ない", "不", "5"]), st.integers(0, 1))
def test_no_changed_letter_passes(place, put, taken):
    changed = HOURS[:place] + put + HOURS[place + taken :]
    assert (find_match(HOURS, changed) is not None) == (changed == HOURS)
