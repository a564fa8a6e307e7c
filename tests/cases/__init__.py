"""Cases kept as data, so that they run both natively and in the shipped runtime.

A case has a `name`, a `text`, optional command-line `args`, and any of: `labels` and `matrix` (class order counts
only with `ordered`), `metrics` and `intervals` (within `tolerance`), `undefined` ids, a `notice` code that must be
there, `quiet` for no notice at all, the number of cases `n`, or the code of its `refusal`.
"""

import tomllib
from pathlib import Path

import pytest

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def options_of(case):
    words = case.get("args", [])
    return {flag[2:].replace("-", "_"): value for flag, value in zip(words[::2], words[1::2], strict=True)}


def _by_name(holder):
    labels = holder["labels"]
    return {(labels[i], labels[j]): count for i, row in enumerate(holder["matrix"]) for j, count in enumerate(row)}


def assert_right(case, data):
    """`data` is the report as JSON."""
    name = case["name"]
    assert data.get("error", {}).get("code") == case.get("refusal"), (name, data.get("error"))
    if "refusal" in case:
        return
    if "matrix" in case:
        assert _by_name(data) == _by_name(case), name
    if "n" in case:
        assert data["n"] == case["n"], name
    if case.get("ordered"):
        assert data["labels"] == case["labels"], name
    for kind, key in (("metrics", "value"), ("intervals", "interval")):
        for id, wanted in case.get(kind, {}).items():
            assert data["metrics"][id][key] == pytest.approx(wanted, abs=case.get("tolerance", 1e-9)), (name, id)
    assert all(data["metrics"][id]["value"] is None for id in case.get("undefined", [])), name
    codes = [notice["code"] for notice in data["notices"]]
    assert "notice" not in case or case["notice"] in codes, (name, codes)
    assert not (case.get("quiet") and codes), (name, codes)
