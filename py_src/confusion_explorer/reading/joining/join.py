"""Join several files into one table, which has a row for each case of the file with the truth."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, Remedy, counted, quote, quote_all
from confusion_explorer.base.words import FILE_MARK
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading import vocabulary
from confusion_explorer.reading.labels import spellings

from .aligned import AlignedColumn
from .ids import Match, are_the_same_cases, matches, name_other_cases
from .joined_schema import Joined, JoinedFile
from .parts import Part

_NO_ANSWER, _NO_TRUTH = "has no prediction", "has no truth"
_REPEATED, _DISPUTED = "is repeated", "has another truth"


def _match(truth: Part, other: Part) -> Match | None:
    """None for a join by position."""
    if truth.chosen_ids and other.chosen_ids:
        chosen = Match(truth.chosen_ids[0], other.chosen_ids[0])
        match = chosen if chosen.share else None
    else:
        match = next(matches(truth.ids, other.ids), None)
    if match:
        return match
    names = f"{quote(truth.file_name)} and {quote(other.file_name)}"
    is_as_long = len(truth.table) == len(other.table)
    if truth.chosen_ids or other.chosen_ids or name_other_cases(truth.ids, other.ids):
        ours, theirs = (quote_all(part.ids[0].values[:2]) if part.ids else "none" for part in (truth, other))
        remedies = [Remedy("Join them by position", {"id": "none"})] if is_as_long else []
        message = f"{names} have no id in common: the first has {ours} and the second {theirs}."
        raise Refusal("not-joined", message, remedies)
    if not is_as_long:
        raise Refusal(
            "length-mismatch",
            f"{names} share no column of unique ids, and they have {len(truth.table):,} and {len(other.table):,} rows, "
            "so they cannot be joined by position either. Add an id to both, or look for a missing row.",
        )
    return None


def _truth_column(truth: Part, others: Sequence[Part], keys: Sequence[Column]) -> Column:
    answers = {cell for other in others for column in other.table.columns[:50] for cell in column.sample}

    def merit(column: Column) -> tuple[float, bool, bool]:
        labels = set(column.sample)
        return vocabulary.actual_strength(column.name), labels <= answers, len(labels) < len(column.sample)

    columns = [column for column in truth.table.columns[:200] if column not in keys] or truth.table.columns
    return truth.own_truth or max(reversed(columns), key=merit)


class _Alignment:
    """One further file's rows, in the order of the truth's."""

    def __init__(self, truth: Part, part: Part) -> None:
        self.part, self.match = part, _match(truth, part)
        self.rows = self.match.rows.copy() if self.match else np.arange(len(truth.table))
        self.problems = list(self._id_problems(self.match)) if self.match else []

    @staticmethod
    def _id_problems(match: Match) -> Iterator[tuple[str, str]]:
        ours, theirs = match.ours.values, match.theirs.values
        repeated = match.ours.repeated | match.theirs.repeated
        is_matched = np.zeros(len(theirs), bool)
        is_matched[match.rows[match.rows != MISSING]] = True
        for ids, unmatched, problem in ((ours, match.rows == MISSING, _NO_ANSWER), (theirs, ~is_matched, _NO_TRUTH)):
            yield from ((ids[row], problem) for row in np.flatnonzero(unmatched).tolist() if ids[row] not in repeated)
        yield from ((id, _REPEATED) for id in sorted(repeated))

    def leave_out_disputes(self, truth: Column, truth_file: str) -> None:
        """Where the file has a truth of its own, it must be the same one."""
        own = self.part.own_truth and AlignedColumn("", self.part.own_truth, self.rows).coded
        if not own or not truth.coded:
            return
        spelled = spellings([truth.coded.values, own.values])
        code = {label: position for position, label in enumerate(dict.fromkeys(["", *spelled.values()]))}
        ours, theirs = (
            np.array([code[spelled[text]] for text in side.values])[side.codes] for side in (truth.coded, own)
        )
        known = np.flatnonzero((ours > 0) & (theirs > 0))
        agree = ours[known] == theirs[known]
        if not agree.all() and not are_the_same_cases(agree, ours[known], by_id=bool(self.match)):
            raise Refusal(
                "not-joined",
                f"{quote(truth_file)} and {quote(self.part.file_name)} disagree on the truth of "
                f"{np.count_nonzero(~agree):,} of {counted(len(known), 'case')}, matched {self.how}. If they are "
                "other cases, pin one and open the other, or use --against.",
            )
        for row in known[~agree].tolist():
            self.rows[row] = MISSING
            self.problems.append((self.match.ours.values[row] if self.match else f"row {row + 1}", _DISPUTED))

    @property
    def how(self) -> str:
        return f"by {quote(self.match.ours.column.name)}" if self.match else "by position"

    def notice(self) -> Notice:
        counts = Counter(problem for _, problem in self.problems)
        first = {problem: id for id, problem in reversed(self.problems)}
        plural = {_NO_ANSWER: "have no prediction", _NO_TRUTH: "have no truth", _REPEATED: "are repeated"}
        told = [
            f"1 id {problem} ({quote(first[problem])})"
            if count == 1
            else f"{count:,} ids {plural.get(problem, 'have another truth')} (such as {quote(first[problem])})"
            for problem, count in counts.items()
        ]
        return Notice("unmatched-ids", f"Left out in joining {quote(self.part.file_name)}: {'; '.join(told)}.")

    def columns(self) -> list[Column]:
        row_numbers = [ids.column for ids in self.part.ids if ids.is_counter and ids.column.name.startswith("column")]
        shared = [self.part.own_truth, self.match and self.match.theirs.column, *row_numbers]
        return [column for column in self.part.table.columns if column not in shared]


def _order_notices(truth: Part, others: Sequence[Part], truth_name: str, files: Sequence[JoinedFile]) -> list[Notice]:
    rival = next((at for at, other in enumerate(others) if other.claim_to_truth == truth.claim_to_truth), None)
    if rival is None or truth.own_truth:
        return []
    swaps = [
        Remedy("Swap them", {"actual": column.name, "predicted": truth_name})
        for column in files[rival + 1].columns
        if len(files[rival + 1].columns) == 1
    ]
    message = f"The names do not say which file holds the truth, so it was taken from {quote(truth.file_name)}."
    return [Notice("columns-assumed", message, swaps)]


def _distinct_names(parts: Sequence[Part]) -> list[str]:
    names = [part.name for part in parts]
    return [f"{name} {position}" if names.count(name) > 1 else name for position, name in enumerate(names, 1)]


def join(parts: Sequence[Part]) -> tuple[Table, Joined]:
    truth = max(parts, key=lambda part: part.claim_to_truth)
    others = [part for part in parts if part is not truth]
    alignments = [_Alignment(truth, part) for part in others]
    keys = [each.match.ours.column for each in alignments if each.match]
    truth_column = _truth_column(truth, others, keys)
    for each in alignments:
        each.leave_out_disputes(truth_column, truth.file_name)

    every_row = np.arange(len(truth.table))
    sides: list[tuple[list[Column], Array]] = [(truth.table.columns, every_row)]
    sides += [(each.columns(), each.rows) for each in alignments]
    times_named = Counter(column.name for columns, _ in sides for column in columns)
    files = []
    for name, (columns, rows) in zip(_distinct_names([truth, *others]), sides, strict=True):
        names = [f"{each.name}{FILE_MARK}{name}" if times_named[each.name] > 1 else each.name for each in columns]
        files.append(JoinedFile(name, [AlignedColumn(*pair, rows) for pair in zip(names, columns, strict=True)]))
    as_joined = dict(zip(truth.table.columns, files[0].columns, strict=True))

    notices = [
        Notice(notice.code, f"{quote(part.file_name)}: {notice.message}")
        for part in parts
        for notice in part.table.notices
    ]
    table = replace(
        truth.table,
        columns=[column for file in files for column in file.columns],
        form=f"{len(parts)} files, joined {' and '.join(dict.fromkeys(each.how for each in alignments))}",
        has_header=None,
        notices=notices + [each.notice() for each in alignments if each.problems],
        class_names=next((part.table.class_names for part in (truth, *others) if part.table.class_names), ()),
        unmatched_ids=[(each.part.file_name, *problem) for each in alignments for problem in each.problems],
    )
    doubts = _order_notices(truth, others, as_joined[truth_column].name, files)
    id_names = list(dict.fromkeys(column.name for column in [*keys, *(ids.column for ids in truth.ids)]))
    ids = tuple(dict.fromkeys(as_joined[key] for key in keys))
    return table, Joined(as_joined[truth_column], files, ids, id_names, bool(truth.own_truth), doubts)
