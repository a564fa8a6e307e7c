"""The catalogue by group, searchable by any of a metric's names."""

import re
import unicodedata
from collections.abc import Iterable

from confusion_explorer.analysis.vocabulary import VOCABULARIES
from confusion_explorer.stats.metrics.catalogue import DECLARED
from confusion_explorer.stats.metrics.metric import Metric


def _plain(text: str) -> str:
    """Without case, accents or punctuation, and with "user's", "users" and "user" alike."""
    text = re.sub(r"\b(user|producer)['’ʼ]?s\b", r"\1", unicodedata.normalize("NFKD", text).casefold())
    return re.sub(r"[^\w+]|[_ʼ]", "", text.replace("ratios", "ratio").replace("errors", "error"))


def _names(metric: Metric) -> list[str]:
    in_other_fields = (vocabulary.names.get(metric.id, "") for vocabulary in VOCABULARIES.values())
    return [metric.id, metric.name, metric.group, *metric.aliases, *in_other_fields]


def grouped(search: str = "", scores: Iterable[Metric] = ()) -> dict[str, list[Metric]]:
    groups: dict[str, list[Metric]] = {}
    wanted = re.sub(r"^(?:macro|micro|weighted(?!kappa))", "", _plain(search))
    for metric in (*DECLARED, *scores):
        if any(wanted in _plain(name) for name in _names(metric)):
            groups.setdefault(metric.group, []).append(metric)
    return groups
