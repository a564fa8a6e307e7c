from playwright.sync_api import expect
from tests.browser.driver import paste
from tests.helpers import csv_of


def test_a_withheld_interval_gives_its_reason_once_under_the_cards(visit):
    actual = [*"aaaaaabbbb", *"cdefghij"]
    page = visit()
    paste(page, csv_of(actual=actual, predicted=["b", *actual[1:]]))
    expect(page.locator("#headline .aside")).to_contain_text("No interval for balanced accuracy, macro precision and")
    expect(page.locator("#headline [data-interval=macro_f1]")).to_have_count(0)
    expect(page.locator("#headline [data-interval=accuracy]")).to_contain_text("95%")
