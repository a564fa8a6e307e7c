"""Propose a schema for joined files: one truth, and each file's answers as a model of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from confusion_explorer.base.problems import Notice, Refusal, quote
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.role import SCORE_KINDS, Role
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.roles.proposal import Proposal, propose_schema
from confusion_explorer.reading.roles.stated import grouping_name, stated_roles


@dataclass(frozen=True, eq=False)
class JoinedFile:
    name: str
    columns: list[Column]


@dataclass(frozen=True, eq=False)
class Joined:
    truth: Column
    files: Sequence[JoinedFile]  # the first holds the truth
    ids: tuple[Column, ...]
    first_has_answers: bool
    doubts: Sequence[Notice]  # about which file holds the truth


def _chosen(table: Table, reference: str) -> Column | None:
    return table.find(reference) if reference not in ("", "none") else None


def _for_columns(options: ReadOptions, table: Table, columns: list[Column], truth: Column) -> ReadOptions:
    """The choices that concern some of a table's columns, with each column by its name."""

    def own(reference: str) -> str:
        column = _chosen(table, reference)
        if column is None:
            return reference
        return column.name if column in columns else ""

    return replace(
        options,
        actual=truth.name,
        predicted=own(options.predicted),
        score=own(options.score),
        count=own(options.count),
        weight=own(options.weight),
        cluster=own(options.cluster),
        stratum=own(options.stratum),
        role=tuple((name, role) for name, role in options.role if table.find(name) in columns),
    )


def propose_joined(table: Table, joined: Joined, options: ReadOptions) -> Proposal:
    stated = {table.find(name): role for name, role in stated_roles(table, options).items()}
    truth = next((column for column, role in stated.items() if role.kind == "actual"), joined.truth)
    shown = _chosen(table, options.predicted) or _chosen(table, options.score)
    first = joined.files[0]
    weights = [column for column in first.columns if words.is_word(column.name, words.COUNT | words.WEIGHT)]
    weights = [column for column in weights if column not in joined.ids]
    shared = weights + [column for column, role in stated.items() if role.kind in ("count", "weight", "model")]
    cluster, stratum = (_chosen(table, grouping_name(table, options, kind)) for kind in ("cluster", "stratum"))
    given_away = {column: table.find(role.model) for column, role in stated.items() if role.model}

    proposals: list[tuple[JoinedFile, Proposal]] = []
    for file in sorted(joined.files, key=lambda file: shown not in file.columns):
        members = set(file.columns)  # a score that was given to another file's model goes with that file
        own = [column for column in table.columns if given_away.get(column, column) in members]
        own = [column for column in own if column is not truth and column not in joined.ids]
        holds_the_truth = truth in file.columns and not (file is first and joined.first_has_answers)
        if holds_the_truth and shown not in own:
            own = [column for column in own if column in stated and stated[column].kind in ("predicted", *SCORE_KINDS)]
        answers = [
            column for column in own if column not in (*shared, cluster) and stated.get(column) != Role("feature")
        ]
        if not answers or (answers == [stratum] and not words.names_a_role(answers[0].name)):
            continue
        columns = list(dict.fromkeys([truth, *own, *shared]))
        try:
            proposal = propose_schema(replace(table, columns=columns), _for_columns(options, table, columns, truth))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{quote(file.name)}: {refusal.message}") from None
        if len(own) == 1:  # its only column leaves no doubt
            proposal = replace(proposal, notices=[each for each in proposal.notices if each.code != "columns-assumed"])
        proposals.append((file, proposal))
    if not proposals:
        raise Refusal("missing-column", "None of the files has predictions beside the truth. Add one that has.")

    models = [
        replace(model, name=f"{file.name} {model.name}".strip() if len(proposals) > 1 else model.name)
        for file, proposal in proposals
        for model in proposal.schema.models
    ]
    leading = proposals[0][1]
    doubts = [] if truth in stated else joined.doubts
    schema = replace(leading.schema, models=tuple(models), ids=joined.ids, cluster=cluster, stratum=stratum)
    return Proposal(schema, [*doubts, *leading.notices])
