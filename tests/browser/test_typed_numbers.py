from playwright.sync_api import expect
from tests.browser.driver import metric, settle, unfold


def enter(page, selector, text):
    page.fill(selector, text)
    page.press(selector, "Tab")
    settle(page)


def test_a_refusal_stays_beside_its_field_until_it_is_corrected(visit):
    page = visit("?example=tickets")
    unfold(page, "what-if")
    cell = page.locator("#cost-0-1")
    enter(page, "#cost-0-1", "-5")
    enter(page, "#cost-1-2", "10,000")
    expect(cell).to_have_value("-5")
    expect(cell).to_have_attribute("aria-invalid", "true")
    assert "zero or more" in page.inner_text("#" + cell.get_attribute("aria-describedby"))
    expect(page.locator("#cost-1-2")).to_have_value("10000")
    enter(page, "#cost-0-1", "5")
    expect(page.locator(".mistyped, [aria-invalid]")).to_have_count(0)


def test_a_threshold_takes_a_comma_or_a_percentage(visit):
    page = visit("?example=breast-cancer&threshold=0.35")
    recall = metric(page, "recall")
    for text in ("0,35", "35%", "0.3.5"):
        enter(page, "#set-threshold", text)
        assert metric(page, "recall") == recall
    expect(page.locator("#threshold .mistyped")).to_contain_text("must be a number")
