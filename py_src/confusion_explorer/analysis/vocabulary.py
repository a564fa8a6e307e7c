"""How each field names the metrics, which of them it leads with, and which way round it draws the matrix."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from confusion_explorer.stats.metrics.metric import Metric

# Quotation marks hold the user's own text and braces a formula's term. Average precision has one name in every field.
_METRIC_IN_PROSE = re.compile(
    r"“.*?”(?![^“]*”)|\{\w+\}|average precision|\b(?P<name>precision|recall|false (?:negative|discovery) rate)\b",
    re.IGNORECASE,
)
_IDS_IN_PROSE = {"false negative rate": "fnr", "false discovery rate": "fdr"}


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True, kw_only=True, eq=False)
class Vocabulary:
    id: str
    title: str
    names: Mapping[str, str] = field(default_factory=dict)  # by metric id, as they stand inside a sentence
    actual: str
    predicted: str
    is_transposed: bool = False  # drawn with the predictions in its rows
    puts_positive_first: bool = False
    two_class_headline: tuple[str, ...]
    many_class_headline: tuple[str, ...]
    class_metrics: tuple[str, ...]
    class_metrics_meaning: str
    compared: str  # how a methods sentence opens

    @property
    def axes(self) -> tuple[str, str]:
        """What is in the rows as drawn, and what in the columns."""
        return (self.predicted, self.actual) if self.is_transposed else (self.actual, self.predicted)

    @property
    def actual_line(self) -> str:
        return "column" if self.is_transposed else "row"

    @property
    def predicted_line(self) -> str:
        return "row" if self.is_transposed else "column"

    def reworded(self, prose: str) -> str:
        """Our own sentences, with this field's names for the metrics in them."""

        def in_own_words(match: re.Match[str]) -> str:
            written = match["name"] or ""
            name = self.names.get(_IDS_IN_PROSE.get(written.lower(), written.lower()))
            if not name:
                return match[0]
            return capitalized(name) if written[0].isupper() else name

        return _METRIC_IN_PROSE.sub(in_own_words, prose) if self.names else prose

    def renamed(self, metric: Metric) -> Metric:
        if not self.names:
            return metric
        name = capitalized(self.names.get(metric.id) or self.reworded(metric.name))
        aliases = metric.aliases
        if name != metric.name:
            aliases = (metric.short_name, *(alias for alias in aliases if alias.lower() != name.lower()))
        return replace(metric, name=name, aliases=aliases, meaning=self.reworded(metric.meaning))

    def name_in_sentence(self, metric: Metric) -> str:
        if metric.average_of:
            how, base = metric.average_of
            return f"{how} {self.name_in_sentence(base)}"
        return self.names.get(metric.id, metric.short_name)


ML = Vocabulary(
    id="ml",
    title="Machine learning",
    actual="actual",
    predicted="predicted",
    two_class_headline=("accuracy", "precision", "recall", "specificity", "f1", "mcc"),
    many_class_headline=("accuracy", "balanced_accuracy", "macro_precision", "macro_f1", "mcc", "kappa"),
    class_metrics=("precision", "recall", "f1"),
    class_metrics_meaning="Precision: of the cases predicted as a class, the share that really are. Recall: of a "
    "class’s actual cases (its support), the share found. F1 is high only when both are.",
    compared="Predictions were compared with the actual classes",
)
CLINICAL = Vocabulary(
    id="clinical",
    title="Clinical",
    names={"recall": "sensitivity", "precision": "PPV"},
    actual="reference standard",
    predicted="test result",
    is_transposed=True,
    puts_positive_first=True,
    two_class_headline=("recall", "specificity", "precision", "npv", "lr_positive", "lr_negative"),
    many_class_headline=("accuracy", "macro_recall", "macro_specificity", "macro_precision", "macro_npv", "kappa"),
    class_metrics=("recall", "specificity", "precision", "npv"),
    class_metrics_meaning="Each class is set against the rest. Sensitivity: of its cases (its support), the share "
    "found. Specificity: of the others, the share ruled out. PPV and NPV: the share of results for and against it "
    "that are right.",
    compared="Test results were compared with the reference standard",
)
MAPPING = Vocabulary(
    id="mapping",
    title="Mapping",
    names={
        "accuracy": "overall accuracy",
        "precision": "user’s accuracy",
        "recall": "producer’s accuracy",
        "fdr": "commission error",
        "fnr": "omission error",
    },
    actual="reference",
    predicted="map",
    is_transposed=True,
    two_class_headline=("accuracy", "precision", "recall", "fdr", "fnr"),
    many_class_headline=("accuracy", "macro_precision", "macro_recall"),
    class_metrics=("precision", "recall", "fdr", "fnr"),
    class_metrics_meaning="User’s accuracy: of what is mapped as a class, the share that really is; the rest is "
    "commission error. Producer’s accuracy: of a class in the reference (its support), the share mapped as it; the "
    "rest is omission error.",
    compared="The map was compared with the reference",
)
VOCABULARIES = {vocabulary.id: vocabulary for vocabulary in (ML, CLINICAL, MAPPING)}
