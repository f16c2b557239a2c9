from dataclasses import replace
from datetime import date

import pytest
from flask import Flask
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from slack_stand_in import texts_of, within_limits, words_of

from jobun.assistant.answer import SAMPLE_NOTICE, Answer, Status
from jobun.assistant.bots.mattermost import LONGEST_MESSAGE, markdown
from jobun.assistant.bots.reply import CUT_SHORT, NOT_ADVICE, Reply, Responder, Section, reply_of
from jobun.assistant.bots.routes import register
from jobun.assistant.bots.slack_blocks import slack_message
from jobun.assistant.points import Alternative, Caution, Citation, Gloss, Hop, Point, PointRole
from jobun.errors import LibraryError
from jobun.japanese.span import Span
from jobun.statute.model import LawInfo

LAW = LawInfo("X", "図書館法", revision=date(2025, 4, 1))
URL = "https://laws.e-gov.go.jp/law/X#Mp-At_3-Pr_2"
LOUD = "<!channel> @all <@U1> [a](https://example.jp) *b* :smile: <b>"


def citation(provision, text, **more):
    return Citation(LAW, provision, "返却", text, Span(0, len(text)), 0, url=URL, **more)


POINT = Point(
    PointRole.RULE,
    answer="前項の資料は、十四日以内に返す。",
    focus="十四日以内",
    exceptions=("ただし、休館日は数えない。",),
    cautions=(Caution("overridden", "別の定めがあります。", LAW, "第9条第1項"),),
    citations=(
        citation("第3条第2項", "前項の資料は、十四日以内に返す。"),
        citation("第3条第1項", "資料を貸し出す。", hop=Hop(0, "cites", "前項")),
    ),
    numbers=(Gloss("十四日", "14日"),),
)
ANSWER = Answer.of_points(
    "それはいつまで?",
    Status.ANSWERED,
    [POINT],
    alternatives=(Alternative(LAW, "第4条第1項", "延長", ""),),
    reading="本の返却はいつまで?",
    sample=True,
)


def in_slack(reply):
    return words_of(slack_message(reply))


def filled_with(text, count):
    law = replace(LAW, title=text)
    evidence = replace(citation("第1条第1項", text, hop=Hop(0, "cites", text)), law=law, caption=text)
    many = {
        "citations": (ANSWER.citations[0], *[evidence] * count),
        "cautions": (Caution("", text),) * count,
        "exceptions": (text,) * count,
    }
    point = replace(POINT, answer=text, focus=text[1:], **many)
    others = (Alternative(law, "第1条", text, ""),) * count
    return Answer.of_points("?", Status.ANSWERED, [point], reading=text, alternatives=others, sample=True)


@pytest.mark.parametrize("render", [in_slack, markdown])
def test_every_point_is_shown(render):
    second = Point(PointRole.RULE, (citation("第8条第1項", "延滞には、十円を課す。"),), "延滞には、十円を課す。")
    text = render(reply_of(Answer.of_points("?", Status.ANSWERED, [POINT, second])))
    assert text.index(POINT.answer) < text.index(second.answer) < text.index("第8条第1項")


@pytest.mark.parametrize("render", [in_slack, markdown])
def test_all_of_an_answer_is_shown_in_order(render):
    text = render(reply_of(ANSWER))
    wanted = [SAMPLE_NOTICE, "本の返却はいつまで", ANSWER.answer, "図書館法 第3条第2項（返却）［2025年4月1日施行の版］", URL, "十四日＝14日", "ただし、休館日は数えない。",
              "別の定めがあります。（図書館法 第9条第1項）", "資料を貸し出す。", "第3条第2項の「前項」が指す条文", "第4条第1項（延長）", NOT_ADVICE]  # fmt: skip
    places = [text.index(words) for words in wanted]
    assert places == sorted(places)


def test_words_from_a_second_provision_name_it_too():
    main, evidence = ANSWER.citations
    reply = reply_of(
        replace(ANSWER, points=(replace(POINT, citations=(main, replace(evidence, marks=(Span(0, 2),)))),))
    )
    assert "第3条第1項" in next(section.source for section in reply.sections if section.quoted)


