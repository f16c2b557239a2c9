import pytest
from resolver.drafting import ACT, ORDER, draft

from jobun.eval.shifts import score_amendments
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.shifts import Shifts
from jobun.statute.sample import sample_laws
from jobun.statute.sources import Source, read_source

A, B, C, D = (
    "灯台は、日没に点灯する。",
    "港長は、記録を保存する。",
    "手当は、毎月支給する。",
    "霧笛を鳴らしてはならない。",
)
NEW = "観測所を岬に置く。"


def law(*lines):
    return draft("\n".join(lines))


def articles(*texts):
    return law(*(f"{number} {text}" for number, text in enumerate(texts, 1)))


def paragraphs(*texts):
    return law(*(f"1.{number} {text}" for number, text in enumerate(texts, 1)))


def wordings(old, new):
    return list(dict.fromkeys((one.words, one.wording) for one in Shifts(old, new).in_law()))


def text(words, name="rules.txt"):
    return read_source(Source(name, words.encode())).law


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("第一条", None),
        ("第二条", "第三条"),
        ("前条", None),
        ("前三条", "第一条、第三条及び前条"),
        ("前各条", None),
        ("第一条及び第二条", "第一条及び第三条"),
        ("第一条から第三条まで", "第一条から第四条まで"),
        ("第二条から前条まで", "第三条から前条まで"),
        ("第２条", "第３条"),
        ("第 2 条", "第 3 条"),
        ("民法第二条", None),
        ("改正前の第二条", None),
    ],
)
def test_an_article_is_put_in(words, wanted):
    citing = f"{words}の規定は、浮標に準用する。"
    assert wordings(articles(A, B, C, citing), articles(A, NEW, B, C, citing)) == [(words, wanted)] * bool(wanted)


@pytest.mark.parametrize(
    ("words", "wanted", "targets"),
    [
        ("第二条", "", [("deleted", "第2条", "")]),
        ("第二条及び第三条", "第二条", [("deleted", "第2条", ""), ("shifted", "第3条", "第2条")]),
        ("第一条、第二条又は前条", "第一条又は前条", [("deleted", "第2条", "")]),
        ("前二条", "前条", [("deleted", "第2条", "")]),
        ("第一条から第三条まで", "第一条及び第二条", [("shifted", "第3条", "第2条")]),
    ],
)
def test_an_article_is_taken_out(words, wanted, targets):
    citing = f"{words}の規定は、浮標に準用する。"
    found = Shifts(articles(A, B, C, citing), articles(A, C, citing)).in_law()
    assert [(one.fault, one.was, one.should_be) for one in found] == targets
    assert {one.wording for one in found} == {wanted}


def test_neighbours_are_named_by_number_once_they_are_parted():
    after, before = "前項の記録は、公表する。", "次項の場合は、休止する。"
    assert wordings(paragraphs(before, B, after), paragraphs(before, NEW, B, D, after)) == [
        ("次項", "第三項"),
        ("前項", "第三項"),
    ]


def test_a_position_that_goes_on_from_another_changes_only_its_own_numbers():
    citing = "第一条第一項の灯台は、同条第二項の記録を同項の港長に出す。"
    old, new = (
        law(f"1.1 {A}", f"1.2 {B}", f"2 {citing}"),
        law(f"1 {NEW}", f"2.1 {A}", f"2.2 {D}", f"2.3 {B}", f"3 {citing}"),
    )
    assert wordings(old, new) == [("第一条第一項", "第二条第一項"), ("同条第二項", "同条第三項"), ("同項", "同項")]


def test_new_words_can_turn_a_ditto_away():
    old = articles(A, B, "第一条の灯台は、同条の時刻を掲示する。")
    assert wordings(old, articles(A, B, "第一条の灯台は、第二条の記録とともに同条の時刻を掲示する。")) == [
        ("同条", "第一条")
    ]


def test_what_is_mended_pointed_elsewhere_or_newly_written_is_left_alone():
    old = articles(A, B, C, "第二条及び第三条の事務は、支所で行う。", "第二条の港長は、第三条の手当を受ける。")
    new = articles(
        A,
        NEW,
        B,
        C,
        "第三条及び第四条の事務は、支所で行う。",
        "第一条の港長は、第四条の手当を受ける。ただし、第二条の観測所を除く。",
        "第三条の記録は、毎年公にする。",
    )
    assert wordings(old, new) == []


def test_what_is_half_mended_is_finished():
    old = law(f"1.1 {A}", f"1.2 {B}", f"2 {C}", "3 第一条第二項及び第二条の事務は、支所で行う。")
    new = law(
        f"1 {NEW}", f"2.1 {A}", f"2.2 {D}", f"2.3 {B}", f"3 {C}", "4 第二条第二項及び第二条の事務は、支所で行う。"
    )
    assert wordings(old, new) == [("第二条第二項及び第二条", "第二条第三項及び第三条")]


def test_items_and_sub_items_shift():
    def listing(*lines):
        return law("1 次の物を貸与する。", *lines, "- 前各号に準ずる物", "2 前条第二号ロ及び同条各号の物は、返す。")

    old = listing("- 双眼鏡", "- 雨具のうち次のもの", "-- イ 長靴", "-- ロ 合羽")
    new = listing("- 双眼鏡", "- 無線機", "- 雨具のうち次のもの", "-- イ 長靴", "-- ロ 傘", "-- ハ 合羽")
    assert wordings(old, new) == [("前条第二号ロ及び同条各号", "前条第三号ハ及び同条各号")]


