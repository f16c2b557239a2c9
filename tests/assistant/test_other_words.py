"""English, kana, romaji, short titles and small talk."""

import pytest
from invented import law

import jobun
from jobun.assistant.question.small_talk import small_talk
from jobun.japanese.kana import as_kana, is_english
from jobun.statute.short_titles import full_title


@pytest.mark.parametrize(
    ("typed", "kana", "english"),
    [
        ("いいん の にんき は なんねん", "いいん の にんき は なんねん", False),
        ("ネンキン ハ イクラ", "ねんきん は いくら", False),
        ("nenkin wa ikura desu ka", "ねんきん は いくら です か", False),
        ("shinbun o kitte", "しんぶん を きって", False),
        ("When do I get my pension?", None, True),
        ("Can I take a side job", None, True),
        ("iDeCoとNISAの違い", None, False),
        ("年金はいくら", None, False),
    ],
)
def test_how_a_question_was_typed(typed, kana, english):
    assert (as_kana(typed), is_english(typed)) == (kana, english)


@pytest.mark.parametrize(
    "typed", ["いいんのにんきはなんねんですか", "いいん の にんき は なんねん", "iin no ninki wa nannen desu ka"]
)
def test_kana_and_romaji_reach_the_provision(town, typed):
    answer = town.ask(typed)
    assert (answer.question, answer.citations[0].provision) == (typed, "第32条第4項")


def test_notes_on_an_english_question_are_in_english_and_say_which_text_is_law(town):
    cautions = town.ask("How long is a passport valid?").cautions
    assert [one.kind for one in cautions][:2] == ["japanese_text", "law_not_added"]
    assert "jobun add 旅券法" in cautions[1].message
    assert all(" " in one.message and "。" not in one.message for one in cautions)


@pytest.mark.parametrize(
    ("text", "kind"),
    [("こんにちは", "greeting"), ("はい、どうもありがとうございました!", "thanks"), ("Thank you!", "thanks"), ("すみません、掛金は?", None), ("ね", None)],
)  # fmt: skip
def test_small_talk_is_told_from_a_question(text, kind):
    assert small_talk(text) == kind


def test_thanks_get_a_greeting_and_do_not_break_the_thread(town):
    thanks = town.ask("ありがとう", history=["掛金の月額はいくらですか"])
    assert (thanks.status, thanks.citations, thanks.reading, bool(thanks.greeting)) == ("no_answer", (), None, True)
    assert "掛金" in town.ask("いつまでに納めますか", history=["掛金の月額はいくらですか", "ありがとう"]).reading


@pytest.mark.parametrize(
    "question", ["住民税は？", "パスポートは？", "父が亡くなりました。その場合の遺児年金は誰がもらえますか"]
)
def test_a_complete_question_is_a_new_topic(town, question):
    assert town.ask(question, history=["掛金の月額はいくらですか"]).reading is None


def test_the_subject_lasts_as_many_turns_as_it_takes(town):
    history = ["遺児年金は誰がもらえますか", "いくらですか", "いつからですか", "手続きは？", "期限は？"]
    assert town.ask("それはいつまでですか", history=history).reading.startswith("遺児年金")


@pytest.mark.parametrize(
    ("name", "title"),
    [("労基法", "労働基準法"), ("道交法施行令", "道路交通法施行令"), ("特商法", "特定商取引に関する法律"), ("民法", "民法"), ("灯台法", "灯台法")],
)  # fmt: skip
def test_a_short_title_is_spelt_out(name, title):
    assert full_title(name) == title


def test_a_short_title_names_its_law_everywhere():
    with jobun.open(create=True) as library:
        library.library.put(law("道路交通法施行令", "", {"1": ["灯台の前では、徐行する。"]}))
        assert library.show("道交法施行令1条").law.title == "道路交通法施行令"
        assert library.ask("道交法施行令1条").status == "answered"
        assert library.ask("徐行", law="道交法施行令").citations
