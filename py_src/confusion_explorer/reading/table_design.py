"""From a table's count, weight, cluster and stratum columns to its design."""

from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import is_absent
from confusion_explorer.base.problems import Notice, Refusal, counted, quote
from confusion_explorer.base.words import natural_key
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.design import Design
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.sampling import Strata
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.table import Column, Table

from .answers import CodedTable
from .column_values import counts_in
from .labels import spellings
from .strata import StratumLabels, stratified


class TableDesign:
    """`is_counted` marks the rows of the model on show; None stands for all."""

    def __init__(
        self, table: Table, schema: Schema, options: ReadOptions, coded: CodedTable, is_counted: Array | None
    ) -> None:
        self._table, self._schema, self._coded = table, schema, coded
        self._is_counted = np.broadcast_to(True, len(table)) if is_counted is None else is_counted
        self.notices: list[Notice] = []
        self.design, self.strata = self._weighted(), Strata()
        if schema.cluster:
            self.design = replace(self.design, clusters=self._clusters(schema.cluster))
        if schema.stratum or options.stratum_size:
            self._stratify(options)

    def _lists_cells(self) -> bool:
        """Whether no pair of classes recurs, so that the rows are a ready-made matrix."""
        predicted, size = self._coded.answers[0].predicted, len(self._coded.classes)
        if predicted is None or len(self._table) > size**2:
            return False
        return len(np.unique(self._coded.truth.astype(np.intp) * size + predicted)) == len(self._table)

    def _weighted(self) -> Design:
        count, weight = self._schema.count, self._schema.weight
        counts, weights = (counts_in(self._table, column) if column else None for column in (count, weight))
        design = Design(counts, weights)
        if design.allows_inference or self._lists_cells():
            return design
        return Design(sampling_weights=design.weights)  # a fraction is no number of cases

    def _first_place(self, is_faulty: Array) -> str:
        return self._table.place_of(int(np.argmax(is_faulty)))

    def _clusters(self, column: Column) -> Array:
        coded = column.coded or column.encode(len(column))
        assert coded
        places: dict[str, int] = {}
        gaps = {value for value in coded.values if not value or (is_absent(value) and not column.is_typed)}
        of_value = [MISSING if value in gaps else places.setdefault(value, len(places)) for value in coded.values]
        clusters = np.array(of_value, np.intp)[coded.codes]
        is_alone = clusters == MISSING
        clusters[is_alone] = len(places) + np.arange(np.count_nonzero(is_alone))
        if (is_told := is_alone & self._is_counted).any():
            message = (
                f"{quote(column.name)} has no value in {counted(int(is_told.sum()), 'row')}, first at "
                f"{self._first_place(is_told).lower()}. Each was taken as a cluster of its own, so if they belong "
                "together the intervals are too narrow."
            )
            self.notices.append(Notice("missing-clusters", message))
        return clusters

    def _column_labels(self, column: Column) -> StratumLabels:
        if not (coded := column.coded):
            raise Refusal("too-large", f"{quote(column.name)} has too many values to name strata. Is it a cluster?")
        spelled = {value: value for value in coded.values} if column.is_typed else spellings([coded.values])
        identities = sorted(set(spelled.values()) - {""}, key=natural_key)
        places = {identity: place for place, identity in enumerate(identities)}
        codes = np.array([places.get(spelled[value], MISSING) for value in coded.values], np.intp)[coded.codes]
        if (is_lacking := (codes == MISSING) & self._is_counted).any():
            message = f"{self._first_place(is_lacking)} has no stratum in {quote(column.name)}. Every case needs one."
            raise Refusal("missing-strata", message)
        holds_classes = column in (self._schema.truth, self._schema.models[0].predicted)
        return StratumLabels(column.name, identities, codes, self._coded.classes if holds_classes else None)

    def _predicted_labels(self) -> StratumLabels | None:
        """As given: the sample was drawn before any class was recoded or merged, and whichever model is shown."""
        schema = replace(self._schema, models=(self._schema.first_given or self._schema.models[0],))
        as_given = CodedTable(self._table, schema, ReadOptions())
        predicted = as_given.answers[0].predicted
        return None if predicted is None else StratumLabels("", as_given.classes.ids, predicted, self._coded.classes)

    def _stratify(self, options: ReadOptions) -> None:
        column = self._schema.stratum
        if not column and self._schema.stacked_by and not options.pool:
            self.strata = Strata(problem="Stacked models each predict other classes. Choose the column of strata.")
        elif labels := self._column_labels(column) if column else self._predicted_labels():
            self.design, self.strata = stratified(self.design, labels, options.stratum_size, self._is_counted)
        else:
            problem = "There are only scores, so no predicted classes can be the strata. Choose the column of strata."
            self.strata = Strata(problem=problem)
