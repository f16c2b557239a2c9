"""Questions put to the invented ordinance, which no model was fitted on."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import jobun
from jobun.assistant.answer import SAMPLE_NOTICE


def cited(answer):
    return [citation.provision for citation in answer.citations]


def cautions(answer):
    return {(caution.kind, caution.provision) for caution in answer.cautions}


@pytest.mark.parametrize(
    ("question", "provision", "focus", "evidence"),
    [
        ("会長は審議会の会議の日時、場所及び議題を公告しなければなりませんが、その公告はいつまでに行いますか？", "第33条第2項", "十日前まで", "第33条第1項"),
        ("受託団体は、事業主から第二号加入者の資格の得喪の届出を受け付けたら、誰に報告しますか", "第7条第4項", "町長", "第7条第3項"),
        ("審議会の委員の任期は何年ですか", "第32条第4項", "三年", None),
        ("給付を受ける権利の時効は何年？", "第37条第1項", "四年間", None),
        ("加入者証の再交付の手数料はいくらですか", "第5条第2項", "三百円", "第5条第1項"),
        ("受託団体の職員が秘密を他人に知らせたら、どんな罰がありますか", "第40条第1項", "罰金", "第2条第3項"),
    ],
)  # fmt: skip
def test_the_answer_is_the_words_of_the_right_paragraph(town, question, provision, focus, evidence):
    answer = town.ask(question)
    assert cited(answer)[0] == provision
    assert focus in answer.focus
    assert answer.focus in answer.answer
    assert evidence is None or evidence in cited(answer)[1:]


def test_an_answer_behind_a_reference_holds_the_referents_words(town):
    answer = town.ask("同居遺族が二人以上あるときは、どの順序で支払いますか")
    assert cited(answer)[:2] == ["第13条第2項", "第13条第1項"]
    assert "配偶者、子、父母又は孫" in answer.answer


def test_a_list_brings_its_items(town):
    answer = town.ask("町年金の給付の種類には何がありますか")
    assert all(benefit in answer.answer for benefit in ("長寿年金", "療養年金", "遺児年金", "弔慰一時金"))


def test_a_proviso_and_an_override_are_never_dropped(town):
    answer = town.ask("第31条第3項の延滞金は年何パーセントですか", law="架空町年金条例")
    assert cited(answer)[0] == "第31条第3項"
    assert "ただし、次項の規定により免除されたときは、この限りでない。" in answer.exceptions
    assert ("for_the_time_being", "附則第4条第1項") in cautions(answer)
    assert "附則第4条第1項" in cited(answer)
    assert ("九・五パーセント", "9.5%") in [(gloss.words, gloss.meaning) for gloss in answer.numbers]


@pytest.mark.parametrize(
    ("question", "kind", "provision"),
    [
        ("架空町年金条例15条1項", "base_amount", "第15条第1項"),
        ("架空町年金条例4条2項", "delegated", "第3条第1項"),
        ("架空町年金条例14条", "overridden", "附則第2条第1項"),
        ("架空町年金条例16条1項", "exception", "第16条第1項"),
        ("架空町年金条例令和5年架空町条例第7号附則第3条第1項", "transitional", "令和5年架空町条例第7号附則第3条第1項"),
    ],
)
def test_each_caution_names_the_provision_behind_it(town, question, kind, provision):
    assert (kind, provision) in cautions(town.ask(question))


def test_a_plain_paragraph_gets_no_caution(town):
    assert town.ask("架空町年金条例32条2項").cautions == ()


@pytest.mark.parametrize(
    "question", ["28条1項", "第２８条第１項の内容を教えて", "架空町年金条例の第二十八条には何が書いてありますか"]
)
def test_an_article_can_be_asked_for_in_any_spelling(town, question):
    answer = town.ask(question)
    assert (answer.status, cited(answer)[0]) == ("answered", "第28条第1項")


@pytest.mark.parametrize(("question", "name"), [("民法709条", "民法"), ("架空町年金条例999条", "第999条")])
def test_what_the_library_lacks_is_said_so(town, question, name):
    answer = town.ask(question)
    assert (answer.status, answer.citations) == ("no_answer", ())
    assert name in answer.cautions[0].message


@pytest.mark.parametrize(
    "question", ["明日の天気は？", "おすすめのラーメン屋を教えて", "？？？", "zebra", "所得税法では時効は何年ですか"]
)
def test_a_question_that_the_library_does_not_answer_is_declined(town, question):
    answer = town.ask(question)
    assert answer.status != "answered"
    assert "silence" in {caution.kind for caution in answer.cautions}


@pytest.mark.parametrize(
    ("earlier", "question", "reading"),
    [
        ("長寿年金の年額はいくらですか", "じゃあ療養年金は？", "療養年金の年額はいくらですか"),
        ("掛金の月額はいくらですか", "それはいつまでに納めますか", "掛金・月額について、それはいつまでに納めますか"),
        ("妻は給付を請求できますか", "子どもの場合は？", "子どもは給付を請求できますか"),
        ("掛金の月額はいくらですか", "審議会の委員の任期は何年ですか", None),
        ("掛金の月額はいくらですか", "ところで、期限は？", None),
    ],
)
def test_a_follow_up_shows_the_reading_taken(town, earlier, question, reading):
    assert town.ask(question, history=[earlier]).reading == reading


def test_a_follow_up_finds_its_provision(town):
    assert cited(town.ask("じゃあ療養年金は？", history=["長寿年金の年額はいくらですか"]))[0] == "第19条第1項"


def test_a_chosen_law_is_kept_to(town):
    answer = town.ask("届出の方法", law="架空町年金条例施行規則")
    assert {one.law.title for one in (answer.citations[0], *answer.alternatives)} == {"架空町年金条例施行規則"}
    with pytest.raises(jobun.NotFoundError, match="刑法"):
        town.ask("届出の方法", law="刑法")


@pytest.mark.parametrize(
    ("question", "history", "cause"),
    [("", (), "empty"), (" \u3000\u200b", (), "empty"), ("あ" * 1001, (), "too long"), ("掛金", "掛金", "list"), ("掛金", ["a"] * 21, "too long")],
)  # fmt: skip
def test_bad_input_names_its_cause(town, question, history, cause):
    with pytest.raises(jobun.InputError, match=cause):
        town.ask(question, history=history)


def test_the_json_keeps_the_contract_and_says_that_the_sample_is_not_law(town):
    body = town.ask("掛金の納期限はいつですか", explain=True).to_json()
    assert {"status", "answer", "focus", "exceptions", "cautions", "citations", "alternatives"} <= body.keys()
    assert {"law", "law_id", "revision", "provision", "role", "quote"} <= body["citations"][0].keys()
    assert [one["role"] for one in body["citations"]] == ["main"] + ["evidence"] * (len(body["citations"]) - 1)
    assert body["explanation"]["candidates"][0]["provision"] == body["citations"][0]["provision"]
    assert body["notice"] == SAMPLE_NOTICE


def test_threads_get_the_same_answers(town):
    questions = ["掛金の免除", "長寿年金の年額はいくら", "督促状はいつまでに送りますか", "委員は誰が任命しますか"] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(town.ask, questions)) == [town.ask(question) for question in questions]


WORDS = [
    "掛金",
    "長寿年金",
    "町長",
    "届出",
    "第7条",
    "附則",
    "別表",
    "前項",
    "それ",
    "じゃあ",
    "は",
    "の",
    "を",
    "たら",
    "、",
    "。",
    "?",
    "（",
    "」",
    "いくら",
    "いつまで",
    "誰",
    "とは",
    "民法",
    "条例",
    "14日",
    "%",
    "<b>",
    "ー",
]
TYPED = st.lists(st.one_of(st.sampled_from(WORDS), st.text(max_size=3)), min_size=1, max_size=10).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(question=TYPED, history=st.lists(TYPED, max_size=2))
def test_whatever_is_typed_every_quotation_is_exact(town, question, history):
    try:
        answer = town.ask(question, history=history)
    except jobun.InputError as error:
        assert "empty" in str(error)
        return
    texts = [town.shelf().fetch([one.entry])[0].provision.text for one in answer.citations]
    assert all(one.quote and one.quote in text for one, text in zip(answer.citations, texts, strict=True))
    assert all(piece in " ".join(texts).replace("\n", " ") for piece in answer.answer.split("…"))
    assert answer.focus in answer.answer
