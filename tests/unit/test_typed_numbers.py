import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.helpers import evaluation_of, refusal_of
from tests.tab import Tab

from confusion_explorer.base.numbers import read_typed
from confusion_explorer.model.settings import strict_settings

THREE_CLASSES = "actual,predicted\na,b\nb,c\nc,c\na,a\n"


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        *[("cost_fn", text, 10_000) for text in ("10,000", "10 000", "10'000", "1e4", " 10000 ", "10,000.00")],
        *[("cost_fn", text, 1234.5) for text in ("1,234.5", "1.234,5", "1 234,5", "1234,5")],
        ("cost_fn", "1.000.000", 1e6),
        ("cost_fn", "1.234", 1.234),
        *[("prevalence", text, 0.35) for text in ("0,35", "35%", "35 %", ".35", "0,350")],
        ("beta", "1,234", 1.234),
        ("seed", "1,234", 1234),
        ("threshold", "0,35", "0.35"),
        ("threshold", "−1,5", "-1.5"),
        ("threshold", "1.000", "1"),
        ("threshold", "recall:90%", "recall:0.9"),
    ],
)
def test_a_number_is_read_as_it_was_meant(name, text, value):
    assert strict_settings({name: text})[name] == value


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("cost_fn", "1,234", "could mean 1234 or 1.234"),
        ("cost_fn", "10.000", "could mean 10000 or 10"),
        ("cost_fn", "-5", "zero or more"),
        ("cost_fn", "1,2,3", "a number of 0 or more"),
        ("beta", "10,000", "from 0.01 to 100"),
        ("prevalence", "35", "between 0 and 1"),
        ("decimals", "2.5", "a whole number"),
        ("threshold", "--1", "a number"),
        ("threshold", "best", "youden"),
    ],
)
def test_what_is_ambiguous_or_invalid_is_refused(name, text, reason):
    assert reason in refusal_of(THREE_CLASSES, **{name: text}).message


@given(st.floats(0, 1e12))
def test_a_value_that_a_field_shows_reads_back_as_itself(value):
    assert read_typed(repr(value), 0, 1e12) == value


@pytest.mark.parametrize(("scores", "cut_off"), [((0.1, 0.3, 0.4, 0.9), 0.35), ((10, 30, 40, 90), 35)])
def test_a_percentage_follows_the_scale_of_the_score(scores, cut_off):
    text = "actual,score\n0,{}\n0,{}\n1,{}\n1,{}\n".format(*scores)
    assert evaluation_of(text, threshold="35%").decision.cut.threshold.value == cut_off


def type_cost(tab, cell, text):
    return tab.act({"type": "change", "add": {"cost": [[*cell, text]]}, "field": {"id": cell, "text": text}})


def test_a_refused_cell_leaves_the_other_costs_and_its_last_good_value():
    tab = Tab(THREE_CLASSES)
    for cell, text in (("ab", "5"), ("ab", "-1"), ("bc", "10,000")):
        type_cost(tab, cell, text)
    assert tab.data["cost"]["total"] == 10_005
    assert tab.drawing["mistyped"]["ab"]["text"] == "-1"
    assert "-1" not in tab.notices
    assert type_cost(tab, "ab", "7").drawing["mistyped"] == {}
    assert tab.data["cost"]["total"] == 10_007


def test_a_refusal_ends_when_the_setting_changes_by_other_means():
    mistake = {"type": "change", "set": {"beta": "x"}, "field": {"id": "set-beta", "text": "x"}}
    tab = Tab(THREE_CLASSES).act(mistake)
    assert list(tab.change(normalize="true").drawing["mistyped"]) == ["set-beta"]
    assert tab.change(beta="3").drawing["mistyped"] == {}
    assert tab.act(mistake).undo().drawing["mistyped"] == {}


@pytest.mark.parametrize(
    ("source", "field"),
    [
        ({"kind": "four", "counts": {"tp": "1", "fp": "2", "fn": "-3", "tn": "4"}}, "fn"),
        ({"kind": "grid", "labels": ["a", "b"], "cells": [["1", "x"], ["3", "4"]]}, "grid-0-1"),
    ],
)
def test_a_refused_count_names_its_field(source, field):
    assert list(Tab(source).drawing["refused"]["fields"]) == [field]
