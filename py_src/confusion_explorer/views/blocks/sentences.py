"""The sentences that go with the numbers."""

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import count_text
from confusion_explorer.base.problems import counted, quote, quote_all
from confusion_explorer.views.results import Results


def positive_name(evaluation: Evaluation) -> str:
    return evaluation.classes.names[evaluation.positive]


def verdict(evaluation: Evaluation) -> str:
    return f"{count_text(float(evaluation.measures.tally.correct))} of {count_text(evaluation.matrix.n)} correct"


def basis(results: Results) -> str:
    """What a reader needs in order to trust any number taken from here."""
    evaluation = results.evaluation
    parts = [f"n = {count_text(evaluation.matrix.n)}"]
    if results.indeterminate and results.indeterminate.found.are_left_out:
        parts.append(f"{counted(results.indeterminate.count, 'indeterminate result')} left out")
    if evaluation.is_binary:
        parts.append(f"the positive class is {quote(positive_name(evaluation))}")
    if results.stacked_model:
        parts.append(f"model {quote(results.stacked_model)}")
    if evaluation.decision.cut:
        parts.append(evaluation.decision.cut.rule)
    if evaluation.excluded_names:
        parts.append(f"the averages leave out {quote_all(evaluation.excluded_names)}")
    return "; ".join(parts) + "."


def against_the_rest(evaluation: Evaluation) -> str:
    if evaluation.is_binary:
        return ""
    return f"A single class’s metrics are for {quote(positive_name(evaluation))} against the rest."


def excluded_note(evaluation: Evaluation) -> str:
    if not evaluation.excluded_names:
        return ""
    return (
        f"The macro, weighted and micro averages leave out {quote_all(evaluation.excluded_names)}, whose errors still "
        "count against the other classes. Accuracy, balanced accuracy and the scores’ metrics cover every class."
    )


def unscored_note(evaluation: Evaluation) -> str:
    return f"Left out for a missing score: {counted(evaluation.unscored, 'case')}." if evaluation.unscored else ""


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
