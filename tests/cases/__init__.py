"""Cases kept as data, so that they run both natively and in the shipped runtime.

A case has a `name`, a `text`, optional `args`, further `files` ({name: text}) for those to name, and any of:

    labels, matrix      the counts, rows actual; class order counts only with `ordered`
    metrics, intervals  by id, within `tolerance`
    undefined           ids whose value must be null
    n                   the number of cases
    expect              {"path/into/the/json": value}, numbers within `tolerance`
    notice, quiet       a notice's code that must be there, or no notice at all
    finding, no_finding a finding's code that must be there, or may not be
    refusal             the code with which the input must be refused
    or_refused          the form is rare: any refusal is right too
    or_flagged          the input is ambiguous: any refusal or notice is right too
"""

import tomllib
from pathlib import Path

import pytest

from confusion_explorer.model.settings import SPECS

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def options_of(case):
    """The case's flags as settings."""
    flags = []
    for word in case.get("args", []):
        if word.startswith("--"):
            flags.append((word[2:].replace("-", "_"), []))
        else:
            flags[-1][1].append(word)
    options = {}
    for name, values in flags:
        value = values[0] if len(values) == 1 else values or True
        options[name] = [*options.get(name, []), value] if SPECS[name].kind.repeats else value
    return options


def _by_name(holder):
    labels = holder["labels"]
    return {(labels[i], labels[j]): count for i, row in enumerate(holder["matrix"]) for j, count in enumerate(row)}


def _value_at(data, path):
    for step in path.split("/"):
        data = data[int(step) if isinstance(data, list) else step]
    return data


def _expected_values(case):
    expected = {f"metrics/{id}/value": value for id, value in case.get("metrics", {}).items()}
    expected |= {f"metrics/{id}/value": None for id in case.get("undefined", [])}
    expected |= {f"metrics/{id}/interval": ends for id, ends in case.get("intervals", {}).items()}
    if "n" in case:
        expected["n"] = case["n"]
    if case.get("ordered"):
        expected["labels"] = case["labels"]
    return expected | case.get("expect", {})


def assert_right(case, data):
    """`data` is the report as JSON."""
    name, refusal = case["name"], data.get("error", {}).get("code")
    if (case.get("or_refused") and refusal) or (case.get("or_flagged") and (refusal or data["notices"])):
        return
    assert refusal == case.get("refusal"), (name, data.get("error"))
    if refusal:
        return
    if "matrix" in case:
        assert _by_name(data) == _by_name(case), name
    for path, wanted in _expected_values(case).items():
        assert _value_at(data, path) == pytest.approx(wanted, abs=case.get("tolerance", 1e-9)), (name, path)
    notices, findings = ([each["code"] for each in data[kind]] for kind in ("notices", "findings"))
    assert "notice" not in case or case["notice"] in notices, (name, notices)
    assert not (case.get("quiet") and notices), (name, notices)
    assert "finding" not in case or case["finding"] in findings, (name, findings)
    assert case.get("no_finding") not in findings, name
