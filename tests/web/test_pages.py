import re
from dataclasses import replace
from datetime import date
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html
from web.laws import MARKUP, park
from web.pages import FRAGMENT, crawl, parsed, words

from jobun.assistant.answer import SAMPLE_NOTICE, Status
from jobun.assistant.assistant import Assistant
from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.assistant.question.follow_ups import LONGEST_HISTORY
from jobun.assistant.web import chat, reader
from jobun.assistant.web.markup import Anchor, MarkedText
from jobun.assistant.web.templating import japanese_date
from jobun.index.library import Library
from jobun.japanese.span import Span
from jobun.statute.model import Provision
from jobun.statute.sample import sample_laws

LAW = sample_laws()[0].info.law_id


def test_every_link_of_the_sample_leads_to_a_page_that_says_what_it_is(client):
    pages = [page.text_content() for page in crawl(client, "/")]
    assert len(pages) > 300
    assert all(SAMPLE_NOTICE in text and text.count("法律上の助言ではありません") == 1 for text in pages)


def test_the_whole_text_is_shown_word_for_word_over_its_pages(client, monkeypatch):
    monkeypatch.setattr(reader, "_ARTICLES_A_PAGE", 20)
    shown, following = "", [f"/laws/{LAW}/text"]
    while following:
        page = parsed(client.get(following[0]))
        shown += "".join(words(page, "//div[@class='numbered']/div"))
        following = page.xpath("//a[@rel='next']/@href")
    assert "".join(shown.split()) == "".join("".join(one.text for one in sample_laws()[0].provisions).split())


def test_markup_in_a_statute_a_question_or_a_setting_stays_text(make_client, park_library):
    client = make_client(park_library, name=MARKUP, contact=MARKUP, examples=MARKUP)
    asked = [
        {"question": f"第1条第2項{MARKUP}", "history": MARKUP},
        {"question": "第1条第2項"},
        {"question": "第2条"},
        {"question": f"</textarea>{MARKUP}", "as_of": MARKUP, "law": MARKUP},
    ]
    pages = [*crawl(client, "/"), *(html.fromstring(client.post("/ask", data=one).text) for one in asked)]
    pages += [
        html.fromstring(client.get(path, query_string={"q": MARKUP, "to": MARKUP, "law": "park"}).text)
        for path in ("/laws", "/jump", "/search")
    ]
    assert all(MARKUP in page.text_content() and not page.xpath("//*[@onerror]") for page in pages)


SPANS = st.lists(
    st.tuples(st.integers(0, 90), st.integers(0, 40)).map(lambda pair: Span(pair[0], sum(pair))), max_size=4
)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["（", "）", "「", "」", "<b>", "&", "あ" * 15]), max_size=16).map("".join),
    SPANS,
    SPANS,
    SPANS,
)
def test_any_spans_give_nested_tags_around_the_same_text(text, links, marks, focus):
    whole = Span(0, len(text))
    marked = MarkedText(
        Provision("第1項", "", "", 1, text, whole),
        [Anchor(span, "ref", '/"<') for span in links],
        marks=marks,
        focus=focus,
    )
    tree = etree.fromstring(f"<p>{marked.html(whole)}</p>".replace(" data-peek", ""))
    assert "".join(tree.itertext()) == text


@pytest.mark.parametrize(("focus", "gists"), [([], ["を除く"]), ([Span(5, 8)], [])])
def test_a_long_parenthesis_folds_unless_the_answer_is_in_it(focus, gists):
    text = f"届出（{'あ' * 30}（い。に限る。）を除く。）は、町長（代理を含む。）にする。"
    whole = Span(0, len(text))
    marked = MarkedText(Provision("第1項", "", "", 1, text, whole), focus=focus)
    assert re.findall('data-gist="(.*?)"', marked.html(whole)) == gists


def test_an_answer_labels_its_parts_and_draws_its_chain(client):
    page = parsed(client.post("/ask", data={"question": "架空町年金条例第31条第3項"}))
    assert {"効果", "例外"} <= set(words(page, "//div[@class='provision']//span[@class='label ours']"))
    assert words(page, "//div[@class='provision']//p[contains(@class, 'exception')]/span[2]")[0].startswith("ただし、")
    assert any("第31条第1項" in node for node in words(page, "//figure//summary"))
    assert words(page, "//p[@class='sample-note']") == [SAMPLE_NOTICE]


