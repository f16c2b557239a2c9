"""The date field, and coming changes."""

from playwright.sync_api import expect
from web.browser.steps import ask, enter


def test_a_day_is_kept_from_page_to_page_and_a_mistyped_one_moves_nothing(visit, port_site):
    page = visit(f"{port_site}/laws/port/第2条")
    enter(page, "#as-of", "きのう")
    expect(page.locator("#day-problem")).to_contain_text("日付を読み取れません")
    expect(page.locator(".paragraph").first).to_contain_text("七日前")
    enter(page, "#as-of", "令和81年4月1日")
    expect(page.locator(".paragraph").first).to_contain_text("十四日前")
    expect(page.locator("#dated")).to_contain_text("2099年（令和81年）4月1日")
    enter(page, "#phrase", "たき火")
    page.locator(".hits a").click()
    expect(page.locator("h1")).to_have_text("第2条の3（火気）")
    enter(page, "#to", "5")
    expect(page.locator("h1")).to_have_text("第5条（罰則）")
    page.locator("a.ref").click()
    expect(page.locator(".peek")).to_contain_text("十四日前")
    page.get_by_role("link", name="今日の時点に戻す").click()
    expect(page.locator("#as-of")).to_have_value("")
    expect(page.locator("h1")).to_have_text("第5条（罰則）")


def test_a_day_typed_in_a_conversation_holds_for_answers_links_and_a_reload(visit, port_site):
    page = visit(f"{port_site}/")
    expect(ask(page, "港湾利用法2条1項")).to_contain_text("七日前")
    page.locator("#as-of").fill("2099/4/1")
    expect(ask(page, "港湾利用法2条1項")).to_contain_text("十四日前")
    expect(page.locator("#dated")).to_contain_text("2099年")
    page.reload()
    expect(page.locator(".turn")).to_have_count(2)
    page.get_by_role("link", name="法令を読む").click()
    expect(page.locator(".laws")).to_contain_text("2099年")


def test_the_contents_lead_to_old_and_new_wording_side_by_side(visit, port_site):
    page = visit(f"{port_site}/laws/port")
    page.get_by_role("button", name="目次をすべて開く").click()
    expect(page.get_by_role("link", name="第2条の3 火気 新設予定")).to_be_visible()
    page.get_by_role("link", name="第2条 届出 改正予定").click()
    old, new = page.locator(".versus del"), page.locator(".versus ins")
    expect(old).to_have_css("text-decoration-line", "line-through")
    expect(new).to_have_css("text-decoration-line", "underline")
    assert old.bounding_box()["x"] < new.bounding_box()["x"]
    assert abs(old.bounding_box()["y"] - new.bounding_box()["y"]) < 60


def test_on_a_phone_the_headings_of_a_long_change_stay_under_the_bar(visit, port_site):
    page = visit(f"{port_site}/laws/port/changes", viewport={"width": 360, "height": 640})
    table = page.locator(".versus").first
    table.evaluate("table => { table.tBodies[0].rows[0].style.height = '3000px'; scrollTo(0, 1500); }")
    bar, heading = page.locator(".reader-bar").bounding_box(), table.locator("th").first.bounding_box()
    assert abs(heading["y"] - bar["y"] - bar["height"]) < 3
