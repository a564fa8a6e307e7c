"""The cut, 32-bit Python that visitors get gives what the one under test gives."""

import json

import numpy as np
import pytest
from tests.cases import CASES, assert_right, options_of
from tests.helpers import csv_of, report_of

from confusion_explorer.site.examples import examples_in
from confusion_explorer.views.exports.formats import export

# Talks to a second copy of the page's own worker.
EXPORT_ALL = """async ([address, cases]) => {
  const worker = new Worker(address, { type: "module" });
  const ask = (request, payload) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => data.failure ? reject(new Error(data.failure)) : data.step || resolve(data.reply);
    worker.postMessage({ request, payload });
  });
  await ask({ type: "start", base: document.baseURI });
  const replies = [];
  for (const [text, options] of cases) {
    const number = replies.length;
    const actions = [{ type: "source", way: "text", source: number }, { type: "change", set: options }];
    const reply = await ask({ type: "export", format: "json", source: { kind: "file", number }, actions }, text);
    replies.push(reply.file ? await reply.file.text() : JSON.stringify(reply));
  }
  return replies;
}"""


def exported(page, site_folder, cases):
    worker = next(site_folder.glob("assets/worker-*.js")).relative_to(site_folder).as_posix()
    return map(json.loads, page.evaluate(EXPORT_ALL, [worker, cases]))


def test_every_case_is_read_right(page, site_folder):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    cases = [case for case in CASES if "files" not in case]
    replies = exported(page, site_folder, [[case["text"], options_of(case)] for case in cases])
    for case, reply in zip(cases, replies, strict=True):
        assert_right(case, reply)
    assert not any("library" in url for url in fetched), "the cut runtime should be enough for every text"


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, item in items for name, leaf in leaves(item, f"{path}/{key}").items()}


def is_close(value, wanted):
    return value == (pytest.approx(wanted, rel=1e-6, abs=1e-9) if isinstance(wanted, float) else wanted)


def invented(rows, classes, most_count=1):
    random = np.random.default_rng(classes)
    actual = random.integers(classes, size=rows)
    a, b = (np.where(random.random(rows) < right, actual, random.permutation(actual)) for right in (0.8, 0.79))
    score = (0.3 * a / classes + 0.7 * random.random(rows)).round(6)
    columns = {"actual": actual, "predicted_a": a, "predicted_b": b, "score": score, "site": actual[::-1] % 7}
    return csv_of(**columns, **{"count": random.integers(most_count, size=rows)} if most_count > 1 else {})


def test_every_number_agrees_also_past_32_bits(page, site_folder):
    cases = [
        [examples_in()["breast-cancer"].text, {"group": "fold", "threshold": "f1", "interval": "exact"}],
        [examples_in()["digits"].text, {"order": "clustered"}],
        [invented(150_000, 2), {"group": "site", "threshold": "youden"}],
        [invented(200, 2, 10**11), {"group": "site", "prevalence": 0.01}],
        [invented(3000, 60, 10**8), {"group": "site"}],
        [invented(600, 2, 9), {"weight": "count", "cluster": "site", "vocabulary": "clinical"}],
        [invented(900, 30, 9), {"weight": "count", "stratum": "site", "exclude": ["0"]}],
        [invented(300, 2, 10**9), {"stratum_size": [["0", "10"], ["1", "900"]], "group": "site"}],
    ]
    for (text, options), reply in zip(cases, exported(page, site_folder, cases), strict=True):
        native = json.loads(export(report_of(text, **options), "json"))
        ours, wanted = leaves(reply), leaves(native)
        assert ours.keys() == wanted.keys()
        assert [(path, ours[path], value) for path, value in wanted.items() if not is_close(ours[path], value)] == []
