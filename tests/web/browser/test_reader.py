"""Jumping, and peeks from tables."""

from urllib.parse import unquote

from invented import ACT_ID
from playwright.sync_api import expect
from web.browser.steps import LAW, PHONE, enter

from jobun.assistant.answer import SAMPLE_NOTICE


def test_the_reader_jumps_folds_copies_and_prints(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="法令を読む").click()
    page.get_by_role("link", name="架空町年金条例", exact=True).click()
    page.get_by_label("条文の番号で移動").fill("４条１項")
    page.keyboard.press("Enter")
    paragraph = page.locator(".named")
    aside = paragraph.locator(".aside").first
    expect(paragraph.locator(".fold").first).to_have_accessible_name("かっこ書きを開く：（…を除く）")
    assert unquote(page.url).endswith(f"/laws/{LAW}/第4条第1項")
    expect(aside).to_be_hidden()
    page.emulate_media(media="print")
    expect(aside).to_be_visible()
    page.emulate_media(media="screen")
    paragraph.get_by_role("button", name="第1項を出典つきでコピー").click()
    expect(page.get_by_role("status")).to_have_text("コピーしました")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert all(
        part in copied for part in ("に該当する者を除く。", "架空町年金条例 第4条第1項", SAMPLE_NOTICE, page.url)
    )
    paragraph.locator(".fold").first.click()
    expect(aside).to_be_visible()
    paragraph.get_by_text("この規定を引用している条文").click()
    paragraph.get_by_role("link", name="第5条第1項", exact=True).click()
    expect(page.locator("h1")).to_have_text("第5条（加入の日）")


def test_a_jump_shows_the_item_with_its_law_and_article_and_a_mistake_moves_nothing(visit, port_site):
    page = visit(f"{port_site}/laws/port-order/第1条", viewport=PHONE)
    enter(page, "#to", "法2条1項25号")
    item, bar = page.locator("#arrival"), page.locator(".where")
    expect(item).to_contain_text("第二十五類")
    expect(item).to_be_in_viewport(ratio=1)
    expect(bar).to_be_in_viewport(ratio=1)
    expect(bar).to_have_text("港湾利用法第2条（届出）")
    page.wait_for_load_state()
    assert 0 < item.bounding_box()["y"] - bar.bounding_box()["y"] - bar.bounding_box()["height"] < 100
    address, top = page.url, item.bounding_box()["y"]
    enter(page, "#to", "2条1項99号")
    expect(page.locator("#problem")).to_contain_text("見つかりませんでした")
    expect(page.locator("#to")).to_have_value("2条1項99号")
    assert page.url == address
    assert item.bounding_box()["y"] == top


def test_a_jump_reaches_its_item_without_javascript(visit, port_site):
    page = visit(f"{port_site}/laws/port", java_script_enabled=False)
    enter(page, "#to", "2条1項35号")
    expect(page.locator("#arrival")).to_be_in_viewport()
    expect(page.locator(".where")).to_be_in_viewport()


def test_a_peek_from_a_table_opens_at_its_row_and_leaves_the_columns_whole(visit, port_site):
    page = visit(f"{port_site}/laws/{ACT_ID}/別表", viewport=PHONE)
    link, last = page.locator("td a.ref").nth(9), page.locator("td", has_text="第四十類")
    link.click()
    peek = page.locator(".peek")
    expect(peek).to_be_in_viewport(ratio=0.9)
    assert 0 < peek.bounding_box()["y"] - link.bounding_box()["y"] < 90
    assert last.bounding_box()["x"] == page.locator("td", has_text="第一条の届出").first.bounding_box()["x"]
    page.keyboard.press("Escape")
    expect(link).to_be_focused()
    expect(page.locator("tr")).to_have_count(40)
    expect(page.locator("td").first).to_have_attribute("rowspan", "40")
