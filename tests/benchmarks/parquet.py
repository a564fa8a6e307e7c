"""A million rows from Parquet to the drawn report, against the same rows as CSV."""

from tests.benchmarks.data import predictions, random, saved
from tests.benchmarks.harness import DROP_HELD, drawn_after, hold_file, medians, row
from tests.browser.driver import choose_file


def after_a_small_file(bench, small, path):
    """The small file brings the reader, whose download is not timed."""
    with bench.explorer() as page:
        choose_file(page, small.read_bytes(), small.name)
        hold_file(page, path)
        page.wait_for_timeout(1000)
        milliseconds = drawn_after(page, DROP_HELD)
        assert page.get_attribute("#report", "data-n") == str(10**6)
        return milliseconds


def run(bench):
    two = predictions(10**6)
    four = two.assign(confidence=random.random(len(two)).round(4)).reset_index(names="id")
    small, large = bench.folder / "small.parquet", bench.folder / "million.parquet"
    for frame in (two, four):
        frame[:100].to_parquet(small)
        frame.to_parquet(large)
        as_csv = saved(bench, "small.csv", frame[:100]), saved(bench, "million.csv", frame)
        times = medians(
            lambda: after_a_small_file(bench, small, large),
            lambda as_csv=as_csv: after_a_small_file(bench, *as_csv),
            runs=3,
        )
        row(f"A million rows of Parquet, {frame.shape[1]} columns, file to report; the same as CSV", *times, "≤ 1.5")
