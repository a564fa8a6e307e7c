"""The catalogue by group, searchable by any of a metric's names."""

import re
import unicodedata
from collections.abc import Iterable

from confusion_explorer.stats.metrics.catalogue import DECLARED
from confusion_explorer.stats.metrics.metric import Metric


def _plain(text: str) -> str:
    return re.sub(r"[^\w+]", "", unicodedata.normalize("NFKD", text).casefold())


def grouped(search: str = "", scores: Iterable[Metric] = ()) -> dict[str, list[Metric]]:
    groups: dict[str, list[Metric]] = {}
    wanted = re.sub(r"^(?:macro|micro|weighted(?!kappa))_?", "", _plain(search))
    for metric in (*DECLARED, *scores):
        if any(wanted in _plain(name) for name in (metric.id, metric.name, metric.group, *metric.aliases)):
            groups.setdefault(metric.group, []).append(metric)
    return groups
