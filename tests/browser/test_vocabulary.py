from playwright.sync_api import expect
from tests.browser.driver import counts, paste, press, settle, unfold


def test_a_diagnostic_study_is_offered_its_own_terms_and_layout(visit):
    page = visit()
    expect(page.locator("#switch-vocabulary")).to_have_count(0)
    paste(page, "disease,test,count\nyes,yes,53\nyes,no,14\nno,yes,13\nno,no,120\n")
    press(page, "Use clinical terms")
    assert counts(page) == [[53, 13], [14, 120]]
    expect(page.locator("#matrix tfoot td.total")).to_have_text(["67", "133", "200"])
    assert "vocabulary=clinical" in page.url

    page.locator("#matrix .cell").first.press("ArrowRight")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator("#rows .listing td")).to_have_text(["no", "yes", "13"])

    unfold(page, "sentences")
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    page.click("#copy-results-sentence")
    assert "sensitivity was 79.1% (53/67; 95% CI 67.9 to 87.1)" in page.evaluate("window.copied")
