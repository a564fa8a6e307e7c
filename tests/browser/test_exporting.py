import re
import struct
from pathlib import Path

from playwright.sync_api import expect
from tests.helpers import report_of

from confusion_explorer.site.examples import examples_in
from confusion_explorer.views.exports.formats import export

UNROUNDED = re.compile(r' data-value="[^"]*"')


def download(page, button):
    expect(page.locator("#export-result")).to_have_attribute("aria-busy", "false")
    with page.expect_download() as started:
        page.click(button)
    return Path(started.value.path()).read_bytes()


def test_every_export_downloads_and_matches_the_commands(visit):
    page = visit("?example=breast-cancer&normalize=true&interval=none")
    report = report_of(examples_in()["breast-cancer"].text, normalize="true", interval="none")
    page.click(".masthead [data-export]")
    for format in ("svg", "html", "csv", "text", "markdown", "latex", "python", "json"):
        page.select_option("#export-format", format)
        page.select_option("#export-part", index=0)
        written = download(page, "#export-save").decode("utf-8-sig")
        # The last digits of unrounded numbers differ between processors.
        length = 150 if format == "json" else None
        assert UNROUNDED.sub("", written[:length]) == UNROUNDED.sub("", export(report, format)[:length]), format
    page.select_option("#export-format", "svg")
    page.select_option("#export-part", "roc")
    png = download(page, "#export-png")
    assert (png[1:4], struct.unpack(">I", png[16:20])[0]) == (b"PNG", 1440)


def test_print_keeps_the_results_and_drops_the_controls(page):
    page.emulate_media(media="print")
    expect(page.locator("#matrix .matrix")).to_be_visible()
    expect(page.locator("#input")).to_be_hidden()
