"""The sentences that go with the numbers."""

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.base.problems import counted, quote, quote_all
from confusion_explorer.views.results import Results


def positive_name(evaluation: Evaluation) -> str:
    return evaluation.classes.names[evaluation.positive]


def verdict(evaluation: Evaluation) -> str:
    if evaluation.is_estimated:
        return f"{percent(evaluation.value('accuracy'))} correct, estimated from {evaluation.sample}"
    return f"{count_text(float(evaluation.measures.tally.correct))} of {count_text(evaluation.matrix.n)} correct"


def sample_size(evaluation: Evaluation) -> str:
    if evaluation.is_estimated:
        return f"estimated from {evaluation.sample}"
    if evaluation.cases.design.is_simple:
        return f"n = {count_text(evaluation.matrix.n)}"
    return str(evaluation.sample)


def opening_line(results: Results) -> str:
    """The verdict and its basis, with the sample named once."""
    evaluation = results.evaluation
    correct = f"{percent(evaluation.value('accuracy'))} correct" if evaluation.is_estimated else verdict(evaluation)
    return f"{correct}; {basis(results)}"


def basis(results: Results) -> str:
    """What a reader needs in order to trust any number taken from here."""
    evaluation = results.evaluation
    parts = [sample_size(evaluation)]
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
    if not evaluation.unscored:
        return ""
    return f"Left out for a missing score: {evaluation.decision.amount(evaluation.unscored, evaluation.matrix.n)}."


def scores_note(evaluation: Evaluation) -> str:
    return joined(evaluation.scoring.scores.remark if evaluation.scoring else "", unscored_note(evaluation))


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
