import io

import pandas as pd
from playwright.sync_api import expect
from tests.browser.driver import PASTE, choose_file, counts, paste, press, settle


def test_a_workbook_loads_its_reader_and_offers_its_sheets(page):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"note": ["nothing here"]}).to_excel(writer, sheet_name="Notes", index=False)
        pd.DataFrame({"gold": [0, 1, 1], "pred": [0, 1, 0]}).to_excel(writer, sheet_name="Run 1")
        pd.DataFrame({"gold": [0, 1, 1], "pred": [0, 1, 1]}).to_excel(writer, sheet_name="Run 2")
    choose_file(page, book.getvalue(), "runs.xlsx")
    assert counts(page) == [[1, 0], [1, 1]]
    page.click(".reading summary")
    page.select_option("#set-sheet", "Run 2")
    settle(page)
    assert counts(page) == [[1, 0], [0, 2]]


def test_files_in_other_encodings(page):
    for encoding in ("utf-16", "cp1252", "utf-8-sig"):
        choose_file(page, "actual;predicted\r\ncafé;café\r\nthé;café\r\n".encode(encoding))
        expect(page.locator("#classes tbody th")).to_have_text(["café", "thé"])


def test_a_remedy_is_visible_and_can_be_undone(page):
    paste(page, "actual,predicted\nbilling,Billing\nbilling,billing\naccount,account")
    press(page, "Merge them")
    assert counts(page) == [[1, 0], [0, 2]]
    expect(page.locator(".choices")).to_contain_text("“Billing” → “billing”")
    press(page, "Undo")
    assert len(counts(page)) == 3


def test_pickers_mend_a_refusal(page):
    paste(page, "id,prediction,other\n1,a,x\n2,b,y\n3,b,x")
    expect(page.locator(".refusal")).to_have_attribute("data-code", "missing-column")
    page.select_option("#set-actual", "other")
    settle(page)
    press(page, "Map")
    assert counts(page) == [[1, 1], [0, 1]]


def test_two_lists(page):
    page.click("#tab-lists")
    page.fill("#list-actual", "not spam\nspam\nspam\n")
    page.fill("#list-predicted", "['not spam', 'not spam', 'spam']")
    settle(page)
    assert counts(page) == [[1, 0], [1, 1]]


def test_a_large_paste_is_previewed_and_can_be_cancelled(page):
    page.evaluate(f"""() => ({PASTE})('{{"gold": "a", "pred": "b"}}\\n'.repeat(2e6))""")
    assert len(page.input_value("#input")) < 5000
    page.click("#cancel")
    expect(page.locator("#status")).to_contain_text("Cancelled")
    expect(page.locator("#matrix")).to_be_hidden()
    page.evaluate(f"() => ({PASTE})('gold,pred\\n' + 'a,b\\nb,b\\n'.repeat(5e5))")
    settle(page)
    assert counts(page) == [[0, 500_000], [0, 500_000]]


def test_the_page_goes_on_after_input_past_a_limit(page):
    page.evaluate("""() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(257).fill(new Blob([new Uint8Array(2 ** 20)])), "big.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(page.locator(".refusal")).to_contain_text("256 MB")
    paste(page, "[" * 20_000 + "]" * 20_000)
    expect(page.locator(".refusal")).to_contain_text("64 deep")
    paste(page, "TP=1 FP=2 FN=3 TN=4")
    assert counts(page) == [[4, 2], [3, 1]]


def test_a_large_file_with_long_labels_fits_the_browsers_address_space(page, tmp_path):
    rows = "".join(f"{'x' * 2000},{'a' * 90}{at % 2},{'a' * 90}{at % 4 // 3}\n" for at in range(4))
    (tmp_path / "wide.csv").write_text("text,actual,predicted\n" + rows * 3000)
    page.set_input_files("#file", tmp_path / "wide.csv")
    settle(page)
    assert counts(page) == [[6000, 0], [3000, 3000]]


def test_any_column_can_be_given_a_role(page):
    paste(page, "actual,predicted,v2,m\na,a,a,0.9\nb,a,b,0.4\nb,b,b,0.2")
    page.click(".reading summary")
    page.get_by_label("Role of m").select_option("probability")
    settle(page)
    page.get_by_label("Model of m").select_option("v2")
    settle(page)
    page.select_option("#set-model", "v2")
    settle(page)
    assert counts(page) == [[1, 0], [0, 2]]
    expect(page.locator(".choices")).to_contain_text("“m” is the probability of “a” from “v2”")
    expect(page.locator(".reading-line")).to_contain_text("score = m")
