"""Choosing a cluster column for 100,000 invented rows in 5,000 clusters, to the last interval."""

import numpy as np
from tests.benchmarks.harness import DROP_HELD, drawn_after, hold_file, medians, row

CHOOSE = """const picker = document.querySelector("select[data-setting=cluster]");
picker.value = "patient";
picker.dispatchEvent(new Event("change", { bubbles: true }))"""
# A change of view, made while the intervals are still being drawn.
INTERRUPT = f"""async () => {{
  const report = document.querySelector("#report");
  const answered = async () => {{
    do await new Promise(requestAnimationFrame); while (report.ariaBusy !== "false");
  }};
  {CHOOSE};
  await answered();
  await new Promise(resolve => setTimeout(resolve, 350));
  const start = performance.now();
  document.querySelector("#view-true").click();
  await answered();
  return performance.now() - start;
}}"""


def write_rows(path, classes):
    random = np.random.default_rng()
    patient, actual = random.integers(0, 5000, 100_000), random.integers(0, classes, 100_000)
    is_right = random.random(100_000) < random.beta(4, 1, 5000)[patient]
    predicted = np.where(is_right, actual, random.integers(0, classes, 100_000))
    lines = (f"p{one},c{truth},c{guess}" for one, truth, guess in zip(patient, actual, predicted, strict=True))
    path.write_text("\n".join(["patient,actual,predicted", *lines]))


def on_loaded_page(bench, path, job):
    with bench.explorer() as page:
        hold_file(page, path)
        drawn_after(page, DROP_HELD)
        return job(page)


def run(bench):
    path = bench.folder / "clusters.csv"
    for classes in (2, 10):
        write_rows(path, classes)
        settled, interrupted = medians(
            lambda: on_loaded_page(bench, path, lambda page: drawn_after(page, CHOOSE, "data-settled")),
            lambda: on_loaded_page(bench, path, lambda page: page.evaluate(INTERRUPT)),
            runs=3,
        )
        row(f"100,000 rows of {classes} classes in 5,000 clusters, to the last interval", settled, None, "< 2,000 ms")
        row("A change of view meanwhile", interrupted)
