import harbour
import pytest
from harbour import ACT, ORDER, OTHER

from jobun import Assistant, InputError, NotFoundError
from jobun.index.browsing import provision_lists
from jobun.index.browsing.linked_json import provision_json
from jobun.index.browsing.penal import punishment_in
from jobun.index.building.editing import packed


@pytest.fixture
def assistant(harbour_assistant):
    return harbour_assistant


@pytest.mark.parametrize(
    ("citation", "members"),
    [
        ("2条から3条まで", "第2条 第2条の2 第3条"),
        ("2条2項〜3条2項", "第2条第2項 第2条の2第1項 第3条第1項 第3条第2項"),
        ("1条2号から3号まで", "第1条第1項第2号 第1条第1項第3号"),
        ("7条2号から8条1号まで", "第7条第1項第2号 第8条第1項第1号"),
        ("5条、2条、2条から2条の2まで", "第5条 第2条 第2条の2"),
    ],
)
def test_a_range_is_spelled_out_in_the_order_of_the_text(assistant, citation, members):
    assert [one.key for one in assistant.show(ACT + citation).members] == members.split()


def test_a_list_over_two_laws_keeps_each_paragraphs_law(assistant):
    shown = provision_json(assistant.show(f"{ACT}1条1号、2号及び{OTHER}1条"))
    assert (shown["law"], shown["provision"]) == (ACT, f"第1条第1項第1号、第1条第1項第2号、{OTHER}第1条")
    assert [(one["law"], one["provision"]) for one in shown["paragraphs"]] == [
        (ACT, "第1条第1項"),
        (OTHER, "第1条第1項"),
    ]
    assert [line[:4] for line in shown["text"].split("\n")] == ["一　渡船", "二　船主", "この法律"]


@pytest.mark.parametrize(
    ("citation", "cause"),
    [
        ("3条から2条まで", "backwards"),
        ("1条3号から1号まで", "backwards"),
        ("2条から99条まで", "no 第99条"),
        ("2条から附則1項まで", "within the main"),
        ("1条から12条まで", "at most 5 paragraphs"),
        ("2条、3条、4条", "at most 5 paragraphs"),
    ],
)
def test_a_range_that_cannot_be_read_says_why(assistant, monkeypatch, citation, cause):
    monkeypatch.setattr(provision_lists, "MOST_IN_A_LIST", 5)
    with pytest.raises(InputError, match=cause):
        assistant.show(ACT + citation)


def _citing(assistant, citation, **options):
    found = assistant.citing(ACT + citation, **options)
    return [(one.law.title, words.provision, words.is_broader) for one in found.paragraphs for words in one.references]


def test_an_item_is_not_cited_by_what_names_its_sibling(assistant):
    in_a_range, as_a_whole = (ORDER, "第2条第1項", False), (ORDER, "第3条第1項", True)
    assert _citing(assistant, "1条1号") == [in_a_range, as_a_whole]
    by_itself = [(ACT, "第1条第1項第3号", False), (ORDER, "第1条第1項", False)]
    assert _citing(assistant, "1条2号") == [*by_itself, in_a_range, as_a_whole]


def test_a_division_is_cited_by_name_and_through_its_articles(assistant):
    assert _citing(assistant, "第2章", law=ORDER) == [(ORDER, "第2条第2項", False), (ORDER, "第3条第2項", False)]


def test_citing_is_paged_and_counted_over_all_pages(assistant):
    whole = assistant.citing(f"{ACT}2条2項", per_page=None)
    assert [(one.law.title, one.count) for one in whole.laws] == [(ACT, 2), (ORDER, 1), (OTHER, 1)]
    pages = [assistant.citing(f"{ACT}2条2項", page=page, per_page=3) for page in (1, 2)]
    assert pages[0].paragraphs + pages[1].paragraphs == whole.paragraphs
    assert [(one.total, one.next_page, one.laws) for one in pages] == [(4, 2, whole.laws), (4, None, whole.laws)]
    (applying,) = assistant.citing(f"{ACT}2条2項", relation="applies").paragraphs
    assert "第二条第二項の規定は、桟橋の番人について準用する" in applying.references[0].context


@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        ("2条2項", ["第8条第1項第1号 criminal breach", "第10条第1項 employer breach"]),
        ("2条の2", ["第8条第1項第2号 criminal breach"]),
        ("4条", ["第8条第1項第2号 criminal applied"]),
        ("3条1項", ["第8条第1項第1号 criminal breach", "第10条第1項 employer breach"]),
        ("3条3項", ["第11条第1項 non_criminal breach"]),
        ("7条", ["第11条第2項 non_criminal breach"]),
        ("9条", ["第9条第1項 criminal own"]),
        ("5条", []),
        ("1条", []),
    ],
)
def test_only_what_punishes_a_breach_is_a_penalty(assistant, citation, expected):
    found = assistant.penalties(ACT + citation).penalties
    assert [f"{one.provision} {one.kind} {one.link}" for one in found] == expected


