import pytest
from tests.helpers import evaluation_of_counts

from confusion_explorer.lessons.exercise import attempt
from confusion_explorer.lessons.practice import TOPICS, practice_step
from confusion_explorer.lessons.quantities import judge, value_of
from confusion_explorer.lessons.step_data import own_evaluation
from confusion_explorer.site.lesson_files import lessons_in
from confusion_explorer.site.toolchain import BuildError

SOLUTION = """matrix = confusion_matrix(y_test, predictions)
print(matrix)
print("True negatives:", matrix[0, 0])
print("False positives:", matrix[0, 1])
print("False negatives:", matrix[1, 0])
print("True positives:", matrix[1, 1])
"""


@pytest.mark.parametrize(
    ("quantity", "typed", "feedback"),
    [
        *(("recall", typed, "") for typed in ("0.71", "0,714", "71.4%", "71", "35/49", " .7143 ")),
        ("recall", "0.833", "That is precision: you divided by the column"),
        ("precision", "35/49", "That is recall: you divided by the row"),
        ("recall", "0.467", "you divided by all cases"),
        ("recall", "35", "still has to be divided"),
        ("recall", "0.7", "at least two decimals"),
        ("fp", "14", "You swapped the axes"),
        ("macro_recall", "0.720", "That is weighted recall"),
        ("f1", "0.774", "plain mean"),
        ("n", "many", "Type a number"),
    ],
)
def test_feedback_names_the_mistake(quantity, typed, feedback):
    mistake = judge(evaluation_of_counts([[19, 7], [14, 35]]), quantity, 1, typed)
    assert feedback in mistake
    assert bool(mistake) == bool(feedback)


def test_practice_is_fixed_by_its_seed_and_keeps_to_its_topics():
    assert practice_step(7, "", 3) == practice_step(7, "", 3) != practice_step(8, "", 3)
    for topic, quantities in TOPICS.items():
        steps = [practice_step(1, topic, number) for number in range(25)]
        assert {step["ask"][0]["answer"] for step in steps} == set(quantities)
        for step in steps:
            evaluation, quantity = own_evaluation(step), step["ask"][0]["answer"]
            assert (
                judge(
                    evaluation,
                    quantity,
                    evaluation.positive,
                    f"{value_of(evaluation, quantity, evaluation.positive):.2f}",
                )
                == ""
            )


@pytest.mark.parametrize("has_scikit_learn", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("", "", ""),
        ("y_test, predictions)", "predictions, y_test)", "swapped"),
        ("predictions)", "predictions, normalize='all')", "shares"),
        ("print(matrix)", "", "Now print it"),
        ("matrix[0, 1]", "matrix[1, 0]", "which is the false negatives"),
        ("matrix[1, 1]", "35", "this data only"),
        ("matrix = conf", "m = conf", "stopped with an error"),
    ],
)
def test_the_exercise_is_checked(has_scikit_learn, old, new, mistake):
    code = lessons_in(has_scikit_learn=has_scikit_learn)["four-outcomes"]["step"][-1]["code"]
    first_line = code["starter"].splitlines()[0]
    assert ("sklearn.metrics" in first_line) == has_scikit_learn
    result = attempt(f"{first_line}\n{SOLUTION.replace(old, new)}", code["truths"], code["predictions"])
    assert mistake in result["mistake"]
    assert bool(result["mistake"]) == bool(mistake)


def test_a_traceback_shows_only_the_students_lines():
    error = attempt("def f():\n    return 1 / 0\nf()", [0, 1], [0, 1])["error"]
    assert ("line 2" in error, "return 1 / 0" in error, "exercise.py" in error) == (True, True, False)


def test_a_teachers_lesson_is_read_and_a_faulty_one_is_named(tmp_path):
    lesson = 'title = "T"\n[[step]]\ntitle = "S"\ntext = "<b>**x**"\nhint = "h"\ndata = "TP=1 FP=2 FN=3 TN=4"\n'
    (tmp_path / "mine.toml").write_text(lesson + 'ask = [{ prompt = "?", answer = "recall" }]')
    assert lessons_in(tmp_path)["mine"]["step"][0]["text"] == "<p>&lt;b&gt;<strong>x</strong></p>\n"
    (tmp_path / "mine.toml").write_text(lesson + 'ask = [{ prompt = "?", answer = "recal" }]')
    with pytest.raises(BuildError, match=r"mine\.toml .*step 1.* recal"):
        lessons_in(tmp_path)