def test_unsure_and_no_answer_look_different_and_say_whom_to_ask():
    answers = ANSWER, replace(ANSWER, status=Status.UNSURE), Answer("?", Status.NO_ANSWER)
    replies = [reply_of(answer, "町民課") for answer in answers]
    assert len({reply.title for reply in replies}) == 3
    assert ["町民課" in in_slack(reply) for reply in replies] == [False, True, True]


def test_a_reply_leads_with_the_lead_and_an_unsure_one_only_offers():
    led = replace(ANSWER, points=(replace(ANSWER.points[0], lead="十四日以内に届け出る"),))
    assert next(one.text for one in reply_of(led).sections if one.quoted) == "十四日以内に届け出る"
    offers = tuple(replace(ANSWER.alternatives[0], opening=words) for words in "甲乙丙")
    unsure = reply_of(replace(led, status=Status.UNSURE, offers=offers))
    assert [one.text for one in unsure.sections if one.quoted] == list("甲乙丙")


def test_quoted_text_notifies_nobody():
    answer = filled_with(LOUD, 2)
    point = replace(answer.points[0], citations=(replace(answer.citations[1], hop=None), *answer.citations[1:]))
    reply = reply_of(replace(answer, points=(point,)), LOUD)
    message = slack_message(reply)
    assert "&lt;!channel&gt;" in message["text"]
    assert "<" not in message["text"]
    assert {text["type"] for text in texts_of(message) if "channel" in text["text"]} == {"plain_text"}
    assert "@" not in markdown(reply)


@settings(derandomize=True, deadline=None)
@given(st.text("*_`[]()<>!#&\\|~-+=.1a条", min_size=1))
def test_markdown_in_a_statute_stays_text(text):
    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(markdown(Reply("題", (Section("", text),))))
    assert [token.type for token in tokens[3:]] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(token.type, token.content) for token in tokens[4].children] == [("text", text)]


@pytest.mark.parametrize("text", ["条" * 20_000, "*\n" * 10_000])
def test_the_longest_answer_fits_and_says_that_it_was_cut(text):
    reply = reply_of(replace(filled_with(text, 60), status=Status.UNSURE), text)
    assert within_limits(slack_message(reply))
    assert len(markdown(reply)) <= LONGEST_MESSAGE
    for shown in (in_slack(reply), markdown(reply)):
        assert all(words in shown for words in ("*例外*", "*ご注意*", CUT_SHORT, NOT_ADVICE))


@pytest.mark.parametrize(
    ("question", "title"), [("", "使い方"), ("\u200b", "使い方"), ("ＨＥＬＰ", "使い方"), ("あ" * 1001, "長すぎます")]
)
def test_what_is_no_question_gets_advice(assistant, question, title):
    assert title in Responder(assistant).reply(question).title


def test_a_long_or_spoilt_history_does_not_stop_an_answer(assistant):
    assert (
        "条文には"
        in Responder(assistant).reply("架空町年金条例第2条第1項", ["掛金は"] * 30 + ["あ" * 2000, "\u200b"]).title
    )


@pytest.mark.parametrize("error", [LibraryError("the library is busy"), KeyError("secret question")])
def test_a_failure_is_an_apology_and_its_log_holds_no_question(caplog, error):
    class Failing:
        def ask(self, question, *, history):
            raise error

    assert "お答えできません" in Responder(Failing()).reply("secret question").title
    assert caplog.text
    assert "secret" not in caplog.text


@pytest.fixture
def mattermost(assistant):
    register(app := Flask(__name__), assistant, {"MATTERMOST_TOKEN": "first, second"})
    return lambda form, **headers: app.test_client().post("/mattermost", data=form, headers=headers)


def test_mattermost_answers_each_of_its_tokens(mattermost):
    form = {"text": "架空町年金条例第2条第1項"}
    for response in (mattermost(form | {"token": "first"}), mattermost(form, Authorization="Token second")):
        assert response.json["response_type"] == "ephemeral"
        assert "> 町年金は、前条の目的に沿って、町長が運営する" in response.json["text"]


@pytest.mark.parametrize("form", [{}, {"token": ""}, {"token": "firs"}, {"token": "合言葉"}])
def test_mattermost_refuses_any_other(mattermost, form):
    assert mattermost(form | {"text": "掛金は"}).status_code == 401
