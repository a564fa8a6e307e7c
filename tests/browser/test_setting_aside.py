"""Classes left out of the averages, and indeterminate results."""

from playwright.sync_api import expect
from tests.browser.driver import paste, press, settle, unfold


def test_indeterminate_results_leave_the_matrix_and_come_back(visit):
    page = visit()
    paste(page, "\tDisease present\tDisease absent\nTest positive\t85\t12\nInvalid\t9\t14\nTest negative\t6\t174\n")
    expect(page.locator("#indeterminate")).to_contain_text("94/100")
    press(page, "Leave them out of the matrix")
    expect(page.locator("#verdict")).to_contain_text("259 of 277")
    press(page, "Put them back")
    expect(page.locator("#verdict")).to_contain_text("259 of 300")


def test_the_class_list_excludes_a_class(visit):
    page = visit("?example=digits")
    unfold(page, "arrange")
    page.get_by_label("Exclude 8 from the averages").click()
    settle(page)
    expect(page.locator("#excluded")).to_contain_text("leave out “8”")
    expect(page.locator("#classes tfoot")).to_contain_text("Micro average")
