from playwright.sync_api import expect
from tests.browser.driver import paste, settle

PASTE_INTO = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
MAP = "Map\\Reference,loss,gain,forest,other\nloss,66,0,5,4\ngain,0,55,8,12\nforest,1,0,153,11\nother,2,1,9,313"


def test_stratum_sizes_are_typed_or_pasted_beside_the_matrix(visit):
    page = visit()
    paste(page, MAP)
    page.click("#sampling summary")
    page.fill("#stratum-size-1", "18,000")
    page.press("#stratum-size-1", "Tab")
    settle(page)
    expect(page.locator("#notices")).to_contain_text("still needed for “gain”, “forest”, “other”")
    page.locator("#stratum-size-2").evaluate(PASTE_INTO, "13500\n288000\n580500\n")
    expect(page.locator(".verdict")).to_have_text("94.7% correct, estimated from 640 cases in 4 strata")
    expect(page.locator("#stratum-size-2")).to_have_value("13500")
    expect(page.locator("#areas tbody tr").first).to_contain_text("21,158")


def test_sizes_go_when_the_strata_change_and_strata_when_the_matrix_does(page):
    paste(page, MAP)
    page.click("#sampling summary")
    page.locator("#stratum-size-1").evaluate(PASTE_INTO, "18,250\n250,125\n7,511\n100")
    expect(page.locator("#stratum-size-2")).to_have_value("250125")
    page.select_option("#set-stratum", "actual")
    expect(page.locator("#stratum-size-2")).to_have_value("")
    expect(page.locator("#areas")).to_be_hidden()
    paste(page, "Map\\Reference,water,land,Area\nwater,48,2,18000\nland,3,147,257500")
    expect(page.locator("#areas")).to_be_visible()
