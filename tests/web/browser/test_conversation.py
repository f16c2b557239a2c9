"""Asking, on the sample library."""

import pytest
from playwright.sync_api import expect
from web.browser.steps import LAW, PHONE, ask

from jobun.assistant.answer import SAMPLE_NOTICE


def test_a_follow_up_can_be_asked_as_it_was_typed(visit):
    page = visit()
    ask(page, "遺児年金は誰がもらえますか")
    ask(page, "いくらですか").get_by_role("button", name="入力したとおりに調べる").click()
    expect(page.locator(".turn")).to_have_count(3)
    expect(page.locator(".turn").last.locator(".asked")).to_contain_text("いくらですか")
    expect(page.locator(".reading")).to_have_count(1)


def test_an_example_is_answered_and_followed_up(visit):
    page = visit()
    page.locator(".examples button").first.click()
    expect(page.locator(".answered .verdict")).to_be_focused()
    expect(page.locator(".answer")).to_contain_text(SAMPLE_NOTICE)
    expect(page.locator(".provision mark").first).to_be_visible()
    ask(page, "遺児年金は誰がもらえますか")
    turn = ask(page, "それはいくらですか")
    expect(turn.locator(".reading")).to_contain_text("遺児年金")
    expect(page.locator("#question")).to_have_value("")
    turn.get_by_role("button", name="役に立った", exact=True).click()
    expect(turn.locator(".rating")).to_have_text("ご意見ありがとうございました。")


def test_enter_while_composing_does_not_send(visit, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("only Chromium's protocol has an IME")
    page = visit()
    page.locator("#question").focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "かけきん", "selectionStart": 4, "selectionEnd": 4})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": "掛金"})
    # Safari's order: the composition has ended before the key arrives.
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    page.keyboard.press("Shift+Enter")
    page.keyboard.insert_text("はいくら")
    page.keyboard.press("Enter")
    expect(page.locator(".asked")).to_have_text(["質問：掛金 はいくら"])


def test_a_reference_and_a_term_open_in_place_by_keyboard(visit):
    page = visit()
    turn = ask(page, "架空町年金条例第7条第4項")
    reference = turn.locator(".provision a.ref").first
    reference.press("Space")
    expect(page.locator(".peek")).to_be_focused()
    expect(page.locator(".peek .peek-source")).to_contain_text("第7条第3項")
    expect(page.locator(".peek mark").last).to_be_visible()
    page.locator(".peek a.term", has_text="受託団体").first.press("Enter")
    expect(page.locator(".peek .peek")).to_contain_text("事務を任された団体")
    expect(page.locator(".peek .peek")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".peek")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".peek")).to_have_count(0)
    expect(reference).to_be_focused()


def test_asking_and_following_a_reference_work_without_javascript(visit):
    page = visit(java_script_enabled=False)
    for question in ("遺児年金は誰がもらえますか", "それはいくらですか"):
        page.locator("#question").fill(question)
        page.get_by_role("button", name="調べる", exact=True).click()
        expect(page.locator("h2.asked")).to_contain_text(question)
    expect(page.locator(".earlier")).to_have_text("遺児年金は誰がもらえますか")
    expect(page.locator(".reading")).to_contain_text("遺児年金")
    page.get_by_role("link", name="法令を読む").click()
    page.go_back()
    expect(page.locator(".reading")).to_contain_text("遺児年金")
    page.goto(f"/laws/{LAW}/第33条")
    page.get_by_role("link", name="前項").click()
    expect(page.locator(".peek")).to_contain_text("日時、場所及び議題を公告")


def test_the_chosen_law_is_the_one_searched(visit):
    page = visit()
    page.get_by_text("法令を指定する").click()
    before = page.locator(".examples button").all_inner_texts()
    page.get_by_label("架空町年金条例施行規則").check()
    expect(page.locator(".examples button")).not_to_have_text(before)
    expect(ask(page, "第2条").locator(".provision h4").first).to_contain_text("架空町年金条例施行規則 第2条")


def test_a_failure_is_told_in_japanese_and_the_question_is_kept(visit):
    page = visit()
    page.locator("#question").fill("あ" * 1001)
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("質問が長すぎます")
    page.context.set_offline(True)
    page.locator("#question").fill("掛金")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("通信できませんでした")
    expect(page.locator("#question")).to_have_value("掛金")


def test_the_conversation_survives_a_reload_back_and_the_reader(visit, browser):
    page = visit()
    ask(page, "遺児年金は誰がもらえますか")
    page.reload()
    expect(page.locator(".turn")).to_have_count(1)
    page.get_by_role("link", name="法令を読む").click()
    expect(page.locator(".laws")).to_be_visible()
    if browser.browser_type.name == "chromium":  # Firefox tells its driver nothing of a page that comes from its cache
        page.go_back()
        expect(page.locator(".turn")).to_have_count(1)
        page.goto("/laws")
    page.get_by_role("link", name="質問する").click()
    expect(page.locator(".turn")).to_have_count(1)
    expect(ask(page, "それはいくらですか").locator(".reading")).to_contain_text("遺児年金")
    page.get_by_role("link", name="はじめから質問し直す").click()
    expect(page.locator(".examples")).to_be_visible()
    expect(page.locator(".turn")).to_have_count(0)


def test_one_tap_makes_an_offer_the_answer(visit):
    page = visit()
    turn = ask(page, "町長への手続")
    expect(turn.locator(".offers button")).to_have_count(3)
    expect(turn.locator(".lead, .provision")).to_have_count(0)
    offer = turn.locator(".offers button").last
    name = offer.locator("span").first.inner_text()
    offer.click()
    expect(page.locator(".chosen .provision h4").first).to_contain_text(name)
    expect(page.locator("[name=history]")).to_have_count(1)


def test_on_a_phone_the_examples_and_the_box_are_within_reach(visit):
    page = visit(viewport=PHONE)
    for example in page.locator(".examples button").all()[:2]:
        expect(example).to_be_in_viewport(ratio=1)
    for question in ("遺児年金はいくらですか", "掛金はいくらですか"):
        ask(page, question)
    page.evaluate("scrollTo(0, 200)")
    expect(page.locator("#question")).to_be_in_viewport(ratio=0.99)
    lines = page.locator(".number:visible").evaluate_all("all => all.map(one => one.getClientRects().length)")
    assert lines
    assert max(lines) == 1
