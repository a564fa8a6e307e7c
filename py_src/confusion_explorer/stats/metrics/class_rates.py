"""Shares of one class's row or column."""

from functools import partial

from .metric import Formula, share

NEVER_ACTUAL = "no case is actually {c}"
ALWAYS_ACTUAL = "every case is actually {c}"
NEVER_PREDICTED = "no case was predicted {c}"
ALWAYS_PREDICTED = "every case was predicted {c}"
ONE_SIDED_TRUTH = "every case is actually {c}, or none is"

_rate = partial(share, group="Rates", per_class=True, averaged=True)

RATES = [
    _rate(
        lambda o: (o.tp, o.predicted),
        id="precision",
        name="Precision",
        aliases=("positive predictive value", "PPV"),
        meaning="Of the cases predicted {c}, the share that really are.",
        formula=Formula("{tp}", "{tp} + {fp}"),
        undefined=NEVER_PREDICTED,
    ),
    _rate(
        lambda o: (o.tp, o.actual),
        id="recall",
        name="Recall",
        aliases=("sensitivity", "true positive rate", "TPR", "hit rate"),
        meaning="Of the cases that really are {c}, the share that were found.",
        formula=Formula("{tp}", "{tp} + {fn}"),
        undefined=NEVER_ACTUAL,
    ),
    _rate(
        lambda o: (o.tn, o.actual_rest),
        id="specificity",
        name="Specificity",
        aliases=("true negative rate", "TNR", "selectivity"),
        meaning="Of the cases that are not {c}, the share rightly ruled out.",
        formula=Formula("{tn}", "{tn} + {fp}"),
        undefined=ALWAYS_ACTUAL,
    ),
    _rate(
        lambda o: (o.tn, o.predicted_rest),
        id="npv",
        name="NPV",
        aliases=("negative predictive value",),
        meaning="Of the cases predicted not to be {c}, the share that really are not.",
        formula=Formula("{tn}", "{tn} + {fn}"),
        undefined=ALWAYS_PREDICTED,
    ),
    _rate(
        lambda o: (o.fp, o.actual_rest),
        id="fpr",
        name="False positive rate",
        aliases=("FPR", "fall-out", "false alarm rate", "type I error"),
        meaning="Of the cases that are not {c}, the share wrongly predicted to be.",
        formula=Formula("{fp}", "{tn} + {fp}"),
        undefined=ALWAYS_ACTUAL,
        better="lower",
    ),
    _rate(
        lambda o: (o.fn, o.actual),
        id="fnr",
        name="False negative rate",
        aliases=("FNR", "miss rate", "type II error", "error of omission"),
        meaning="Of the cases that really are {c}, the share that were missed.",
        formula=Formula("{fn}", "{tp} + {fn}"),
        undefined=NEVER_ACTUAL,
        better="lower",
    ),
    _rate(
        lambda o: (o.fp, o.predicted),
        id="fdr",
        name="False discovery rate",
        aliases=("FDR", "error of commission"),
        meaning="Of the cases predicted {c}, the share that are something else.",
        formula=Formula("{fp}", "{tp} + {fp}"),
        undefined=NEVER_PREDICTED,
        better="lower",
    ),
    _rate(
        lambda o: (o.fn, o.predicted_rest),
        id="false_omission_rate",
        name="False omission rate",
        aliases=("FOR",),
        meaning="Of the cases predicted not to be {c}, the share that are {c} after all.",
        formula=Formula("{fn}", "{tn} + {fn}"),
        undefined=ALWAYS_PREDICTED,
        better="lower",
    ),
    _rate(
        lambda o: (o.actual, o.total),
        id="prevalence",
        name="Prevalence",
        aliases=("base rate", "prior"),
        meaning="The share of all cases that really are {c}.",
        formula=Formula("{tp} + {fn}", "{total}"),
        better="",
        averaged=False,
    ),
    _rate(
        lambda o: (o.tp, o.total),
        id="detection_rate",
        name="Detection rate",
        aliases=(),
        meaning="The share of all cases that are {c} and were found. It cannot exceed the prevalence.",
        formula=Formula("{tp}", "{total}"),
        better="",
        averaged=False,
    ),
    _rate(
        lambda o: (o.predicted, o.total),
        id="detection_prevalence",
        name="Detection prevalence",
        aliases=("predicted positive rate", "selection rate", "apparent prevalence"),
        meaning="The share of all cases that were predicted {c}, rightly or not.",
        formula=Formula("{tp} + {fp}", "{total}"),
        better="",
        averaged=False,
    ),
]