@pytest.mark.parametrize("status", list(Status))
def test_only_an_answer_leads_with_its_words_and_the_others_say_whom_to_ask(make_client, monkeypatch, status):
    ask = Assistant.ask

    def with_status(*args, **named):
        answer = ask(*args, **named)
        return replace(
            answer,
            status=status,
            points=(replace(answer.points[0], lead="十四日" if status is Status.ANSWERED else None),),
        )

    monkeypatch.setattr(Assistant, "ask", with_status)
    page = parsed(make_client(contact="町民課").post("/ask", data={"question": "第7条第1項"}, headers=FRAGMENT))
    is_answer = status is Status.ANSWERED
    assert page.xpath(f"//div[@class='answer {status.value}']")
    assert words(page, "//p[@class='lead']") == ["十四日"] * is_answer
    assert words(page, "//div[@class='advice']/p") == ["町民課"] * (not is_answer)


def test_examples_are_answered_and_fit_the_library(make_client, park_library):
    for client, subject in (
        (make_client(), "年金|掛金|届け出|審議会|委員"),
        (make_client(park_library), "公園|片付け"),
    ):
        examples = parsed(client.get("/")).xpath("//button[@name='example']/@value")
        assert examples and re.search(subject, examples[0])
        assert all(client.post("/api/ask", json={"question": one}).json["status"] == "answered" for one in examples)


def test_the_longest_conversation_fits_the_form_and_drops_its_oldest_question(client):
    history = [f"{number:02}" + "掛" * (LONGEST_QUESTION - 2) for number in range(LONGEST_HISTORY)]
    page = parsed(client.post("/ask", data={"question": "掛金", "history": history}))
    assert page.xpath("//input[@name='history']/@value") == [*history[1:], "掛金"]


@pytest.mark.parametrize(
    ("form", "advice"),
    [({"question": "あ" * 1001}, "1,000文字以内"), ({"question": "掛金", "as_of": "きのう"}, "日付を読み取れません")],
)
def test_a_refused_question_is_kept_and_the_reason_is_japanese(client, form, advice):
    page = parsed(client.post("/ask", data=form), 400)
    assert advice in words(page, "//*[@id='problem']")[0]
    assert words(page, "//textarea") == [form["question"]]


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("7条4項", "第7条第4項"),
        ("第七条", "第7条"),
        ("７", "第7条"),
        ("4条1項2号イ", "第4条第1項第2号イ"),
        ("3章2節", "第3章第2節"),
        ("別表", "別表"),
        ("22条", "第22条"),
    ],
)
def test_the_jump_box_leads_to_the_permanent_address(client, typed, key):
    response = client.get("/jump", query_string={"law": LAW, "to": typed}, follow_redirects=True)
    assert (response.status_code, unquote(response.request.path)) == (200, f"/laws/{LAW}/{key}")


def test_a_day_stays_chosen_through_the_reader_and_a_coming_change_is_shown(make_client, park_library):
    client = make_client(park_library)
    page = parsed(client.get("/laws/park/第1条?as_of=平成31年4月1日"))
    assert "五日前" in page.text_content() and "次の版（2022年（令和4年）4月1日施行）では" in page.text_content()
    assert "五日前" in parsed(client.get(page.xpath("//a[@class='ref']/@href")[0])).text_content()
    answer = parsed(client.post("/ask", data={"question": "第1条第1項"}))
    assert (
        "十日前"
        in parsed(
            client.get(answer.xpath("//div[@class='cautions']//a[starts-with(., '改正後')]/@href")[0])
        ).text_content()
    )


def test_among_many_laws_the_chooser_searches_and_namesakes_stay_apart(make_client, tmp_path, monkeypatch):
    monkeypatch.setattr(chat, "MOST_LISTED_LAWS", 2)
    with Library.open(tmp_path / "many", create=True) as library:
        for law_id, title in (("east", "公園条例"), ("west", "公園条例"), ("river", "河川条例")):
            library.put(park(title=title, law_id=law_id))
    client = make_client(tmp_path / "many")
    assert parsed(client.get("/?law=river")).xpath("//input[@name='law']/@value") == ["河川条例"]
    assert parsed(client.get("/laws?q=公園", headers=FRAGMENT)).xpath("//option/@value") == ["east", "west"]
    assert "一つに決められません" in client.post("/ask", data={"question": "第1条", "law": "公園条例"}).text


@pytest.mark.parametrize(
    ("day", "shown"), [(date(2019, 4, 30), "2019年（平成31年）4月30日"), (date(2019, 5, 1), "2019年（令和元年）5月1日")]
)
def test_an_era_starts_on_its_day(day, shown):
    assert japanese_date(day) == shown
