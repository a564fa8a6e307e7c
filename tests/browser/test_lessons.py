"""Every lesson, by keyboard alone: a wrong answer first, then the right one."""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect
from tests.browser.accessibility import assert_accessible
from tests.browser.driver import settle
from tests.unit.test_lessons import SOLUTION

from confusion_explorer.lessons.practice import practice_step
from confusion_explorer.lessons.quantities import value_of
from confusion_explorer.lessons.step_data import own_evaluation

IMPORT = "from confusion_explorer import confusion_matrix\n"
TICK_ALL = ["Space", "Tab"] * 5 + ["Space"]


@dataclass
class Step:
    """Answers are text to type, a number for that choice, or a list of keys. `before` is typed into other controls."""

    wrong: list
    feedback: str
    right: list
    before: tuple = ()


def cell(place):
    return ["Home", *["ArrowDown"] * place]


LESSONS = {
    "four-outcomes": [
        Step([cell(1), cell(3)], "You swapped the axes", [cell(1), cell(2), cell(2), cell(4), cell(3)]),
        Step([0], "That is m[1, 0]", [1, "2"]),
        Step(["19", "14"], "You swapped the axes", ["19", "7", "14", "35"]),
        Step(["75", "21"], "all the errors", ["75", "54"]),
        Step([], "named matrix", [], ("#editor", IMPORT + SOLUTION)),
    ],
    "normalization": [
        Step(["6"], "all cases", ["4", "3"]),
        Step(["0.667"], "That is accuracy", ["3/4", "50%"]),
        Step([0], "Only their diagonals", [1, "0.5"]),
        Step(
            [None, "0.75"], "should read 1,0", [None, "0.6"], ("#input", "true,predicted\n0,0\n0,0\n0,0\n0,1\n1,0\n1,0")
        ),
        Step([0], "interval runs", [2]),
        Step([], "6 still to tick", [TICK_ALL]),
    ],
    "accuracy-trap": [
        Step(["99/1"], "still has to be divided", ["0.99"]),
        Step(["0.968", "0.968"], "That is accuracy", ["0.968", "0.99"]),
        Step(["8/38"], "That is precision: you divided by the column", ["0.8"]),
        Step(["0.99", 1], "accuracy’s fault", ["0", 0]),
    ],
    "averages": [
        Step(["114/126"], "That is precision", ["0.95", "0.9", "0.2"]),
        Step(["0.895"], "That is weighted recall", ["0.683", "0.895", "0.895"]),
        Step([0], "5% of that average", [2]),
        Step([0], "one pair", [1]),
        Step([2], "Its size", [1]),
    ],
    "threshold": [
        Step(["4", "2"], "You swapped the axes", ["2", "4"]),
        Step([None, "4"], "Recall is now 80.0%", [None, "9"], ("#set-threshold", "0.27")),
        Step([None, "0.8"], "Precision is now 66.7%", [None, "0.5"], ("#set-threshold", "0.8")),
        Step(["0.67", 1], "as measured", ["0.039", 1]),
    ],
}


def tab_to(page, frame, selector):
    for _ in range(80):
        if frame.evaluate("selector => document.hasFocus() && document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def retype(page, frame, selector, text):
    tab_to(page, frame, selector)
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def answer(page, frame, answers):
    for at, given in enumerate(answers):
        selector = f"#question-{at} :is(input, select)"
        if isinstance(given, str):
            retype(page, frame, selector, given)
        elif given is not None:
            tab_to(page, frame, selector)
            for key in given if isinstance(given, list) else ["Space"]:
                page.keyboard.press(key)
            while isinstance(given, int) and frame.evaluate("document.activeElement.value") != str(given):
                page.keyboard.press("ArrowDown")
    page.keyboard.press("Control+Enter")


@pytest.mark.parametrize("embedded", [False, True], ids=["wide", "embedded at 360 px"])
@pytest.mark.parametrize("name", LESSONS)
def test_lesson(visit, host, site, name, embedded):
    if embedded:
        page = host(
            f'<iframe src="{site}?lesson={name}&embed=1" width=360 height=700 frameborder=0></iframe>',
            color_scheme="dark",
        )
    else:
        page = visit(f"?lesson={name}")
    frame = page.frames[-1]
    for number, step in enumerate(LESSONS[name], 1):
        expect(frame.locator("#lesson")).to_have_attribute("data-step", str(number), timeout=15_000)
        if step.before[:1] == ("#editor",):
            frame.wait_for_selector(".cm-content")
        tab_to(page, frame, "#lesson *")
        answer(page, frame, step.wrong)
        expect(frame.locator("#step-result")).to_have_attribute("data-passed", "false", timeout=30_000)
        expect(frame.locator("#lesson")).to_contain_text(step.feedback)
        settle(frame)
        assert_accessible(frame)
        assert frame.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if step.before:
            retype(page, frame, *step.before)
        answer(page, frame, step.right)
        expect(frame.locator("#step-result")).to_have_attribute("data-passed", "true")
        if number < len(LESSONS[name]):
            page.keyboard.press("Enter")
    expect(frame.locator("#step-result")).to_contain_text("That completes the lesson")


def test_practice_gives_a_class_the_same_questions(visit):
    page = visit("?lesson=practice&seed=7&topics=counts")
    for number in range(3):
        step = practice_step(7, "counts", number)
        expect(page.locator("#input")).to_have_value(step["data"])
        evaluation = own_evaluation(step)
        page.fill(".question input", f"{value_of(evaluation, step['ask'][0]['answer'], evaluation.positive):.0f}")
        page.keyboard.press("Enter")
        expect(page.locator("#step-result")).to_have_attribute("data-passed", "true")
        page.keyboard.press("Enter")
    assert page.url.endswith("?lesson=practice&seed=7&topics=counts")
