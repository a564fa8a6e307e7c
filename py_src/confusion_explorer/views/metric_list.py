"""The whole catalogue: as the page's searchable list, and as the docs' glossary."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.catalogue import DECLARED
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.scores.catalogue import SCORE_METRICS

from .explain import symbolic
from .score_views import explained_scores


def _plain(text: str) -> str:
    return re.sub(r"[^\w+]", "", unicodedata.normalize("NFKD", text).casefold())


def grouped(search: str = "", scores: Iterable[Metric] = ()) -> dict[str, list[Metric]]:
    groups: dict[str, list[Metric]] = {}
    wanted = re.sub(r"^(?:macro|micro|weighted(?!kappa))_?", "", _plain(search))
    for metric in (*DECLARED, *scores):
        if any(wanted in _plain(name) for name in (metric.id, metric.name, metric.group, *metric.aliases)):
            groups.setdefault(metric.group, []).append(metric)
    return groups


def metrics_context(report: Report) -> dict[str, Any]:
    # Score metrics have their own section, so here they are only among a search's results.
    scores = explained_scores(report) if report.settings.search else []
    return {
        "groups": grouped(report.settings.search, (each.metric for each in scores)),
        "scores": {each.metric.id: each for each in scores},
    }


def glossary() -> str:
    lines = [
        "# Glossary",
        "",
        "Written from the catalogue by `python -m confusion_explorer.views.metric_list`. A class’s metric sets that "
        "class (here X) against the rest. Where it is averaged, its id also stands after `macro_`, `weighted_` and "
        "`micro_`.",
    ]
    for group, metrics in grouped("", SCORE_METRICS.values()).items():
        lines += [
            "",
            f"## {group}",
            "",
            "| Metric | Meaning | Formula | Range | Undefined when |",
            "|---|---|---|---|---|",
        ]
        for metric in metrics:
            formula = symbolic(metric.formula)
            cells = [
                f"**{metric.name}** `{metric.id}`"
                + " (averaged)" * metric.averaged
                + "".join(f", {a}" for a in metric.aliases),
                metric.meaning.format(c="X"),
                f"({formula.above}) / ({formula.below})" if formula.below else formula.above,
                metric.range_text,
                "; ".join(
                    filter(None, [metric.undefined.format(c="X"), "weights are fractional" * metric.needs_counts])
                ),
            ]
            lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(glossary(), end="")
