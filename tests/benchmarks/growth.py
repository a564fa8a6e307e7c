"""Every other job on 20,000 rows and on 200,000, with the longest task that the page's own thread ran."""

import numpy as np
from tests.benchmarks.data import WORDS, predictions, random, saved
from tests.benchmarks.harness import DROP_HELD, drawn_after, hold_file, timed
from tests.browser.driver import PASTE, settle, unfold

from confusion_explorer import explore
from confusion_explorer.views.exports.formats import FORMATS

SIZES = 20_000, 200_000
WATCH = """window.longest = 0;
new PerformanceObserver(list => longest = Math.max(longest, ...list.getEntries().map(task => task.duration)))
  .observe({ type: "longtask" })"""
PASTE_HELD = f"({PASTE})(window.heldText)"
LONG_LABELS = [f"{word} / 請求書の問い合わせ / просроченный платёж " * 3 for word in WORDS]


def with_text(rows):
    words = random.choice(WORDS, (rows, 3))
    return predictions(rows).assign(text=[f'My "{a}" failed, twice;\n{b} said {c}, café' for a, b, c in words])


def with_everything(rows):
    frame = predictions(rows, ["no", "yes"])
    rival = np.where(random.random(rows) < 0.75, frame.actual, frame.predicted[::-1])
    scores = (frame.predicted == "yes") * 0.5 + random.random(rows) / 2
    return frame.assign(predicted_b=rival, score=scores, site=random.integers(40, size=rows))


def written(bench, name, write):
    write(bench.folder / name)
    return bench.folder / name


def files(bench, rows):
    frame = predictions(rows)
    yield "A paste", saved(bench, "paste.csv", frame)
    yield "JSON Lines", written(bench, "rows.jsonl", lambda path: frame.to_json(path, orient="records", lines=True))
    yield "A workbook, with its reader’s download", written(bench, "rows.xlsx", frame.to_excel)
    yield "Quoted free text", saved(bench, "text.csv", with_text(rows))
    yield "Long, non-ASCII labels", saved(bench, "long.csv", predictions(rows, LONG_LABELS))
    yield "5,000 classes", saved(bench, "many.csv", predictions(rows, range(5000)))
    yield "Scores, a rival and groups", saved(bench, "all.csv", with_everything(rows))


def exports(page):
    page.click(".masthead [data-export]")
    for format in (format for format, each in FORMATS.items() if each.name):

        def write(format=format):
            page.select_option("#export-format", format)
            page.wait_for_selector("#export-result[aria-busy=false]")

        yield f"export as {format}", timed(write)


def jobs(page, name):
    """After the first answer."""
    if name in ("5,000 classes", "Scores, a rival and groups"):
        level = """const field = document.querySelector("[data-setting=level]");
          field.value = 0.9;
          field.dispatchEvent(new Event("change", { bubbles: true }))"""
        unfold(page, "settings")
        yield "all intervals again", drawn_after(page, level, "data-settled")
    if name == "Scores, a rival and groups":
        yield "a cell’s rows", drawn_after(page, "document.querySelector('#matrix .cell').click()")
        unfold(page, "groups")
        yield "split by 40 groups", timed(lambda: (page.select_option("#split-by", "site"), settle(page)))
    if name in ("5,000 classes", "Scores, a rival and groups"):
        yield from exports(page)


def measured(bench, rows):
    for name, path in files(bench, rows):
        with bench.explorer() as page:
            hold_file(page, path)
            if name == "A paste":
                page.evaluate("async () => { window.heldText = await heldFile.text() }")
            page.evaluate(f"() => {{ {WATCH} }}")
            first = drawn_after(page, PASTE_HELD if name == "A paste" else DROP_HELD)
            yield name, first, page.evaluate("[longest, longest = 0][0]")
            assert page.get_attribute("#report", "data-n") == str(rows)
            for job, milliseconds in jobs(page, name):
                yield f"… {job}", milliseconds, page.evaluate("[longest, longest = 0][0]")
    frame = predictions(rows)
    yield "`explore` from Python, natively", timed(lambda: explore(frame.actual, frame.predicted)["metrics"]), 0


def run(bench):
    print(f"\n| Work | {SIZES[0]:,} rows | {SIZES[1]:,} rows | Growth | Tasks over 50 ms |\n|---|--:|--:|--:|--:|")
    for (name, small, task), (_, large, other) in zip(*(list(measured(bench, rows)) for rows in SIZES), strict=True):
        longest = f"{max(task, other):.0f} ms" if task or other else ""
        print(f"| {name} | {small:,.0f} ms | {large:,.0f} ms | {large / small:.1f} | {longest} |", flush=True)
