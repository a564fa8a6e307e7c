"""A short program that gets the same numbers from scikit-learn. The user's labels enter it only through repr."""

import numpy as np

from confusion_explorer.base.formatting import exact
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.views.results import Results

_LARGEST_DENSE = 30
_PROGRAM = """\
import numpy as np
from sklearn import metrics

labels = {labels}
{counts}

# One weighted row for each filled cell stands for {stands_for}.
y_true, y_pred = np.nonzero(counts)
cases = dict(y_true=y_true, y_pred=y_pred, sample_weight=counts[y_true, y_pred])
classes = list(range(len(labels)))
averaged = dict(labels={averaged}, zero_division={zero_division})

matrix = metrics.confusion_matrix(**cases, labels=classes, normalize={normalize!r})
results = {{
    "accuracy": metrics.accuracy_score(**cases),
    "balanced_accuracy": metrics.balanced_accuracy_score(**cases),
    "mcc": metrics.matthews_corrcoef(**cases),
    "kappa": metrics.cohen_kappa_score(y_true, y_pred, sample_weight=cases["sample_weight"]),
}}
for name, score in dict(precision=metrics.precision_score, recall=metrics.recall_score, f1=metrics.f1_score).items():
    for average in ("macro", "weighted"):
        results[f"{{average}}_{{name}}"] = score(**cases, **averaged, average=average)
{micro}{two_classes}
print(matrix)
names = [labels[at] for at in averaged["labels"]]
print(metrics.classification_report(**cases, **averaged, target_names=names, digits={decimals}))
for name, value in results.items():
    print(f"{{name}}: {{value:.{decimals}f}}")
"""
_MICRO = """\
    results[f"micro_{{name}}"] = score(**cases, labels=np.setdiff1d(classes, {0}), average="micro")
"""
_TWO_CLASSES = """\
    results[name] = score(**cases, pos_label={0}, zero_division=np.nan)
results["specificity"] = metrics.recall_score(**cases, pos_label={1}, zero_division=np.nan)
results["npv"] = metrics.precision_score(**cases, pos_label={1}, zero_division=np.nan)
"""


def _counts(matrix: Matrix) -> str:
    if matrix.size <= _LARGEST_DENSE:
        rows = "".join(f"    {list(map(exact, row))},\n" for row in matrix.dense().tolist())
        return f"counts = np.array([  # rows are actual, columns are predicted\n{rows}])"
    cells = np.stack([matrix.row, matrix.column, matrix.count]).tolist()
    row, column, count = (str(list(map(exact, side))).replace(" ", "") for side in cells)
    empty = "counts = np.zeros((len(labels), len(labels)))"
    return f"actual = {row}\npredicted = {column}\n{empty}\ncounts[actual, predicted] = {count}"


def _averaged(options: MeasureOptions) -> str:
    classes = "classes" if options.average_over == "all" else "np.unique(y_true)"
    return f"np.setdiff1d({classes}, {list(options.excluded_places)})" if options.excluded_places else classes


def to_python(results: Results) -> str:
    evaluation, view = results.evaluation, results.view
    excluded = list(evaluation.options.excluded_places)
    stands_for = f"all {exact(evaluation.matrix.n)} cases"
    if evaluation.is_estimated:
        stands_for = f"its sum of weights, estimated from {evaluation.sample}"
    return _PROGRAM.format(
        labels=evaluation.matrix.labels,
        counts=_counts(evaluation.matrix),
        stands_for=stands_for,
        averaged=_averaged(evaluation.options),
        zero_division=evaluation.options.zero_division.replace("nan", "np.nan"),
        normalize=None if view.normalize == "counts" else view.normalize,
        two_classes=_TWO_CLASSES.format(evaluation.positive, 1 - evaluation.positive) if evaluation.is_binary else "",
        micro=_MICRO.format(excluded) if excluded else "",
        decimals=view.decimals,
    )
