"""Choices made in the page, out of order."""

from playwright.sync_api import expect
from tests.browser.driver import choose_file, counts, paste, press, settle, unfold


def names(page):
    return page.locator("#classes tbody th").all_inner_texts()


def test_one_field_after_another_renames_its_own_class(visit):
    page = visit("?example=digits")
    unfold(page, "arrange")
    page.get_by_label("Name of 0").fill("zero")
    page.get_by_label("Name of 1").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("on")
    settle(page)
    page.keyboard.type("e\n")
    settle(page)
    assert names(page)[:3] == ["zero", "one", "2"]


def test_a_swap_outlasts_a_pasted_count_and_a_visit_to_another_tab(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    paste(page, "[[5 1]\n [2 3]]")
    press(page, "Rows are predicted")
    page.evaluate("navigator.clipboard.writeText('60')")
    page.focus("#input")
    page.evaluate("input.setSelectionRange(2, 3)")
    page.keyboard.press("Control+v")
    for tab in ("four", "text"):
        page.click(f"#tab-{tab}")
    settle(page)
    assert counts(page) == [[60, 2], [1, 3]]
    paste(page, "actual,predicted\na,a\na,b\nb,b")
    expect(page.locator("#notices")).to_contain_text("Not carried over to this data: rows are “predicted”.")


def test_a_slow_example_waits_in_its_own_tab(page):
    held = []
    page.context.route("**/customers-*.js", lambda route: held.append(route))
    page.select_option("#examples", "customers")
    page.click("#tab-four")
    page.fill("#tp", "400")
    settle(page)
    held[0].continue_()
    expect(page.locator("#input-note")).not_to_contain_text("tickets")
    settle(page)
    assert (counts(page), "example" in page.url) == ([[19, 7], [14, 400]], False)
    page.click("#tab-text")
    settle(page)
    assert counts(page) == [[19, 7], [14, 35]]


def test_undo_brings_back_a_text_a_file_and_typed_counts(page):
    paste(page, "actual,predicted\na,a\nb,a")
    choose_file(page, b"gold,pred\nx,x\ny,y\n", "run.csv")
    press(page, "Clear")
    page.click("#tab-four")
    page.fill("#tp", "1")
    settle(page)
    press(page, "Undo")
    expect(page.locator("#tp")).to_have_value("35")
    press(page, "Undo")
    expect(page.locator("#input-note")).to_contain_text("run.csv")
    assert (names(page), page.is_visible("#input")) == (["x", "y"], True)
    press(page, "Undo")
    assert (names(page), page.input_value("#input")) == (["a", "b"], "actual,predicted\na,a\nb,a")


def test_choices_and_a_pin_outlast_the_worker(page):
    unfold(page, "arrange")
    press(page, "Pin to compare")
    page.get_by_label("Name of billing").fill("money")
    page.keyboard.press("Enter")
    paste(page, "actual,predicted\naccount,account\nbilling,billing")
    page.workers[0].evaluate("() => { onmessage = () => reportError(new Error()) }")
    page.click("#view-true")
    page.click("#retry")
    settle(page)
    assert names(page) == ["account", "money"]
    expect(page.locator("#comparison-verdict")).to_contain_text("75.0%")
