"""Which column is the truth, which are each model's, and what the others are for."""

from collections.abc import Sequence
from dataclasses import dataclass

from confusion_explorer.base.problems import Notice, Refusal, quote
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.role import SCORE_KINDS
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.measurements import Measurements

from . import doubts, missing_columns
from .class_names import check_stated_names, names_by_code, names_column
from .class_scores import Family, find_families
from .count_column import find_count, find_weight
from .likeness import share_labels
from .models import Draft, rival_predictions, rival_scores, share_out_families, share_out_scores
from .profile import Profile
from .stacking_column import check_stated_stacking, find_stacking
from .stated import chosen_name, grouping_name, place_stated_scores, settle_partial_families, stated_roles
from .truth_and_guess import best_pair, candidates_among, holds_scores, truth_strength


@dataclass(frozen=True, eq=False)
class Proposal:
    schema: Schema
    notices: Sequence[Notice] = ()


class _Proposer:
    """Starts from the likeliest pair, a truth and a guess, and gives out the other roles one kind after another."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table, self.options = table, options
        roles = stated_roles(table, options)
        by_name = {column.name: Profile(column, roles.get(column.name)) for column in table.columns}
        self.columns = list(by_name.values())
        self.stated = {by_name[name]: role for name, role in roles.items()}
        self.given_truth = self._stated_as("actual")
        self.given_guess = by_name.get(chosen_name(table, options.predicted))
        self.given_score = by_name.get(chosen_name(table, options.score))
        self.cluster = by_name.get(grouping_name(table, options, "cluster"))
        self.stratum = by_name.get(grouping_name(table, options, "stratum"))
        if self.given_guess and self.given_guess is self.given_truth:
            message = f"{quote(self.given_guess.name)} is both actual and predicted. Choose another."
            raise Refusal("missing-column", message)
        self.wants_score = options.predicted == "none" and not self.given_guess
        self.candidates = candidates_among(self._unstated_or("predicted", *SCORE_KINDS))
        self.truth, self.guess = self._pair()
        self.others = [column for column in self.candidates if column not in (self.truth, self.guess)]
        self.models: list[Draft] = []
        self.taken = {self.truth}

    def _stated_as(self, kind: str) -> Profile | None:
        return next((column for column in self.stated if column.stated_kind == kind), None)

    def _unstated_or(self, *kinds: str) -> list[Profile]:
        return [column for column in self.columns if not column.stated_kind or column.stated_kind in kinds]

    def _free(self, *stated_kinds: str) -> list[Profile]:
        taken = self.taken.union(*(model.columns for model in self.models))
        return [column for column in self._unstated_or(*stated_kinds) if column not in taken]

    def _pair(self) -> tuple[Profile, Profile]:
        score = self.given_score
        fixed_guess = self.given_guess or (score if self.wants_score else None)
        truths = [self.given_truth] if self.given_truth else [each for each in self.candidates if not each.stated_kind]
        scores = [each for each in self.candidates if self.wants_score and each.could_be_score]
        pair = best_pair(truths, [fixed_guess] if fixed_guess else scores or self.candidates)
        if not pair:
            if truths and (self.given_truth or not truths[0].says_guess):
                raise missing_columns.no_predictions(self.table, truths[0])
            raise missing_columns.no_truth(self.table)
        truth, guess = pair
        if score and not self.given_guess and (holds_scores(truth, guess) or not share_labels(truth, guess)):
            return truth, score
        return truth, guess

    def _check_truth(self) -> None:
        if not self.given_truth and missing_columns.lacks_truth(self.truth, self.guess, self.others):
            raise missing_columns.no_truth(self.table)

    def _families(self) -> list[Family]:
        if self.options.score:
            return []
        columns = [column for column in self._free(*SCORE_KINDS) if column is not self.given_guess]
        return find_families(self.truth, columns)

    def _shown_model(self, families: list[Family]) -> Draft:
        """A family that becomes the model is taken off the list."""
        truth, guess = self.truth, self.guess
        is_score = guess is self.given_score or holds_scores(truth, guess)
        is_vouched_for = guess.says_guess or bool(guess.stated_kind)
        is_stray = not (is_score or is_vouched_for) and missing_columns.lacks_predictions(truth, guess, self.others)
        usable = [family for family in families if guess in family.columns.values()]
        if not usable and not guess.stated_kind and (is_stray or is_score or self.wants_score):
            usable = families
        for family in usable:
            if (model := Draft.of_family(family, truth)).class_scores:
                if not self.given_truth:
                    missing_columns.check_not_a_matrix(truth, model.columns)
                families.remove(family)
                return model
        if is_score:
            if not self.given_truth and missing_columns.are_answers_with_confidence(truth, guess):
                raise missing_columns.no_truth(self.table)
            return Draft.of_score(guess)
        if is_stray:
            raise missing_columns.no_predictions(self.table, truth)
        if not guess.stated_kind:
            missing_columns.check_not_a_copy(truth, guess, self.others)
        return Draft.of_predictions(guess)

    def _class_names(self, shown: Draft) -> tuple[dict[str, str], list[Profile]]:
        """Each code's name, and the columns that give them."""
        free = [column for column in self._free("names") if column in self.others or column.stated_kind]
        sides = []
        for codes in filter(None, (self.truth, shown.predicted)):
            if names := names_column(codes, free):
                sides.append((codes, names))
                free.remove(names)
        columns = [names for _, names in sides]
        check_stated_names(self.columns, columns)
        by_code = names_by_code(sides)
        if len(sides) == 2 and not by_code and not (self.given_truth or self.given_guess):
            self.truth, self.guess = columns  # the two sides number the classes differently
            self.models[0] = Draft.of_predictions(self.guess)
        self.taken.update(*sides)
        return by_code, columns if by_code else []

    def _doubts(self, shown: Draft, tasks: Sequence[tuple[Profile, Profile]]) -> list[Notice]:
        truth, guess, others = self.truth, self.guess, self.others
        if tasks and not self.given_truth:
            return [doubts.tasks_notice(truth, guess, tasks)]
        knows_truth = bool(self.given_truth) or truth_strength(truth, guess) >= words.LIKELY
        knows_guess = guess.says_guess or bool(guess.stated_kind) or not (shown.predicted or shown.score)
        if knows_truth and knows_guess:
            is_certain = bool(self.given_truth) or not doubts.other_truths(truth, guess, others)
        else:
            is_certain = doubts.one_name_settles(truth, guess, others)
        role = "predicted" if shown.predicted else "score"
        return [] if is_certain else [doubts.columns_notice(self.table, truth, guess, others, role)]

    def _add_rivals(self, families: Sequence[Family]) -> None:
        shown, truth = self.models[0], self.truth
        if shown.predicted:
            free = set(self._free()) - set(doubts.other_truths(truth, self.guess, self.others))
            self.models += rival_predictions(truth, shown.predicted, [each for each in self.others if each in free])
        for column in self._free("predicted"):
            if column.stated_kind:
                self.models.append((Draft.of_score if holds_scores(truth, column) else Draft.of_predictions)(column))
        self.models += share_out_families(families, self.models, truth)
        if shown.score and not shown.predicted:
            self.models += rival_scores(shown.score, self._free())
        share_out_scores(self._free(), self.models)

    def _place_scores(self) -> list[Notice]:
        self.models.sort(key=lambda model: model.name != self.options.model)  # a chosen score is for the chosen model
        shown = self.models[0]
        if self.options.score and shown.predicted:
            shown.score = None
        stated = {column: role for column, role in self.stated.items() if column is not self.given_score}
        place_stated_scores(stated, self.models, self.truth, self.table)
        if self.given_score and shown.predicted:
            shown.score, shown.score_class, shown.class_scores = self.given_score, "", {}
        return [*settle_partial_families(self.models, self.truth), *self.models[0].notices]

    def _count(self, shown: Draft) -> tuple[Profile | None, list[Notice]]:
        if (stated := self._stated_as("count")) or self.options.count:
            return stated, []
        pair = [self.truth, shown.predicted] if shown.predicted else []
        return find_count(self._free(), pair, self.table.columns[-1])

    def _weight(self) -> tuple[Profile | None, list[Notice]]:
        if (stated := self._stated_as("weight")) or self.options.weight or self.options.count == "none":
            return stated, []
        return find_weight(self._free())

    def _stacking(self, count: Profile | None) -> Profile | None:
        if stated := self._stated_as("model"):
            check_stated_stacking(stated)
            return stated
        return find_stacking(self._free("id"), self.truth, count, self.cluster)

    def _ids(self) -> list[Profile]:
        named = [column for column in self._unstated_or() if words.has_word(column.name, words.ID)]
        return [column for column in self.stated if column.stated_kind == "id"] + named

    def propose(self) -> Proposal:
        measurements = Measurements(self.truth.column, self.guess.column)
        if not measurements.are_near:
            self._check_truth()
        families = self._families()
        self.models.append(self._shown_model(families))
        self.taken.update(*(family.columns.values() for family in families))
        notices = []
        if self.models[0].predicted or self.models[0].score:
            notices += measurements.check(have_same_labels=share_labels(self.truth, self.guess))
        class_names, name_columns = self._class_names(self.models[0])
        shown = self.models[0]
        self.taken.update(each for each in (self.cluster, self.stratum) if each and not each.says_guess)
        self.others = [column for column in self.others if column not in self.taken]
        tasks = doubts.other_tasks(self.truth, self.others)
        self.taken.update(*tasks)
        notices += self._doubts(shown, tasks)
        count, about_count = self._count(shown)
        self.taken.update(filter(None, [count]))
        weight, about_weight = self._weight()
        self.taken.update(filter(None, [weight]))
        self._add_rivals(families)
        notices += [*about_count, *about_weight, *self._place_scores()]
        stacking = self._stacking(count or weight)
        schema = Schema(
            self.truth.column,
            tuple(model.finished(self.truth, has_rivals=len(self.models) > 1) for model in self.models),
            count=count.column if count else None,
            weight=weight.column if weight else None,
            cluster=self.cluster.column if self.cluster else None,
            stratum=self.stratum.column if self.stratum else None,
            stacked_by=stacking.column if stacking else None,
            ids=tuple(each.column for each in self._ids()),
            name_columns=tuple(each.column for each in name_columns),
            class_names=class_names,
        )
        return Proposal(schema, notices)


def propose_schema(table: Table, options: ReadOptions) -> Proposal:
    return _Proposer(table, options).propose()
