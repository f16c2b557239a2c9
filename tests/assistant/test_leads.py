"""What leads, given the paragraph: someone who reads nothing else must not be misled."""

import pytest

import jobun
from jobun.japanese.slots import slot_of

ACT = "灯台守共済法"
RULES = """岬商会就業規則
第1条 減給は、1回の額が平均賃金の1日分の半額を超えず、総額が一賃金支払期における賃金の総額の10分の1を超えないものとする。
第2条 賞与は、毎年6月及び12月に支給する。
2 前項の規定は、パートタイム従業員には、適用しない。
第3条 通勤手当は、月額3万円を限度として実費を支給する。ただし、通勤距離が2キロメートル未満の者には支給しない。
第4条 従業員には、次の各号に掲げる日数の休暇を与える。
(1) 配偶者、子又は父母が死亡したとき 7日
(2) 祖父母又は兄弟姉妹が死亡したとき 2日
第5条 異議は、処分の理由を記載した通知書又は辞令の写しの交付を受けた日から14日以内に申し出なければならない。
第6条 休憩は、労働時間が6時間を超える場合においては45分、8時間を超える場合においては75分とする。
第7条 立替金の請求は、支払の日から30日を経過したときは、することができない。ただし、正当な理由があるときは、この限りでない。
"""


def kinds(answer):
    return [caution.kind for caution in answer.cautions]


@pytest.mark.parametrize(
    ("question", "provision", "held", "lacked"),
    [
        ("15年勤めました。慰労金はいくらですか", "3条", ["二十五万円", "百二十月以上"], ["　十万円", "四十万円"]),
        ("勤続20年なら慰労金はいくら？", "3条", ["四十万円"], ["二十五万円"]),
        ("掛金はいくらですか", "13条", ["千二百円"], ["令和元年度"]),
        ("令和元年8月分の掛金はいくらでしたか", "13条", ["　千円"], ["千二百円"]),
        ("越冬手当はいくらですか", "5条", ["八万三千円", "改定率", "乗じて"], ["端数"]),
        ("手当は何年で時効になりますか", "6条", ["当分の間", "二年間"], []),
        ("被服費はいくらですか", "7条1項", ["七千円"], []),
        ("慰労金は何年勤めればもらえますか", "2条", ["支給する", "三年に満たないとき", "この限りでない"], []),
        ("故障は何日以内に届けますか", "11条", ["三日以内", "遠隔灯台にあっては、十日以内"], []),
        ("灯台守になるには何年の海上勤務が必要ですか", "12条", ["備える者でなければ", "二年以上"], []),
        ("遠隔灯台とは", "1条", ["船で二時間以上を要する灯台"], ["住み込んで"]),
        ("慰労金に税金はかかりますか", "9条", ["課することができない", "慰労金については、この限りでない"], []),
    ],
)
def test_a_lead_keeps_what_decides_it(lighthouse, question, provision, held, lacked):
    answer = lighthouse.ask(question, provision=ACT + provision)
    assert [words for words in held if words not in answer.lead] == []
    assert [words for words in lacked if words in answer.lead] == []
    for piece in answer.lead.split("…"):
        assert any(piece in " ".join(citation.text.split("\n")) for citation in answer.citations)


def test_a_table_with_nothing_to_select_by_is_given_whole_under_no_lead(lighthouse):
    answer = lighthouse.ask("慰労金はいくらですか", provision=ACT + "3条")
    assert answer.lead is None
    assert all(amount in answer.answer for amount in ("十万円", "二十五万円", "四十万円"))


def test_all_the_conditions_are_given(lighthouse):
    answer = lighthouse.ask("任用の条件を教えてください", provision=ACT + "12条")
    assert "二年以上海上で勤務" in answer.answer
    assert "泳ぐことができる" in answer.answer


def test_a_case_that_the_list_lacks_gets_no_lead(lighthouse):
    answer = lighthouse.ask("引っ越したら遺族手当の権利はなくなりますか", provision=ACT + "8条")
    assert answer.lead is None
    assert all(case in answer.answer for case in ("死亡", "婚姻", "養子", "消滅する"))
    assert "not_listed" not in kinds(lighthouse.ask("婚姻をしたら遺族手当は消滅しますか", provision=ACT + "8条"))


def test_an_exception_that_speaks_of_the_case_is_the_first_caution(lighthouse):
    answer = lighthouse.ask("勤務した期間が2年でも、慰労金はもらえますよね？", provision=ACT + "2条")
    assert kinds(answer)[0] == "exception_applies"
    assert "この限りでない" in answer.lead


def test_a_base_amount_and_a_rewording_say_what_they_are(lighthouse):
    assert kinds(lighthouse.ask("越冬手当はいくらですか", provision=ACT + "5条"))[0] == "base_amount"
    answer = lighthouse.ask("手当は何年で時効になりますか", provision=ACT + "6条")
    assert (kinds(answer)[0], answer.cautions[0].provision) == ("for_the_time_being", "附則第1条第1項")
    assert "五年間行わないとき" in answer.answer


def test_an_unsure_reply_has_offers_and_no_lead(lighthouse):
    answer = lighthouse.ask("港長や灯台守の手当の手続")
    assert (answer.status, answer.lead, answer.shown_points, len(answer.offers)) == ("unsure", None, (), 3)
    chosen = lighthouse.ask(answer.question, provision=answer.offers[1].choice)
    assert (chosen.status, chosen.chosen, chosen.citations[0].provision) == (
        "answered",
        True,
        answer.offers[1].provision,
    )


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "rules.txt").write_text(RULES, "utf-8")
    with jobun.open(folder / "library", create=True) as library:
        library.add(folder / "rules.txt")
        yield library


@pytest.mark.parametrize(
    ("question", "provision", "held"),
    [
        ("減給はいくらまでですか", "1条", ["半額", "10分の1"]),
        ("祖母が亡くなりました。休暇は何日ですか", "4条", ["祖父母又は兄弟姉妹", "2日"]),
        ("異議は何日以内に申し出ますか", "5条", ["通知書又は辞令", "14日以内"]),
        ("8時間を超えて働く場合、休憩は何分ですか", "6条", ["75分"]),
        ("立替金の請求はいつまでにできますか", "7条", ["30日", "正当な理由"]),
        ("パートですが賞与はいつ出ますか", "2条1項", None),
        ("家から1キロですが通勤手当はいくらですか", "3条", None),
    ],
)
def test_what_is_shown_first_holds_every_limit_and_alternative(rules, question, provision, held):
    answer = rules.ask(question, provision="岬商会就業規則" + provision)
    if held:
        assert [words for words in held if words not in answer.points[0].headline] == []
    else:
        assert (answer.lead, answer.points[0].headline) == (None, answer.citations[0].text)


@pytest.mark.parametrize(
    ("question", "is_defined"), [("改定率について", True), ("改定率が反映されてないんだけど", False)]
)
def test_only_a_bare_term_asks_for_its_definition(lighthouse, question, is_defined):
    answer = lighthouse.ask(question, provision=ACT + "5条")
    assert "灯油の価格" in answer.lead and ("八万三千円" not in answer.lead) is is_defined


@pytest.mark.parametrize(
    ("text", "fills"), [("七十歳に達したとき", True), ("満二十年以上の者", True), ("七十円", False)]
)
def test_an_age_can_say_from_when(text, fills):
    assert bool(slot_of("いつからもらえますか").filled_by.search(text)) is fills
