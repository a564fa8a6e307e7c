"""Choosing among a workbook's sheets, or an archive's files."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.reading.formats.plausibility import Fit, judge
from confusion_explorer.reading.source import Parsed, as_sheet, named_sheet, other_sheets

_MOST_TRIED = 200


def _among(parsed: Parsed, names: Sequence[str], name: str, options: ParseOptions) -> Parsed:
    """Where the part has parts of its own, they are listed in its place."""
    if len(parsed.sheets) < 2:
        return as_sheet(parsed, names, name, options)
    place = names.index(name)
    every = [*names[:place], *(f"{name}/{inner}" for inner in parsed.sheets), *names[place + 1 :]]
    notices = [notice for notice in parsed.notices if notice.code != "several-sheets"]
    return as_sheet(replace(parsed, notices=notices), every, f"{name}/{parsed.sheet}", options)


def best_part(
    names: Sequence[str],
    parse: Callable[[str], Parsed],
    options: ParseOptions,
    noun: str,
    active: str = "",
    hidden: Collection[str] = (),
) -> Parsed:
    """The chosen part, or else the first of those that fit best. A hidden one is the last resort."""
    preferred = sorted(names, key=lambda name: (name in hidden, name != active))[:_MOST_TRIED]
    tried = [named_sheet(names, options.sheet)] if options.sheet else preferred
    first_by_rank: dict[tuple[bool, bool, Fit], Parsed] = {}
    refusals = []
    for name in tried:
        try:
            parsed = parse(name)
        except Refusal as refusal:
            remedies = other_sheets(names, name)
            refusals.append(Refusal(refusal.code, f"{noun} {quote(name)}: {refusal}", remedies))
            continue
        fit = judge(parsed.content).fit if len(tried) > 1 else Fit.CLEAR
        first_by_rank.setdefault((fit is Fit.UNUSABLE, name in hidden, fit), _among(parsed, names, name, options))
        if fit is Fit.CLEAR:
            break
    if first_by_rank:
        return first_by_rank[min(first_by_rank)]
    raise min(refusals, key=lambda refusal: refusal.code == "empty", default=Refusal("empty", "The workbook is empty."))
