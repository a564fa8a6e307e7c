"""Join several files into one table, which has a row for each case of the file with the truth."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, Remedy, counted, quote
from confusion_explorer.base.words import FILE_MARK
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading import vocabulary
from confusion_explorer.reading.labels import spellings

from .aligned import AlignedColumn
from .ids import Match, are_the_same_cases
from .joined_schema import Joined, JoinedFile
from .keys import match_files
from .parts import Part

_NO_ANSWER, _NO_TRUTH = "has no prediction", "has no truth"
_REPEATED, _DISPUTED = "is repeated", "has another truth"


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
        self.part, self.match = part, match_files(truth, part)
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
        return f"by {quote(self.match.ours.name)}" if self.match else "by position"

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
        message = f"Left out in joining {quote(self.part.file_name)}: {'; '.join(told)}."
        return Notice("unmatched-ids", message, left_out="cases that could not be matched between the files")

    def columns(self) -> list[Column]:
        row_numbers = [ids.columns[0] for ids in self.part.ids if ids.is_counter and ids.name.startswith("column")]
        shared = [self.part.own_truth, *(self.match.theirs.columns if self.match else ()), *row_numbers]
        return [column for column in self.part.table.columns if column not in shared]


def _position_notices(truth: Part, alignments: Sequence[_Alignment]) -> list[Notice]:
    """Predictions that carry ids of their own may well have been shuffled."""
    notices = []
    for each in alignments:
        is_by_position = not each.match or (each.match.ours.is_counter and each.match.theirs.is_counter)
        unused = [ids.name for ids in each.part.ids if ids.is_plainly_id and is_by_position]
        if unused and not each.part.own_truth:
            message = (
                f"{quote(truth.file_name)} has nothing to match {quote(unused[0])} in {quote(each.part.file_name)}, "
                "so their rows were taken to be in the same order."
            )
            notices.append(Notice("joined-by-position", message))
    return notices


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
    keys = [column for each in alignments if each.match for column in each.match.ours.columns]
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
        notices=notices
        + [each.notice() for each in alignments if each.problems]
        + _position_notices(truth, alignments),
        class_names=next((part.table.class_names for part in (truth, *others) if part.table.class_names), ()),
        unmatched_ids=[(each.part.file_name, *problem) for each in alignments for problem in each.problems],
        id_choices=[column.name for column in truth.table.columns if column is not truth_column],
    )
    doubts = _order_notices(truth, others, as_joined[truth_column].name, files)
    ids = tuple(dict.fromkeys(as_joined[key] for key in keys))
    return table, Joined(as_joined[truth_column], files, ids, bool(truth.own_truth), doubts)
