import gzip
import io

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from tests.browser.driver import choose_file, counts, press, settle
from tests.browser.test_offline import CACHED, CONTROLLED, wait_until, workbook
from tests.browsers import serving

FRAME = pd.DataFrame(
    {
        "label": pd.array([0, 1, 1, None, 1], "Int64"),
        "site": pd.Categorical(["x", None, "y", "x", "y"]),
        "probs": [[0.9, 0.1], [0.2, 0.8], [0.6, 0.4], [0.5, 0.5], None],
    }
)
COUNTS = [[1, 0], [1, 1]]


def saved(write, **options):
    file = io.BytesIO()
    write(file, **options)
    return file.getvalue()


def test_the_parquet_reader_is_fetched_only_for_parquet_and_then_kept(new_page, site_folder):
    page, fetched = new_page(service_workers="allow"), []
    page.context.on("request", lambda request: fetched.append(request.url))
    with serving(site_folder) as address:
        page.goto(address)
        choose_file(page, saved(np.savez_compressed, y_true=[0, 1, 1], y_pred=[0, 1, 0]), "run.npz")
        assert counts(page) == COUNTS
        wait_until(page, CONTROLLED)
        choose_file(page, gzip.compress(b"gold,pred\na,a\nb,b\n"), "run.csv.gz")
        assert counts(page) == [[1, 0], [0, 1]]
        choose_file(page, workbook(), "run.xlsx")
        assert counts(page) == COUNTS
        assert not any("arro3" in url for url in fetched + page.evaluate(CACHED))
        choose_file(page, saved(FRAME[:2].to_parquet), "run.parquet")
        assert counts(page) == [[1, 0], [0, 1]]
        wait_until(page, f"async () => (await ({CACHED})()).filter(url => url.includes('arro3')).length === 2")
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    settle(page)
    choose_file(page, saved(FRAME.to_parquet), "run.parquet")
    assert counts(page) == COUNTS


def test_a_damaged_file_is_refused_and_the_next_is_read(page):
    data = saved(FRAME.to_parquet, compression=None)
    choose_file(page, data[:20] + b"\xff" * 60 + data[80:], "run.parquet")
    expect(page.get_by_text("not a Parquet file that can be opened").first).to_be_visible()
    for compression in ("lz4", "zstd"):
        choose_file(page, saved(FRAME.to_feather, compression=compression), f"{compression}.feather")
        assert counts(page) == COUNTS


def test_a_button_corrects_a_guessed_code_page(page):
    choose_file(page, "actual;predicted\nčerná;černá\nbílá;černá\n".encode("cp1250"))
    press(page, "“černá” (Central European)")
    expect(page.locator("#classes tbody th")).to_have_text(["bílá", "černá"])
