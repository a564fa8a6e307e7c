"""Which column is what: the guesses, and the user's way to change each. All data is invented."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from tests.helpers import codes_of, csv_of, refusal_of, report_of
from tests.tab import Tab

from confusion_explorer.app.pipeline import Pipeline
from confusion_explorer.cli import main
from confusion_explorer.model.settings import strict_settings
from confusion_explorer.reading.source import Text
from confusion_explorer.views.exports.data import data_entry, to_data

NAMES = np.array(["wren", "ant", "moth", "bee"])


@pytest.fixture
def random():
    return np.random.default_rng(0)


def answers(random, truth, right):
    return np.where(random.random(len(truth)) < right, truth, random.integers(truth.max() + 1, size=len(truth)))


def probabilities(random, truth, strength=2):
    weights = np.exp(random.normal(size=(len(truth), truth.max() + 1)) + strength * np.eye(truth.max() + 1)[truth])
    return (weights / weights.sum(axis=1, keepdims=True)).round(6)


def family(pattern, labels, scores):
    return {pattern.format(label): column for label, column in zip(labels, scores.T, strict=True)}


def roles_of(text, **options):
    schema = Pipeline(Text(text)).reading(strict_settings(options)).schema
    return {name: str(role) for name, role in schema.roles().items()}


def value(text, id, **options):
    return data_entry(report_of(text, **options), "metrics")[id]["value"]


@pytest.mark.parametrize("names", [("y_true", "pred_a", "pred_b"), ("label", "first", "second")])
@pytest.mark.parametrize(("classes", "each"), [(2, 900), (10, 3), (1000, 1), (1000, 5), (2000, 2), (4200, 5)])
@pytest.mark.parametrize("right", [0.03, 0.8])
def test_neither_row_order_nor_class_count_changes_a_guess(random, names, classes, each, right):
    truth = np.repeat(np.arange(classes), each)
    right = right if classes > 10 else 0.7
    columns = dict(zip(names, (truth, answers(random, truth, right), answers(random, truth, 0.9)), strict=True))
    frame = pd.DataFrame({"id": np.arange(len(truth)), "fold": np.arange(len(truth)) % 5, **columns})
    wanted = {"id": "id", names[0]: "actual", names[1]: "predicted", names[2]: "predicted"}
    for rows in (frame, frame.sample(frac=1, random_state=1), frame.sort_values(names[1])):
        text = rows.to_csv(index=False)
        assert roles_of(text) == wanted
        assert report_of(text).evaluation.value("accuracy") == pytest.approx(np.mean(truth == columns[names[1]]))


@pytest.mark.parametrize("rows", [60, 400, 3000])
@pytest.mark.parametrize("right", [0, 0.05])
def test_a_weak_model_on_many_numbered_classes_is_no_regression(random, rows, right):
    truth = random.integers(3000, size=rows)
    assert "looks-like-regression" not in codes_of(report_of(csv_of(actual=truth, pred=answers(random, truth, right))))


@pytest.mark.parametrize("written", ["{}", "${}", "{} kg", "€{}", "{}.5"])
@pytest.mark.parametrize("rows", [15, 2000])
def test_measurements_are_refused(random, written, rows):
    truth = random.integers(10_000, 900_000, rows)
    guess = truth + random.integers(-9000, 9000, rows)
    text = csv_of(actual=map(written.format, truth), predicted=map(written.format, guess))
    assert refusal_of(text).code == "not-classes"


@pytest.mark.parametrize("cases", [5, 20_000])
def test_stacked_models_are_found_in_any_order(random, cases):
    truth = random.integers(3, size=cases)
    runs = [{"id": range(cases), "who": who, "gold": truth, "pred": answers(random, truth, 0.7)} for who in "pq"]
    frame = pd.concat(map(pd.DataFrame, runs))
    for rows in (frame, frame.sample(frac=1, random_state=1), frame.sort_values("id")):
        assert roles_of(rows.to_csv(index=False))["who"] == "model"


def test_method_names_models_only_where_each_has_the_same_cases(random):
    truth = random.integers(2, size=200)
    feature = csv_of(method=random.choice(["card", "cash"], 200), actual=truth, pred=answers(random, truth, 0.7))
    assert "method" not in roles_of(feature)
    twice = np.tile(truth, 2)
    stacked = csv_of(method=np.repeat(["old", "new"], 200), actual=twice, pred=answers(random, twice, 0.7))
    assert roles_of(stacked)["method"] == "model"


def test_a_copy_of_the_truth_is_passed_over_or_refused(random):
    truth = random.integers(4, size=50)
    columns = {"label": NAMES[truth], "species": NAMES[truth]}
    with_a_model = csv_of(**columns, mine=NAMES[answers(random, truth, 0.7)])
    assert roles_of(with_a_model) == {"label": "actual", "mine": "predicted"}
    assert refusal_of(csv_of(id=range(50), **columns)).code == "missing-column"
    assert value(csv_of(label=truth, prediction=truth), "accuracy") == 1


def test_a_yes_or_no_feature_is_no_rival_of_a_named_model(random):
    truth = random.integers(2, size=100)
    columns = {name: answers(random, truth, 0.6) for name in ("is_female", "y_pred", "svm")}
    assert roles_of(csv_of(y_true=truth, **columns)) == {"y_true": "actual", "y_pred": "predicted", "svm": "predicted"}


def test_tasks_with_the_same_labels_are_kept_apart(random):
    spam, rude = random.integers(2, size=(2, 100))
    text = csv_of(spam_true=spam, rude_true=rude, rude_pred=answers(random, rude, 0.8), spam_pred=spam)
    assert roles_of(text) == {"spam_true": "actual", "spam_pred": "predicted"}
    assert Tab(text).press("Show “rude_true”").data["comparisons"] == []


def test_whole_numbers_under_pred_are_scores(random):
    truth = random.integers(2, size=200)
    score = (100 * probabilities(random, truth)[:, 1]).astype(int)
    assert value(csv_of(label=truth, pred=score), "roc_auc") == pytest.approx(roc_auc_score(truth, score))


@pytest.mark.parametrize("pattern", ["{model}_prob_{{}}", "p_{{}}_{model}", "{model} ({{}})"])
@pytest.mark.parametrize("labels", [NAMES, np.arange(4)])
@pytest.mark.parametrize("has_predictions", [False, True])
def test_each_model_keeps_its_own_class_scores(random, pattern, labels, has_predictions):
    truth = random.integers(4, size=120)
    scores = {"rf": probabilities(random, truth, 1), "xgb": probabilities(random, truth)}
    columns = {"actual": labels[truth]}
    for model, own in scores.items():
        columns |= family(pattern.format(model=model), labels, own)
        if has_predictions:
            columns[f"{model}_pred"] = labels[own.argmax(axis=1)]
    for model, own in scores.items():
        report = report_of(csv_of(**columns), model=f"{model}_pred" if has_predictions else model)
        assert data_entry(report, "metrics")["macro_roc_auc"]["value"] == pytest.approx(
            roc_auc_score(truth, own, multi_class="ovr")
        )
        assert len(report.comparisons()) == 1


@pytest.mark.parametrize("labels", [NAMES, np.sort(NAMES), np.arange(1, 5)])
@pytest.mark.parametrize("has_predictions", [False, True])
def test_numbered_probabilities_are_matched_to_the_classes(random, labels, has_predictions):
    truth = random.integers(4, size=120)
    scores = probabilities(random, truth)
    predictions = {"predicted": labels[scores.argmax(axis=1)]} if has_predictions else {}
    report = report_of(csv_of(actual=labels[truth], **predictions, **family("prob_{}", range(4), scores)))
    assert data_entry(report, "metrics")["macro_roc_auc"]["value"] == pytest.approx(
        roc_auc_score(truth, scores, multi_class="ovr")
    )
    assert codes_of(report) == ([] if has_predictions else ["classes-assumed"])


@pytest.mark.parametrize(
    "header",
    [
        "true_idx pred_idx true_label pred_label",
        "true_label pred_label true_idx pred_idx",
        "label_id label_name pred_idx",
        "label_name label_id pred_label pred_idx",
        "target species pred",
        "true_idx pred_idx pred_label",
    ],
)
def test_names_are_shown_where_there_are_codes_too(random, header):
    truth = random.integers(4, size=80)
    guess = answers(random, truth, 0.7)
    sides = {name: guess if "pred" in name else truth for name in header.split()}
    are_names = ("_label", "_name", "species")
    report = report_of(
        csv_of(**{name: NAMES[side] if name.endswith(are_names) else side for name, side in sides.items()})
    )
    assert sorted(report.evaluation.matrix.labels) == sorted(NAMES)
    assert report.evaluation.value("accuracy") == np.mean(truth == guess)
    assert not report.has_rivals
    assert codes_of(report) == []


@pytest.mark.parametrize("named_side", ["actual", "predicted"])
def test_codes_are_mapped_to_names_as_the_data_supports(random, named_side):
    truth = random.integers(4, size=200)
    columns = {"actual": truth, "predicted": answers(random, truth, 0.8)}
    tab = Tab(csv_of(**columns | {named_side: NAMES[columns[named_side]]})).press("Map")
    assert tab.data["labels"] == sorted(NAMES)
    assert tab.value("accuracy") == np.mean(truth == columns["predicted"])


@pytest.mark.parametrize(
    "header",
    [
        "id prediction",
        "id label",
        "image label",
        "text sentiment",
        "text output",
        "customer prediction",
        "customer probability",
        "image label confidence",
        "id prediction fold",
        "prediction",
    ],
)
def test_predictions_alone_are_refused_for_the_missing_truth(random, header):
    rows = np.arange(7000)
    known = {"id": rows, "customer": rows * 37 + 10**6, "image": [f"{row}.jpg" for row in rows], "fold": rows % 5}
    known |= {"text": [f"Review no. {row}" for row in rows], "probability": random.random(7000)}
    known["confidence"] = known["probability"]
    for labels in (NAMES, np.arange(10)):
        refusal = refusal_of(csv_of(**{name: known.get(name, random.choice(labels, 7000)) for name in header.split()}))
        assert refusal.code == "missing-column"
        assert "truth is missing" in refusal.message
        assert "second file" in refusal.message


@pytest.mark.parametrize("negated", ["No tumour", "non-tumour", "notumour", "NotTumour", "tumour-free"])
def test_the_class_that_the_other_negates_is_positive(negated):
    labels = ["tumour", "tumour", negated]
    assert Tab(csv_of(actual=labels, predicted=labels)).data["positive"] == "tumour"


@pytest.fixture
def obscure(random):
    """A table whose names say nothing."""
    truth = random.integers(3, size=90)
    scores = probabilities(random, truth)
    columns = {"q": NAMES[truth], "r": NAMES[answers(random, truth, 0.5)], **family("{}", "stu", 7 * scores)}
    return csv_of(**columns), roc_auc_score(truth, scores, multi_class="ovr")


def give(tab, column, kind, label="", model=""):
    return tab.act({"type": "role", "column": column, "kind": kind, "label": label, "model": model})


def test_probabilities_can_be_matched_to_classes_one_at_a_time(obscure):
    text, auc = obscure
    tab = give(Tab(text), "s", "probability", "wren")
    assert "no probability for “ant”, “moth”" in tab.notices
    give(give(tab, "t", "probability", "ant"), "u", "probability", "moth")
    assert tab.value("macro_roc_auc") == pytest.approx(auc)
    assert "“t” is the probability of “ant”" in tab.html()


def test_probabilities_can_make_a_model_of_their_own(obscure):
    text, _ = obscure
    roles = {"q": "actual", "s": "probability:wren@s", "t": "probability:ant@s", "u": "probability:moth@s"}
    assert to_data(report_of(text, role=roles.items()))["comparisons"][0]["models"] == ("r", "s")
    assert refusal_of(text, role=[("q", "judge")]).code == "invalid-setting"
    assert refusal_of(text, role=[("z", "id")]).code == "missing-column"


def test_a_score_can_be_given_to_another_model(random):
    truth = random.integers(2, size=90)
    score = probabilities(random, truth)[:, 1]
    tab = Tab(csv_of(y=truth, pred=answers(random, truth, 0.7), v2=answers(random, truth, 0.6), prob=score))
    chosen = value(tab.sources[0][1], "roc_auc", role=[("v2", "predicted")], model="v2", score="prob")
    assert chosen == pytest.approx(roc_auc_score(truth, score))
    give(give(tab, "v2", "predicted"), "prob", "score", model="v2")
    assert tab.data["comparisons"][0]["models"] == ["pred", "v2"]
    assert "roc_auc" not in tab.data["metrics"]
    assert tab.change(model="v2").value("roc_auc") == pytest.approx(roc_auc_score(truth, score))


def test_a_role_lasts_as_long_as_its_column():
    text = "actual,predicted,pred_b\na,a,b\nb,b,b\nb,a,b\n"
    tab = give(Tab(text), "pred_b", "feature")
    assert tab.open(text + "a,a,a\n").data["comparisons"] == []
    assert "Not carried over to this data: “pred_b” is a feature" in tab.open("actual,predicted\na,a\nb,a\n").notices
    assert len(tab.open(text).data["comparisons"]) == 1


def test_the_latest_role_wins_and_a_refusal_is_no_dead_end():
    tab = Tab("actual,predicted,other\na,a,b\nb,b,b\nb,a,b\n").change(actual="other")
    give(give(give(tab, "other", "feature"), "actual", "feature"), "predicted", "id")
    assert tab.data["error"]["code"] == "missing-column"
    assert len(tab.attributes("data-role")) == 3
    assert give(give(tab, "actual", "actual"), "other", "predicted").value("accuracy") == 2 / 3


def test_hundreds_of_columns_are_paged_and_searched():
    tab = Tab(csv_of(**{f"x{number}": [number + 5] * 3 for number in range(400)}, actual="aba", predicted="abb"))
    assert [each["column"] for each in tab.change(column_page=41).attributes("data-role")] == ["actual", "predicted"]
    assert [each["column"] for each in tab.change(find_column="X399").attributes("data-role")] == ["x399"]


def test_roles_are_flags_and_reach_across_joined_files(tmp_path, capsys):
    files = {
        "truth.csv": "id,label,old\n1,a,b\n2,b,b\n3,b,a\n",
        "run.csv": "id,pred\n3,b\n2,b\n1,a\n",
        "extra.csv": "id,m\n1,0.2\n2,0.7\n3,0.9\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    flags = ["--role", "old", "predicted", "--role", "m", "probability:b@pred", "--predicted", "pred"]
    main(["report", *(str(tmp_path / name) for name in files), *flags, "--format", "json"])
    data = json.loads(capsys.readouterr().out)
    assert (data["metrics"]["roc_auc"]["value"], len(data["comparisons"])) == (1, 1)


def test_a_numbered_model_is_not_named_for_a_class(random):
    truth = random.integers(2, size=90)
    first, second = (probabilities(random, truth)[:, 1] for _ in range(2))
    text = csv_of(y=truth, model_0_score=first, model_1_score=second)
    assert value(text, "roc_auc") == pytest.approx(roc_auc_score(truth, first))


def test_a_flag_cut_from_the_confidence_is_no_truth(random):
    confidence = random.random(60)
    text = csv_of(predicted=random.integers(2, size=60), confidence=confidence, is_unsure=confidence < 0.3)
    assert "truth is missing" in refusal_of(text).message


def test_without_predictions_the_score_decides():
    assert value("label,pred,prob\n1,0,0.9\n0,0,0.2\n1,1,0.8\n", "accuracy", predicted="none") == 1


def invented_customers():
    random = np.random.default_rng(5)
    churned = random.integers(0, 2, 400)
    return churned, np.where(random.random(400) < 0.9, churned, 1 - churned), random


def test_a_count_beside_an_id_for_every_row_is_a_feature():
    actual, predicted, random = invented_customers()
    text = csv_of(id=range(400), label=actual, pred=predicted, count=random.integers(1, 30, 400))
    data = to_data(report_of(text))
    assert (data["n"], [notice["code"] for notice in data["notices"]]) == (400, ["count-ignored"])


def test_a_score_of_something_else_is_not_the_models():
    actual, predicted, random = invented_customers()
    credit, chance = random.integers(300, 850, 400), predicted * 0.5 + random.random(400) / 2
    assert not report_of(csv_of(credit_score=credit, y_true=actual, y_pred=predicted)).evaluation.scores
    assert report_of(csv_of(risk_score=chance, y_true=actual, y_pred=predicted)).evaluation.scores
    evaluation = report_of(csv_of(credit_score=credit, label=actual, pd=chance)).evaluation
    assert evaluation.value("accuracy") == pytest.approx(np.mean(actual == predicted))


def test_a_flag_that_agrees_only_by_chance_is_not_the_truth():
    actual, predicted, random = invented_customers()
    text = csv_of(is_active=random.integers(0, 2, 400), churned=actual, churn_pred=predicted)
    assert report_of(text).evaluation.value("accuracy") == pytest.approx(np.mean(actual == predicted))


def test_the_order_of_the_rows_does_not_choose_among_stacked_models():
    rows = ["v2,a,a", "v2,b,b", "v10,a,b", "v10,b,b"]
    for order in (rows, rows[::-1]):
        assert report_of("\n".join(["model,actual,predicted", *order])).evaluation.value("accuracy") == 1
