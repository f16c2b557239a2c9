"""Several provisions where the question needs them, and only then."""

import pytest

import jobun
from jobun.assistant.question.asks import asks_in

ACT, ORDER = "灯台守共済法", "灯台守共済法施行令"


def points(answer):
    return [(point.role, point.main.law.title.removeprefix(ACT) + point.main.provision) for point in answer.points]


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("灯火はいつまでに点灯しますか", [("rule", "第10条第1項")]),
        (
            "灯火はいつまでに点灯しますか。あと、越冬手当の額はいくらですか",
            [("rule", "第10条第1項"), ("amount", "第5条第1項")],
        ),
        ("慰労金について教えて", [("rule", "第2条第1項"), ("amount", "第3条第1項"), ("procedure", "第4条第1項")]),
        (
            "灯火は日没までに点灯しないといけませんか。罰則はありますか",
            [("rule", "第10条第1項"), ("penalty", "第14条第1項")],
        ),
        (
            "灯火は日没までに点灯しないといけませんか。会社も罰せられますか",
            [("rule", "第10条第1項"), ("penalty", "第14条第1項"), ("employer_penalty", "第15条第1項")],
        ),
    ],
)
def test_the_points_of_a_question(lighthouse, question, wanted):
    assert points(lighthouse.ask(question)) == wanted


def test_an_act_and_its_order_come_together(lighthouse):
    assert {place for _, place in points(lighthouse.ask("被服費はいくらですか"))} == {"第7条第1項", "施行令第1条第1項"}


def test_a_penalty_quotes_the_item_for_this_duty(lighthouse):
    penalty = lighthouse.ask("灯火は日没までに点灯しないといけませんか。罰則はありますか").points[1]
    assert "三十万円以下の罰金" in penalty.answer
    assert "第十条の規定に違反" in penalty.answer
    assert "第十一条" not in penalty.answer


def test_an_order_that_cites_the_explained_paragraph_fills_the_one_that_delegates(lighthouse):
    (delegated,) = lighthouse.show(ACT + "7条3項").paragraphs[0].delegations
    assert [(one.law.title, one.provision.key) for one in delegated.filled_by] == [(ORDER, "第2条第1項")]


@pytest.mark.parametrize(
    ("message", "asks"),
    [
        ("掛金はいくらですか?それと、期限はいつですか。", ["掛金はいくらですか?", "期限はいつですか。"]),
        ("いくら払うのか、いくら戻るのか教えて", ["いくら払うのか?", "いくら戻るのか?"]),
        ("慰労金の条件、金額、請求のしかたを教えて", ["慰労金の条件は?", "金額は?", "請求のしかたは?"]),
        ("掛金はいくらで、減額はできますか", ["掛金はいくらで", "減額はできますか"]),
        ("退職したあと、慰労金はもらえますか", []),
        ("退職しました。慰労金はいくらですか?教えてください。", []),
        ("払うのか、それとも払わなくていいのか教えて", []),
    ],
)
def test_a_message_is_parted_into_its_asks(lighthouse, message, asks):
    assert [one.words for one in asks_in(message, lighthouse.shelf())] == asks


@pytest.mark.parametrize("law", [[ACT, ORDER], f"{ACT}、{ORDER}", f"{ACT}, {ORDER}"])
def test_law_takes_several_names(lighthouse, law):
    answer = lighthouse.ask("被服費の額", law=law)
    assert {one.law.title for one in (*answer.alternatives, *(point.main for point in answer.points))} == {ACT, ORDER}


@pytest.mark.parametrize("law", [[ACT, "宇宙法"], [ACT] * 31, [1]])
def test_a_bad_list_of_laws_is_refused(lighthouse, law):
    with pytest.raises(jobun.InputError):
        lighthouse.ask("被服費の額", law=law)


def test_an_own_rule_comes_first_with_the_statute_beside_it(tmp_path):
    from invented import law_xml

    statute = {
        "1": ["使用者は、労働時間が六時間を超える場合においては、少なくとも四十分の休憩時間を与えなければならない。"],
        "2": ["賃金は、通貨で支払う。"],
    }
    (tmp_path / "501AC0000000921_20200401_000000000000000.xml").write_text(
        law_xml("港湾勤務法", "令和元年法律第九百二十一号", statute), "utf-8"
    )
    (tmp_path / "rules.txt").write_text(
        "岬商会就業規則\n（休憩時間）\n第1条 休憩時間は、正午から60分とする。\n（制服）\n第2条 制服は、貸与する。\n",
        "utf-8",
    )
    with jobun.open(tmp_path / "library", create=True) as library:
        library.add(*tmp_path.glob("*.xml"), tmp_path / "rules.txt")
        answer = library.ask("休憩時間は何分ですか")
    assert [(point.role, point.main.law.title) for point in answer.points] == [
        ("rule", "岬商会就業規則"),
        ("statute", "港湾勤務法"),
    ]