def test_chapters_appendices_headings_and_the_supplement_shift():
    citing = "第二章の手当は、別表第一による。"
    end = ("# 附則", "1 第二条の規定は、翌年から適用する。")
    old = law("# 第1章", f"1 {citing}", "# 第2章", f"2 {C}", *end, "# 別表第一（第二条関係）", "| 灯台 | 千円")
    new = law(
        "# 第1章", f"1 {citing}", "# 第2章", f"2 {NEW}", "# 第3章", f"3 {C}", *end,
        "# 別表第一（第二条関係）", "| 岬の名 | 位置", "# 別表第二（第二条関係）", "| 灯台 | 千円",
    )  # fmt: skip
    found = Shifts(old, new).in_law()
    assert [(one.provision.key, one.words, one.wording) for one in found] == [
        ("第1条第1項", "第二章", "第三章"),
        ("第1条第1項", "別表第一", "別表第二"),
        ("附則第1条第1項", "第二条", "第三条"),
        ("別表第2", "第二条", "第三条"),
    ]
    assert [one.in_caption for one in found] == [False, False, False, True]


def test_quoted_words_follow_the_provision_that_they_reword():
    citing = (
        "第一条第二項の規定は、浮標に準用する。この場合において、同項中「前項」とあるのは、「第二条」と読み替える。"
    )
    old = law(f"1.1 {A}", "1.2 前項の時刻は、告示する。", f"2 {C}", f"3 {citing}")
    new = law(f"1.1 {A}", f"1.2 {NEW}", "1.3 第一項の時刻は、告示する。", f"2 {C}", f"3 {citing}")
    assert wordings(old, new) == [("第一条第二項", "第一条第三項"), ("同項", "同項"), ("前項", "第一項")]


def test_an_amending_supplement_cites_the_text_of_its_day():
    end = ("# 附則 令和二年法律第五号", "1 改正後の第二条の規定は、翌年から適用する。")
    old, new = law(f"1 {A}", f"2 {B}", *end), law(f"1 {NEW}", f"2 {A}", f"3 {B}", *end)
    assert (len(Shifts(old, new).in_law()), len(Shifts(old, new, everything=True).in_law())) == (0, 1)


@pytest.mark.parametrize(("ninth", "tenth"), [("第９条", "第10条"), ("第9条", "第10条"), ("第九条", "第十条")])
def test_a_number_is_written_as_the_document_writes_others(ninth, tenth):
    others = [f"{name}は、規則で定める。" for name in ("勤務", "休日", "休暇", "給与", "旅費", "研修", "表彰", "懲戒")]
    citing = f"{ninth}の記録は、民法{tenth}の例による。"
    old, new = articles(*others, B, citing), articles(NEW, *others, B, citing)
    assert wordings(old, new) == [(ninth, tenth)]


def test_rules_that_cite_the_law_are_mended_in_their_own_words():
    old, new = law(f"1.1 {A}", f"1.2 {B}", f"2 {C}"), law(f"1 {A}", f"2.1 {C}", f"2.2 {B}")
    order = draft("1 法第一条第一項の灯台は、同条第二項の記録を備える。\n2 前条及び法第二条の額は、千円とする。", ORDER)
    found, rules = Shifts(old, new).in_rules(order, lambda name: name.title == ACT.title)
    assert [(one.words, one.wording, one.should_be) for one in found] == [
        ("同条第二項", "法第二条第二項", "架空給付法第2条第2項")
    ]
    assert rules.references == 3


def keys(matching):
    return [node in matching.became and matching.became[node].key[:-3] for node in matching.old.provisions]


def test_a_provision_is_matched_though_both_moved_and_edited():
    edited = "港長は、点灯の記録を五年間保存する。"
    assert keys(Matching(articles(A, B, C, D), articles(edited, A, NEW, C, D))) == ["第2条", "第1条", "第4条", "第5条"]


def test_look_alikes_and_repeated_deletions_keep_their_order():
    first, second, third = (f"第{number}条の規定は、浮標を管理する者について準用する。" for number in "一二三")
    old = articles(A, "削除", "削除", first, second, "削除")
    assert keys(Matching(old, articles(NEW, A, "削除", "削除", second, third, "削除"))) == [
        f"第{n}条" for n in range(2, 8)
    ]
    assert keys(Matching(articles(first, second), articles(second, first))) == ["第2条", "第1条"]


def test_a_long_law_that_is_edited_throughout_is_matched():
    def long(ending, *more):
        return articles(
            *more, *(f"灯台{number * 7919}番は、岬{number * 104729}番に置く{ending}。" for number in range(300))
        )

    assert keys(Matching(long(""), long("ものとする", NEW))) == [f"第{number}条" for number in range(2, 302)]


def test_another_matter_under_the_same_number_is_not_the_old_one():
    def rules(middle):
        return text(f"灯台規程\n（点灯）\n第1条 {A}\n{middle}\n（公表）\n第3条 第2条の事項は、公表する。\n")

    found = Shifts(rules(f"（記録）\n第2条 {B}"), rules(f"（観測所）\n第2条 {NEW}")).in_law()
    assert [(one.fault, one.target) for one in found] == [("deleted", "第2条")]


def test_random_amendments_of_the_sample_are_followed():
    score = score_amendments(sample_laws()[:1], 18, seed=3)
    assert score.counts["broken"] > 20
    assert score.counts["unchanged"] == 0
    assert min(score.share("found", "broken"), score.share("right", "findings")) >= 0.98, score.faults
    assert score.share("mended", "worded") >= 0.95, score.faults
