"""Degenerate but valid input, through everything that the page can ask for."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st
from tests.helpers import csv_of
from tests.tab import Tab
from tests.whole_report import exported, some_options

CLASSES = [["a"], ["1"], ["0", "1"], ["0", "1"], ["a", "b"], ["a", "b"], ["b", "c"], ["a", "b", "c"], ["a", "b", ""]]
SCORES = [
    [0.5],
    [0.0, 1.0],
    [0.1, 0.35, 0.6, 0.9],
    [0.2, 0.7, ""],
    [""],
    [-2.5, 0.5, 30.5],
    [1.7e308, -1.7e308, 0.5],
    [5e-324, 1e-300, 0.0],
    [0.3, 0.1 + 0.2],
    ["inf", "-inf", 0.5],
]
WEIGHTS = [[0, 1, 2], [0.25, 1.5], [1e-300, 1], [1e-200], [10**12, 1], [0, 0, 0, 40]]


def degenerate(chance):
    rows, classes = chance.choice([1, 2, 4, 12, 12, 40]), chance.choice(CLASSES)

    def column(values):
        return chance.choices(values, k=rows)

    columns = {"actual": column(classes)}
    for name in chance.choice([[], ["predicted"], ["predicted"], ["predicted_a", "predicted_b"]]):
        columns[name] = column(chance.choice([classes, classes, chance.choice(CLASSES)]))
    per_class = [f"prob_{label}" for label in classes if label]
    for name in chance.choice([[], ["score"], ["score_x", "score_y"], ["confidence"], per_class, per_class[:1]]):
        columns[name] = column(chance.choice(SCORES))
    for name, values in {"count": chance.choice(WEIGHTS), "model": ["m", "n"], "site": ["x", "y", ""]}.items():
        if chance.random() < 0.3:
            columns[name] = column(values)
    return csv_of(**columns)


def check_one(seed):
    """Several settings in turn. A session that has seen the others must answer as a new one does."""
    chance = random.Random(seed)
    source, earlier = degenerate(chance), degenerate(chance)
    pinned = chance.choice([None, None, source, earlier])

    lasting = Tab(pinned).pin().open(source) if pinned else Tab(source)
    for _ in range(3):
        page = lasting.change(**some_options(source, chance.choice)).settled()
    written = exported(lasting)
    fresh = lasting.restart()
    assert written == exported(fresh)
    assert page == fresh.settled()
    exported(fresh, chance.choice)


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_degenerate_input_gives_a_result_or_a_refusal_whatever_came_before(seed):
    check_one(seed)