def test_a_penalty_has_its_words_and_its_item(assistant):
    penalty, employers = assistant.penalties(f"{ACT}2条").penalties
    assert penalty.punishment == "一年以下の拘禁刑又は五十万円以下の罰金に処する"
    assert penalty.text.split("\n")[1:] == ["一　第二条又は第三条（第三項を除く。）の規定に違反した者"]
    assert employers.punishment == "行為者を罰するほか、その法人に対しても、同条の罰金刑を科する"
    assert employers.extends == (penalty.provision,)
    assert assistant.penalties(f"{ACT}7条").penalties[0].punishment == "十万円以下の過料に処する"
    assert [key for _, key in assistant.penalties(f"{ACT}5条").mentions] == ["第9条第1項"]


def test_the_employers_fine_is_that_of_the_item_which_covers_the_offence(tmp_path):
    employers = (
        "法人の従業者が次の各号に掲げる規定の違反行為をしたときは、行為者を罰するほか、その法人に対して当該各号に定める罰金刑を科する。",
        "前条第一号　三億円以下の罰金刑",
        "前条（前号の場合を除く。）　同条の罰金刑",
    )
    offences = (
        "次の各号に該当する者は、百万円以下の罰金に処する。",
        "第一条の規定に違反した者",
        "第二条の規定に違反した者",
    )
    articles = {"1": ["油を捨ててはならない。"], "2": ["砂を捨ててはならない。"], "3": [offences], "4": [employers]}
    with Assistant.open(tmp_path, create=True, light=True) as opened:
        opened.library.put(harbour.law("甲法", "令和元年法律第九百号", articles))
        fines = [[one.punishment.split("…")[-1] for one in opened.penalties(f"{n}条").penalties[1:]] for n in (1, 2)]
    assert fines == [["三億円以下の罰金刑"], ["同条の罰金刑"]]


@pytest.mark.parametrize(
    ("text", "punishment"),
    [
        ("船を沈めた者は、死刑又は無期拘禁刑に処する。", "死刑又は無期拘禁刑に処する"),
        ("違反した者は、拘留若しくは科料に処し、又はこれを併科する。", "拘留若しくは科料に処し、又はこれを併科する"),
        (
            "違反した者は、十万円以下の罰金（常習のときは、倍額の罰金）に処する。",
            "十万円以下の罰金（常習のときは、倍額の罰金）に処する",
        ),
        ("規定ニ違反シタル者ハ十円以下ノ罰金又ハ科料ニ処ス", "十円以下ノ罰金又ハ科料ニ処ス"),
        ("違反した者に対しては、五万円以下の過料を科する。", "五万円以下の過料を科する"),
        ("条例には、五万円以下の過料を科する規定を設けることができる。", None),
        ("拘禁刑に処する判決が確定したときは、免許を取り消す。", None),
    ],
)
def test_the_punishment_is_read_whole(text, punishment):
    (provision,) = harbour.law("甲法", "令和元年法律第九百号", {"1": [text]}).provisions
    span = punishment_in(provision)
    assert (span and span.of(text)) == punishment


def test_each_laws_definition_comes_with_its_words(assistant):
    found = assistant.definitions("「船主」")
    assert sorted((one.law.title, one.provision, one.form, one.text) for one in found.definitions) == [
        (OTHER, "第1条第1項", "stated", "この法律で「船主」とは、係留する船の持主をいう。"),
        (OTHER, "第3条第1項", "short_name", "桟橋を管理する者（以下「船主」という。）"),
        (ACT, "第1条第1項第2号", "stated", "二　船主　渡船を所有する者をいう。"),
        (ORDER, "第4条第1項", "qualified", "船主（共有者を含む。以下同じ。）"),
    ]
    assert [one.form for one in found.definitions] == ["stated", "stated", "qualified", "short_name"]
    assert [one.meaning for one in assistant.definitions("船主", law=ACT).definitions] == ["渡船を所有する者"]
    assert assistant.definitions("船").total == 0


def test_contents_follow_the_text(assistant):
    outline = assistant.contents(ACT, articles=False).headings
    assert [(one.provision, one.title, one.articles) for one in outline] == [
        ("第1章", "総則", ("第1条", "第1条")),
        ("第2章", "運航", ("第2条", "第7条")),
        ("第3章", "罰則", ("第8条", "第12条")),
        ("附則", "", ("第1項", "第1項")),
    ]
    chapter = {one.provision: (one.title, one.depth) for one in assistant.contents(ACT, "2章").headings}
    assert (chapter["第2条の2"], chapter["第6条"], len(chapter)) == (("届出", 1), ("削除", 1), 8)
    with pytest.raises(NotFoundError, match="no 第9章"):
        assistant.contents(ACT, "9章")


def test_both_back_ends_give_the_same(assistant, library):
    with library.editing() as editor:
        for law in harbour.laws():
            editor.put(packed(law))

    def results(one):
        asked = (
            one.citing(f"{ACT}第2章"),
            one.penalties(f"{ACT}2条から4条"),
            one.definitions("船主"),
            one.contents(ACT),
        )
        return [found.to_json() for found in (*asked, one.verify(f"{OTHER}1条", harbour.HOURS))]

    assert results(Assistant(library)) == results(assistant)
