"""The whole catalogue as the docs' glossary."""

from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.scores.catalogue import SCORE_METRICS
from confusion_explorer.views.blocks.formulas import symbolic
from confusion_explorer.views.blocks.metric_groups import grouped


def _line(metric: Metric) -> str:
    formula, name = symbolic(metric.formula), f"**{metric.name}** `{metric.id}`"
    if metric.averaged:
        name += " (averaged)"
    undefined_when = [metric.undefined.format(c="X")] if metric.undefined else []
    if metric.needs_counts:
        undefined_when.append("weights are fractional")
    cells = [
        ", ".join([name, *metric.aliases]),
        metric.meaning.format(c="X"),
        f"({formula.above}) / ({formula.below})" if formula.below else formula.above,
        metric.range_text,
        "; ".join(undefined_when),
    ]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def glossary() -> str:
    lines = [
        "# Glossary",
        "",
        "Written from the catalogue by `python -m confusion_explorer.views.exports.glossary`. A class’s metric sets "
        "that class (here X) against the rest. Where it is averaged, its id also stands after `macro_`, `weighted_` "
        "and `micro_`.",
    ]
    for group, metrics in grouped("", SCORE_METRICS.values()).items():
        lines += [
            "",
            f"## {group}",
            "",
            "| Metric | Meaning | Formula | Range | Undefined when |",
            "|---|---|---|---|---|",
        ]
        lines += map(_line, metrics)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(glossary(), end="")
