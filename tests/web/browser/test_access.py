"""Every kind of view, under axe-core and at a phone's width."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect
from web.browser.steps import LAW, NARROW, ask


def views(page, port_site):
    """Brings up each kind of view in turn, with all that opens in it open."""
    yield "home"
    for question in (
        "架空町年金条例第31条第3項",
        "遺児年金はいくらですか",
        "町長への手続",
        "宇宙船の操縦免許",
        "「掛金」を含む条文をすべて",
    ):
        ask(page, question)
    page.locator(".provision a.ref").first.click()
    expect(page.locator(".peek")).to_be_visible()
    yield "conversation"
    for path in (
        "/laws",
        f"/jump?law={LAW}&to=x",
        f"/laws/{LAW}/第4条第1項第2号",
        f"/laws/{LAW}/第34条",
        f"/laws/{LAW}/第3章第4節",
        "/nothing",
        "/search?q=年金&part=main",
        f"{port_site}/laws/port?as_of=R7.4.1",
        f"{port_site}/laws/port/第2条",
    ):
        page.goto(path)
        yield path


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light", "viewport": NARROW}, {"color_scheme": "dark"}],
    ids=["light phone", "dark desktop"],
)
def test_axe_finds_no_violation(visit, port_site, options):
    page = visit(**options)
    axe = files("axe_playwright_python").joinpath("axe.min.js").read_text("utf-8")
    for view in views(page, port_site):
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        # Anywhere else the box at the foot, or the reader's bar, lies over some control.
        page.evaluate("scrollTo(0, document.querySelector('.reader-bar') ? 0 : document.body.scrollHeight)")
        page.evaluate(axe)
        violations = page.evaluate("axe.run({preload: false, rules: {'target-size': {enabled: true}}})")["violations"]
        assert not [(view, one["id"], [node["html"][:200] for node in one["nodes"][:3]]) for one in violations]


def test_nothing_scrolls_sideways_at_320_pixels_with_doubled_text(visit, port_site):
    page = visit(viewport=NARROW)
    for view in views(page, port_site):
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"], view
