"""Run a student's code and check it. This runs in its own worker, with numpy and nothing of the explorer's data."""

import contextlib
import io
import json
import linecache
import re
import traceback
from typing import Any

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.stats.counting import confusion_matrix

_FILE = "your code"
_LONGEST_OUTPUT = 10_000
_NAMES = {"tn": "true negative", "fp": "false positive", "fn": "false negative", "tp": "true positive"}
_NO_SCIKIT_LEARN = (
    "scikit-learn is not on this site. Write “from confusion_explorer import confusion_matrix” instead: it takes the "
    "same arguments."
)


class _Output(io.StringIO):
    """Keeps the start only, so that printing in an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _LONGEST_OUTPUT - self.tell())])
        return len(text)


def _described(error: BaseException) -> str:
    """The traceback through the student's own lines."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _FILE][-8:]
    lines = ["Traceback (most recent call last):\n", *traceback.format_list(frames)] if frames else []
    is_scikit_learn = isinstance(error, ModuleNotFoundError) and error.name == "sklearn"
    message = (
        [f"ModuleNotFoundError: {_NO_SCIKIT_LEARN}"] if is_scikit_learn else traceback.format_exception_only(error)
    )
    return "".join(lines + message)


def _run(code: str, actual: Array, predicted: Array) -> tuple[dict[str, Any], str, str]:
    names: dict[str, Any] = {"__name__": "__main__", "y_test": actual.copy(), "predictions": predicted.copy()}
    linecache.cache[_FILE] = (len(code), None, code.splitlines(keepends=True), _FILE)
    output, error = _Output(), ""
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        try:
            exec(compile(code, _FILE, "exec", optimize=0), names)
        except BaseException as raised:
            error = _described(raised)
    return names, output.getvalue(), error


def _matrix_mistake(names: dict[str, Any], expected: Array) -> str:
    if names.get("matrix") is None:
        return "Store the confusion matrix in a variable named matrix."
    try:
        matrix = np.array(names["matrix"], float)
    except (TypeError, ValueError):
        return "matrix does not hold numbers. Did you call confusion_matrix, with brackets and two arguments?"
    if matrix.shape != expected.shape:
        return f"matrix should have 2 rows and 2 columns, but its shape is {matrix.shape}."
    if (matrix == expected).all():
        return ""
    if (matrix == expected.T).all():
        return "The arguments are swapped, so rows and columns are too. The truth, y_test, goes first."
    if matrix.max() <= 1:
        return "matrix holds shares, not counts. Leave out normalize."
    if (matrix == np.diag(matrix.diagonal())).all():
        return "This matrix has no errors at all. Did you pass the same list twice?"
    return "These are not the counts of y_test against predictions."


def _printing_mistake(output: str, expected: Array) -> str:
    if not re.search(r"\b" + r"(?:\.0?)?[^\w.]+".join(map(str, expected.ravel())) + r"\b", output):
        return "The matrix is right. Now print it."
    counts = dict(zip(_NAMES, expected.ravel().tolist(), strict=True))
    for short, name in _NAMES.items():
        printed = re.findall(rf"(?i)\b(?:{short}|{name.replace(' ', '[ _-]?')}s?)\b[^\d\n]*(\d+)", output)
        if not printed:
            return f"Print the {name}s after their name, as in “{name}s: …”."
        if int(printed[-1]) != counts[short]:
            other = next(
                (f", which is the {_NAMES[key]}s" for key, count in counts.items() if count == int(printed[-1])), ""
            )
            rule = "The row is the truth, so matrix[0, 1] is “said yes, was no”."
            return f"After “{name}s” you print {printed[-1]}{other}. {rule}"
    return ""


def attempt(code: str, truths: list[int], predictions: list[int]) -> dict[str, str]:
    """The code's output, its traceback, and its mistake if it has one."""
    actual, predicted = np.array(truths), np.array(predictions)
    # A second run, on other data, shows whether the numbers were computed or typed in.
    other = np.append(actual, [0, 0, 1, 1]), np.append(predicted, [0, 1, 0, 1])
    results = []
    for data in ((actual, predicted), other):
        names, output, error = _run(code, *data)
        expected = confusion_matrix(*data)
        mistake = (
            "The code stopped with an error."
            if error
            else _matrix_mistake(names, expected) or _printing_mistake(output, expected)
        )
        results.append({"output": output, "error": error, "mistake": mistake})
        if mistake:
            break
    if len(results) > 1 and results[1]["mistake"]:
        return results[0] | {"mistake": "That is right for this data only. Compute the numbers instead of typing them."}
    return results[0]


def answer(request: str) -> str:
    return json.dumps(attempt(**json.loads(request)))
