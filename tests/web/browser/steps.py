"""What a visitor does in several tests."""

from playwright.sync_api import expect

from jobun.statute.sample import sample_laws

LAW = sample_laws()[0].info.law_id
PHONE = {"width": 375, "height": 667}
NARROW = {"width": 320, "height": 640}


def ask(page, question):
    before = page.locator(".turn").count()
    page.locator("#question").fill(question)
    page.keyboard.press("Enter")
    expect(page.locator(".turn")).to_have_count(before + 1)
    return page.locator(".turn").last


def enter(page, field, words):
    page.locator(field).fill(words)
    page.keyboard.press("Enter")
