"""Which column is the truth, which the prediction, and what the others are for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote
from confusion_explorer.base.words import natural_key, words_of
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import ModelColumns, Schema
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.label_checks import check_not_regression
from confusion_explorer.reading.labels import spellings

from .score_columns import class_columns, class_named_by, is_score
from .side_columns import find_count, find_model
from .truth_and_guess import TruthAndGuess, is_identifier

_MOST_RIVALS = 8


@dataclass(frozen=True, eq=False)
class Proposal:
    schema: Schema
    notices: Sequence[Notice] = ()


@dataclass
class Roles:
    """The roles that are settled so far."""

    actual: Column
    predicted: Column | None = None
    score: Column | None = None
    per_class: dict[str, Column] = field(default_factory=dict)  # a score column for each class, by its label
    count: Column | None = None
    rivals: list[Column] = field(default_factory=list)  # other models' predictions or scores


def _chosen(table: Table, reference: str) -> Column | None:
    declined = reference == "none" and all(column.name != "none" for column in table.columns)
    return None if declined or not reference else table.find(reference)


def _says_guess(column: Column) -> bool:
    return words.predicted_strength(column.name) >= words.LIKELY or words.has_word(column.name, words.SCORE)


def _is_named_score(column: Column) -> bool:
    if words.has_word(column.name, words.SCORE):
        return bool(column.sample_numbers)
    return words.predicted_strength(column.name) >= words.SURE and is_score(column)


def _shared_words(one: Column, other: Column) -> int:
    return len(set(words_of(one.name)) & set(words_of(other.name)))


class _Assignment:
    """Starts from the likeliest pair, a truth and a guess, which may be predictions or scores."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table, self.options, self.pairing = table, options, TruthAndGuess(table)
        self.given_actual, self.given_guess = _chosen(table, options.actual), _chosen(table, options.predicted)
        score, count = _chosen(table, options.score), _chosen(table, options.count)
        if self.given_actual and self.given_actual is self.given_guess:
            message = f"{quote(self.given_actual.name)} is both actual and predicted. Choose another."
            raise Refusal("missing-column", message)
        self.wants_score = options.predicted == "none" and not self.given_guess
        fixed_guess = self.given_guess or (score if self.wants_score else None)
        actual, guess = self.pairing.best_pair(self.given_actual, fixed_guess, count)
        if score and not self.given_guess and (is_score(guess) or not self.pairing.are_alike(actual, guess)):
            guess = score
        self.actual, self.guess, self.roles = actual, guess, Roles(actual, score=score, count=count)
        self.truth = self.pairing.truth(actual, guess)
        self.knows_actual = bool(self.given_actual) or self.truth >= words.LIKELY
        self.knows_guess = _says_guess(guess) or bool(self.given_guess) or guess is score
        self.are_unrelated = self.pairing.overlap(actual, guess) == 0 and not is_score(guess)
        others = self.pairing.candidates([actual, guess, count])
        self.alike_columns = [column for column in others if self.pairing.are_alike(actual, column)]
        least = max(words.LIKELY, self.truth - 0.5)
        self.other_truths = [column for column in self.alike_columns if self.pairing.truth(column, guess) >= least]

    def free(self) -> list[Column]:
        roles = self.roles
        taken = {self.actual, self.guess, roles.score, roles.count, *roles.per_class.values(), *roles.rivals}
        return [column for column in self.table.columns if column not in taken]

    def check_truth(self) -> None:
        if self.knows_actual:
            return
        actual, guess = self.actual, self.guess
        is_unfit = is_identifier(actual) or (actual.is_fractional and not guess.is_fractional)
        is_leftover = _says_guess(guess) and self.are_unrelated and (is_unfit or len(self.table.columns) > 2)
        if is_leftover or words.predicted_strength(actual.name) >= words.SURE:
            raise self.pairing.no_column("actual")

    def place_guess(self) -> None:
        roles, guess = self.roles, self.guess
        if not self.options.score:
            taken = (self.actual, roles.count, self.given_guess)
            roles.per_class = class_columns(self.actual, [c for c in self.table.columns if c not in taken])
        is_stray = self.are_unrelated and not self.knows_guess
        if guess in roles.per_class.values():
            self.knows_guess = True
        elif guess is roles.score or self.pairing.holds_scores(guess, self.actual):
            roles.score = roles.score or guess
        elif roles.per_class and (self.wants_score or is_stray):
            self.knows_guess = True
        elif is_stray and (is_identifier(guess) or len(self.table.columns) > 2):
            raise self.pairing.no_column("predicted")
        else:
            roles.predicted = guess

    def is_certain(self) -> bool:
        if self.knows_actual and self.knows_guess:
            return bool(self.given_actual) or not self.other_truths
        # One sure name will do if only one other column has the same words. Numbers can agree by chance.
        has_sure_name = max(self.truth, words.predicted_strength(self.guess.name)) >= words.SURE
        has_one_partner = not self.alike_columns and self.pairing.are_alike(self.actual, self.guess)
        are_words = not self.actual.sample_numbers and not self.pairing.holds_bits(self.actual)
        are_both_truths = words.actual_strength(self.guess.name) >= words.LIKELY
        return has_sure_name and has_one_partner and are_words and not are_both_truths

    def doubt(self) -> Notice:
        actual, guess = self.actual.name, self.guess.name
        role = "predicted" if self.roles.predicted else "score"
        remedies = [Remedy("Swap them", {"actual": guess, "predicted": actual})] if self.roles.predicted else []
        for other in (self.other_truths or self.alike_columns)[:2]:
            remedies.append(Remedy(f"Use {quote(other.name)} as actual", {"actual": other.name}))
        if self.table.has_header is not None and not words.names_a_role(actual):
            text, value = ("data", "no") if self.table.has_header else ("a header", "yes")
            remedies.append(Remedy(f"The first row is {text}", {"header": value, "actual": "", "predicted": ""}))
        message = f"The names leave a doubt, so {quote(actual)} was taken as actual and {quote(guess)} as {role}."
        return Notice("columns-assumed", message, remedies)

    def _is_rival(self, column: Column) -> bool:
        """Any yes-or-no feature has the labels 0 and 1, so there the name must speak for it too."""
        is_plausible = words.predicted_strength(column.name) > 0 or not self.pairing.holds_bits(column)
        is_other = is_identifier(column) or is_score(column) or words.actual_strength(column.name) >= words.LIKELY
        return is_plausible and not is_other and column not in self.other_truths

    def _belongs_to_other_model(self, score: Column) -> bool:
        """prob_b goes with pred_b, even where pred_a has no score of its own."""
        ours = _shared_words(score, self.guess)
        return any(_shared_words(score, rival) > ours for rival in self.roles.rivals if rival is not score)

    def place_scores_and_rivals(self) -> None:
        roles, free = self.roles, self.free()
        scores = list(filter(_is_named_score, free))
        if roles.predicted:
            roles.rivals = [column for column in self.alike_columns if column in free and self._is_rival(column)]
        own = [score for score in scores if not self._belongs_to_other_model(score)]
        if own and not (self.options.score or roles.score or roles.per_class):
            roles.score = max(own, key=lambda score: _shared_words(score, self.guess))
        if roles.score and not roles.predicted:
            roles.rivals = scores if _says_guess(self.guess) else [c for c in free if c in scores or is_score(c)]

    def _model(self, name: str, predicted: Column | None, score: Column | None) -> ModelColumns:
        sides = [column.coded.values for column in (self.actual, predicted) if column and score and column.coded]
        labels = sorted(set(spellings(sides).values()) - {""}, key=natural_key)
        return ModelColumns(name, predicted, score, (score and class_named_by(score, labels)) or "")

    def _own_score(self, rival: Column) -> Column | None:
        scores = [score for score in self.free() if _is_named_score(score)]
        own = [score for score in scores if _shared_words(score, rival) > _shared_words(score, self.guess)]
        return max(own, key=lambda score: _shared_words(score, rival), default=None)

    def models(self) -> tuple[ModelColumns, ...]:
        roles = self.roles
        column = roles.predicted or roles.score
        shown = self._model(column.name if column and roles.rivals else "", roles.predicted, roles.score)
        if roles.per_class:
            # As in scikit-learn, the first class wins a tie.
            in_order = {label: roles.per_class[label] for label in sorted(roles.per_class, key=natural_key)}
            shown = replace(shown, class_scores=in_order, score_class=next(iter(roles.per_class)))
        rivals = [
            self._model(rival.name, rival, self._own_score(rival))
            if roles.predicted
            else self._model(rival.name, None, rival)
            for rival in roles.rivals[:_MOST_RIVALS]
        ]
        return shown, *rivals


def propose_schema(table: Table, options: ReadOptions) -> Proposal:
    assignment = _Assignment(table, options)
    roles = assignment.roles
    assignment.check_truth()
    assignment.place_guess()
    notices = [] if assignment.is_certain() else [assignment.doubt()]
    if not options.count:
        pair = [roles.actual, roles.predicted] if roles.predicted else []
        roles.count, about_count = find_count(assignment.free(), pair, table.columns[-1])
        notices += about_count
    assignment.place_scores_and_rivals()
    check_not_regression(roles.actual, roles.predicted or roles.score)
    ids = tuple(column for column in table.columns if words.has_word(column.name, words.ID))
    stacked_by = find_model(assignment.free(), roles.actual)
    return Proposal(Schema(roles.actual, assignment.models(), roles.count, stacked_by, ids), notices)
