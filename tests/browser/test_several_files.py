"""Several files, class names, and what a newcomer pastes."""

from pathlib import Path

from playwright.sync_api import expect
from tests.browser.driver import choose_file, counts, paste, press, settle

TRUTH, ANSWERS = b"id,label\n7,0\n8,1\n9,1\n10,0\n11,1\n", b"id,pred\n10,1\n9,1\n7,0\n8,1\n"
NAMES = b'{"id2label": {"0": "cat", "1": "dog"}}'


def give(page, selector, **contents):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in contents.items()]
    page.set_input_files(selector, chosen)
    settle(page)


def paste_into(page, selector, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.click(selector)
    page.keyboard.press("Control+v")
    settle(page)


def test_files_are_joined_at_once_or_one_by_one_and_their_names_carry_over(page):
    give(page, "#file", answers=ANSWERS, config=NAMES, truth=TRUTH)
    assert counts(page) == [[1, 1], [0, 2]]
    with page.expect_download() as download:
        page.get_by_text("Download the list").click()
    assert '"11","has no prediction"' in Path(download.value.path()).read_text("utf-8")
    choose_file(page, ANSWERS)
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Add the other file").click()
    chooser.value.set_files({"name": "truth.csv", "mimeType": "text/csv", "buffer": TRUTH})
    expect(page.locator("#classes tbody th")).to_have_text(["cat", "dog"])
    assert counts(page) == [[1, 1], [0, 2]]


def test_a_map_dropped_on_data_names_its_classes(page):
    paste(page, "gold,pred\n0,0\n1,0")
    choose_file(page, NAMES, "config.json")
    expect(page.locator("#classes tbody th")).to_have_text(["cat", "dog"])
    expect(page.locator("#input")).to_have_value("gold,pred\n0,0\n1,0")
    press(page, "Undo")
    expect(page.locator("#classes tbody th")).to_have_text(["0", "1"])


def test_a_ragged_file_shows_its_line_on_a_phone_and_can_be_mended(visit):
    page = visit(viewport={"width": 390, "height": 664})
    choose_file(page, b"actual,predicted\na,a\nb,b,c\na,b\nb,b\n")
    expect(page.locator(".at-fault")).to_have_text("3b,b,c")
    expect(page.locator(".refusal")).to_be_in_viewport(ratio=0.95)
    page.focus("#input")
    page.keyboard.type("b,a")
    settle(page)
    assert counts(page) == [[1, 1], [1, 1]]


def test_one_line_replaces_the_example_and_names_fill_the_grid(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    paste_into(page, "#input", "TP=35 FP=7 FN=14 TN=19")
    assert counts(page) == [[19, 7], [14, 35]]
    page.click("#tab-grid")
    paste_into(page, "#grid .name >> nth=0", "account\nbilling\ntechnical\nshipping\n")
    paste_into(page, '#grid [data-row="2"][data-column="2"]', "5\t1\n2\t8")
    assert counts(page) == [[4, 1, 0, 0], [0, 6, 2, 0], [1, 1, 5, 1], [0, 0, 2, 8]]
    assert page.input_value("#input") == "TP=35 FP=7 FN=14 TN=19"
    overflows = "boxes => boxes.map(box => box.scrollWidth - box.clientWidth)"
    assert set(page.locator("#way-grid .scroll, #grid .name").evaluate_all(overflows)) == {0}


def test_the_column_that_joins_files_can_be_chosen(page):
    give(page, "#file", truth=b"id,label\n7,a\n8,b\n9,b\n", answers=b"id,pred\n9,b\n8,b\n7,a\n")
    assert counts(page) == [[1, 0], [0, 2]]
    page.click("#reading-details summary")
    page.get_by_label("Joined by").select_option("none")
    settle(page)
    assert counts(page) == [[0, 1], [1, 1]]
