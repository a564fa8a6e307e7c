"""From a table and its schema to cases."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, counted, quote, quote_all
from confusion_explorer.model.cases import Cases, Model
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.design import Design
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.scores import Scores
from confusion_explorer.model.table import Table

from . import score_kinds
from .answers import Answers, CodedTable
from .column_values import scores_in
from .counts import check_total, check_weights
from .label_notices import label_notices
from .positive_class import assumed_class, positive_class
from .result import Reading
from .stacked_models import rows_by_model, shown_model, stacking_notice
from .table_design import TableDesign


def _both(one: Array | None, other: Array | None) -> Array | None:
    """Of two masks, where None stands for every row."""
    if one is None or other is None:
        return other if one is None else one
    return np.asarray(one & other)


def _present(codes: Array | None) -> Array | None:
    return codes != MISSING if codes is not None and codes.min() == MISSING else None


class _TableReader:
    def __init__(self, table: Table, schema: Schema, options: ReadOptions) -> None:
        self.table, self.schema, self.options = table, schema, options
        self.coded = CodedTable(table, schema, options)
        stacked = rows_by_model(schema.stacked_by) if schema.stacked_by and not options.pool else {}
        self.stacked = stacked if len(stacked) > 1 else {}
        self.shown_name = shown_model(self.stacked, options.model) if self.stacked else ""

    def entries(self) -> list[tuple[str, Answers, Array | None]]:
        """Each model's name, its answers, and the rows that are its own."""
        first, *rivals = self.coded.answers
        own_rows = self.stacked.get(self.shown_name)
        return [
            (self.shown_name or first.columns.name, first, own_rows),
            *((name, first, rows) for name, rows in self.stacked.items() if name != self.shown_name),
            *((rival.columns.name, rival, own_rows) for rival in rivals),
        ]

    def model(self, name: str, answers: Answers, own_rows: Array | None) -> Model:
        answered = _both(own_rows, _both(_present(self.coded.truth), _present(answers.predicted)))
        if answers.predicted is None and answers is self.coded.answers[0]:
            assert answers.columns.score
            is_unscored = np.isnan(scores_in(self.table, answers.columns.score))
            answered = _both(answered, ~is_unscored if is_unscored.any() else None)
        is_recoded = bool(self.coded.coding.recodings(answers.origin))
        return Model(name, answers.predicted, answers.origin, is_recoded, answered, answers.scored_classes)

    def check(self, shown: Cases) -> None:
        if not len(shown):
            raise Refusal("empty", "No row has both an actual and a predicted value. Check the chosen columns.")
        limits.CLASSES.check(len(shown.classes))
        if shown.design.weights is not None:
            check = check_total if shown.design.sampling_weights is None else check_weights
            check(shown.design.weights)
        score = self.schema.models[0].score
        if score and shown.model.predicted is None and len(shown.classes) != 2:
            raise Refusal(
                "not-classes",
                f"{quote(score.name)} holds scores, which can decide between two classes, but "
                f"{quote(self.schema.truth.name)} has {len(shown.classes):,}: {quote_all(shown.classes.names)}. "
                "Give predicted classes, or a score column per class.",
            )

    def score_loader(
        self, answers: Answers, shown: Cases, assumed: int, own_cases: Callable[[], Cases]
    ) -> Callable[[], Scores | None] | None:
        column, classes = answers.columns.score, shown.classes
        if answers.class_scores:
            return cache(lambda: score_kinds.from_class_columns(answers.class_scores, own_cases()))
        if not column:
            return None
        named = classes.code_of(answers.columns.score_class)
        is_shown_column = answers is self.coded.answers[0]
        code = assumed if named is None else named
        if self.options.score_for and (is_shown_column or named is None):
            code = classes.find(self.options.score_for)
        direction = score_kinds.Direction(
            classes.ids[code],
            is_chosen=bool(self.options.score_for) and is_shown_column,
            is_named=named is not None and not self.schema.is_stated,
            is_convention=self.schema.is_stated,
        )
        return cache(lambda: score_kinds.from_one_column(column, own_cases(), direction, is_merged=answers.is_merged))

    def missing_notices(self, model: Model, design: Design) -> list[Notice]:
        if model.answered is None:
            return []
        left_out = _both(~model.answered, self.stacked.get(self.shown_name))
        if left_out is None or not left_out.any():
            return []
        first = self.table.place_of(int(np.argmax(left_out))).lower()
        rows = counted(int(left_out.sum()), "row")
        message = f"Left out for a missing value: {rows}, first at {first}."
        truth, total = self.coded.truth, design.total
        unanswered = total(left_out & (truth != MISSING))
        if unanswered and model.predicted is not None:
            accuracy = total(model.answered & (truth == model.predicted)) / (total(model.answered) + unanswered)
            cases = design.counts_of(np.flatnonzero(left_out & (truth != MISSING))).sum()
            message += f" With the {cases:,.10g} unanswered counted as wrong, accuracy is {accuracy:.4g}."
        return [Notice("missing-values", message, left_out=f"{rows} with a missing value")]

    def summary(self, rows: int) -> str:
        model = self.schema.models[0]
        roles = {
            "actual": self.schema.truth,
            "predicted": model.predicted,
            "score": model.score,
            **self.schema.design_columns,
        }
        told = [f"{role} = {column.name}" for role, column in roles.items() if column]
        if model.class_scores and model.name and not model.predicted:
            told.append(f"model = {model.name}")
        if model.class_scores:
            told.append("a score column per class" if model.predicted else "predicted = the class with the top score")
        if self.schema.name_columns:
            told.append(f"names = {self.schema.name_columns[0].name}")
        if self.shown_name:
            told.append(f"model = {self.shown_name}")
        return f"{counted(rows, 'row')}; {', '.join(told)}"

    def read(self) -> Reading:
        entries, options, first = self.entries(), self.options, self.coded.answers[0]
        models = tuple(self.model(*entry) for entry in entries)
        sampled = TableDesign(self.table, self.schema, options, self.coded, models[0].answered)
        cases = Cases(
            self.coded.classes, self.coded.truth, models, sampled.design, table=self.table, ids=self.schema.ids
        )
        shown = cases.of_model(0)
        self.check(shown)
        assumed = assumed_class(shown, options)
        scored = first.columns.score_class or next(iter(first.class_scores), "")
        has_scores = first.class_scores or first.columns.score
        if self.schema.is_stated and first.columns.score and not options.positive:
            options = replace(options, positive=scored if shown.classes.code_of(scored) is not None else "")
        positive = shown.classes.ids[positive_class(shown, options, assumed, scored if has_scores else "")]
        cases, shown = (replace(each, positive_class=positive) for each in (cases, shown))

        def with_scores(position: int) -> Model:
            loader = self.score_loader(
                entries[position][1], shown, assumed, lambda: cases.of_model(position) if position else shown
            )
            return replace(models[position], load_scores=loader)

        scored_cases = replace(cases, models=tuple(map(with_scores, range(len(models)))))
        scored_shown = replace(shown, models=(replace(shown.model, load_scores=scored_cases.model.load_scores),))
        notices = self.missing_notices(models[0], sampled.design) + sampled.notices
        if self.schema.stacked_by and self.stacked:
            notices.insert(0, stacking_notice(self.schema.stacked_by, list(self.stacked), self.shown_name))
        if first.is_merged and has_scores:
            notices += score_kinds.lost_in_merging(scored_shown)
        if first.predicted is not None:
            notices += label_notices(scored_shown, self.schema.truth.name, is_gathered=options.gather)
        summary, labels = self.summary(len(shown)), self.coded.coding.labels
        if sampled.design.has_stratum_sizes and not self.schema.stratum:
            mapped = self.schema.first_given or first.columns
            summary += f"; strata = the classes of {mapped.predicted.name if mapped.predicted else 'the top scores'}"
        return Reading(
            scored_cases,
            scored_shown,
            summary,
            notices,
            labels,
            assumed,
            self.schema,
            list(self.stacked),
            strata=sampled.strata,
        )


def _with_chosen_model_first(schema: Schema, options: ReadOptions) -> Schema:
    if not options.model or schema.stacked_by or len(schema.models) == 1:
        return schema
    name = shown_model([model.name for model in schema.models], options.model)
    return replace(schema, models=tuple(sorted(schema.models, key=lambda model: model.name != name)))


def read_table(table: Table, schema: Schema, options: ReadOptions) -> Reading:
    options = replace(options, names=options.names or tuple(schema.class_names.items()))
    return _TableReader(table, _with_chosen_model_first(schema, options), options).read()
