"""The search box and its results."""

import csv

from playwright.sync_api import expect
from web.browser.steps import ask, enter


def test_a_search_is_narrowed_and_leads_to_the_marked_words(visit, port_site):
    page = visit(f"{port_site}/laws")
    enter(page, "#phrase", "係留料 OR 毎日のように")
    expect(page.locator(".hits mark")).to_have_text(["毎日のように", "係留料", "係留料"])
    page.get_by_text("法令や種類で絞り込む").click()
    page.get_by_label("種類").select_option(label="法律")
    page.get_by_role("button", name="絞り込む").click()
    expect(page.locator(".found")).to_contain_text("港湾利用法に2件")
    page.locator(".hits a").first.click()
    expect(page.locator(".paragraph mark")).to_have_text("毎日のように")
    expect(page.locator(".paragraph mark")).to_be_visible()


def test_a_search_is_saved_without_javascript(visit, port_site):
    page = visit(f"{port_site}/", java_script_enabled=False)
    enter(page, "#phrase", "係留料")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV で保存").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["provision"] for row in rows] == ["第2条の2第1項", "第4条の5第1項"]


def test_a_question_for_all_provisions_with_a_phrase_shows_them(visit, port_site):
    page = visit(f"{port_site}/")
    turn = ask(page, "「係留料」を含む条文をすべて教えて")
    expect(turn.locator(".hits mark")).to_have_count(2)
    page.goto(port_site.removesuffix("/jobun") + turn.get_by_role("link", name="検索のページ").get_attribute("href"))
    expect(page.locator("#phrase")).to_have_value("係留料")
    expect(page.locator(".hits > li")).to_have_count(2)
