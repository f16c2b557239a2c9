"""Selecting, copying and finding the law's words, folded or not."""

from urllib.parse import quote

import pytest
from invented import ACT_ID
from playwright.sync_api import expect
from web.browser.steps import ask
from web.laws import law_with_table, port_laws

FIRST, SECOND = (one.text for one in port_laws()[0].provisions if one.article == "第2条")
SELECT = """([first, last]) => {
  const end = [...document.querySelectorAll(last)].at(-1);
  getSelection().setBaseAndExtent(document.querySelector(first), 0, end, end.childNodes.length);
  return getSelection().toString();
}"""
FIND = "words => { getSelection().removeAllRanges(); return find(words); }"


def pasted(page):
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'paste'}))")
    page.locator("#paste").press("Control+v")
    return page.evaluate("() => { const box = document.getElementById('paste'); box.remove(); return box.value; }")


def copied(page, first, last=None):
    page.evaluate("document.activeElement.blur()")
    page.evaluate(SELECT, [first, last or first])
    page.keyboard.press("Control+c")
    return pasted(page)


def test_a_selection_is_the_laws_words_folded_or_not(visit, port_site):
    page = visit(f"{port_site}/laws/port/第2条")
    lead, whole = ".paragraph .line:first-child", f"{FIRST}\n２　{SECOND}"
    expect(page.locator(".aside")).to_be_hidden()
    assert page.evaluate(SELECT, [lead, ".paragraph:first-of-type .line:first-child"]).strip() == FIRST.split("\n")[0]
    assert copied(page, ".paragraph") == whole
    page.get_by_role("button", name="かっこ書きをすべて開く").click()
    expect(page.locator(".aside")).to_be_visible()
    page.locator(".paragraph a.ref").first.click()
    expect(page.locator(".peek")).to_be_visible()
    assert copied(page, ".paragraph") == whole
    assert copied(page, ".peek .line") == FIRST
    page.goto(f"{port_site}/laws/port/第1章")
    expect(page.locator(".aside")).to_be_visible()
    assert copied(page, ".running:nth-of-type(2) .numbered") == whole
    page.goto(f"{port_site}/laws/{ACT_ID}/別表")
    assert copied(page, ".paragraph") == law_with_table().provisions[-1].text


def test_a_selection_in_an_answer_has_none_of_our_labels(visit, port_site):
    page = visit(f"{port_site}/")
    expect(ask(page, "港湾利用法2条1項").locator(".part > .label").first).to_be_visible()
    assert copied(page, ".provision .statute") == FIRST


def test_the_browsers_find_reaches_folded_words(visit, port_site):
    address = f"{port_site}/laws/port/第2条?as_of=2099-04-01"  # where no comparison repeats the words
    page = visit(address)
    aside = page.locator(".aside")
    for words in ("毎日のように", "泊める者（漁をする"):
        expect(aside).to_be_hidden()
        assert page.evaluate(FIND, words)
        expect(aside).to_be_visible()
        page.locator(".fold").press("Enter")
    assert not page.evaluate(FIND, "…を除く")
    # No test can type in the find bar. A fragment fires beforematch as the bar does, and its key unfolds all.
    expect(aside).to_be_hidden()
    page.evaluate("location.hash = document.querySelector('.aside').id")
    expect(aside).to_be_visible()
    page.locator(".fold").press("Enter")
    expect(aside).to_be_hidden()
    page.dispatch_event("body", "keydown", {"key": "f", "ctrlKey": True})
    expect(aside).to_be_visible()


@pytest.mark.parametrize("has_clipboard_api", [True, False], ids=["https", "plain http"])
def test_an_article_a_paragraph_and_an_item_are_copied_with_their_citation(visit, port_site, has_clipboard_api):
    page = visit(f"{port_site}/laws/port/第2条?as_of=2025-04-01")
    if not has_clipboard_api:
        assert page.evaluate("delete Navigator.prototype.clipboard && navigator.clipboard === undefined")
    for button, words, key, name in (
        ("この条", f"{FIRST}\n２　{SECOND}", "第2条", "第2条（届出）"),
        ("第2項", SECOND, "第2条第2項", "第2条第2項"),
        ("第3号", "三　積荷のうち第三類に当たる物の重さ", "第2条第1項第3号", "第2条第1項第3号"),
    ):
        pressed = page.get_by_role("button", name=f"{button}を出典つきでコピー", exact=True)
        pressed.click()
        expect(pressed).to_have_attribute("data-said", "コピーしました")
        source = f"出典：港湾利用法 {name}　2020年（令和2年）4月1日施行の条文"
        assert pasted(page) == f"{words}\n{source}\n{port_site}/laws/port/{quote(key)}?as_of=2025-04-01"
