"""Gather every reader's offer for a text, rank the offers by their evidence, and load the best."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.model.table import Table

from .formats.candidate import Candidate, Contents, Evidence, refused
from .formats.cleaning import undecorated
from .formats.forms import FORMS, MARKUPS, READERS, Form, Markup, Reader
from .formats.matrices.grid import Grid
from .formats.plausibility import Fit, judge
from .formats.sample import Sample
from .formats.tables.delimited import as_delimited
from .refusals import check_complete

_CLOSE = 0.85  # a runner-up with this much of the best score could as well be right
_NOTABLE = 0.6  # a second matrix with this much is worth a mention, since its counts are left out
_BEYOND_DOUBT = 12.5  # more than the readers of matrices and tables can score for the same text
# Almost any text has this much of a table about it, so it never displaces another reading.
_SHAPE_ALONE = frozenset({Evidence.REGULAR_ROWS, Evidence.HEADER, Evidence.SHARED_LABELS})


@dataclass(frozen=True)
class Offer:
    form: Form
    candidate: Candidate


@dataclass(frozen=True)
class Ruling:
    form: Form
    contents: Contents
    notices: Sequence[Notice] = ()
    other_forms: Sequence[Form] = ()  # that were offered too, best first
    objection: Refusal | None = None  # why the columns that would be guessed make no sense


def _offer_of(reader: Reader, sample: Sample, options: ParseOptions) -> Candidate | None:
    if options.layout not in ("auto", *reader.layouts) or (sample.cells_of and not reader.reads_cells):
        return None
    try:
        return reader.offer(sample, options)
    except Refusal as refusal:
        return refused(refusal, 1, Evidence.KNOWN_FAULT)


def _markup_offers(markup: Markup, sample: Sample, options: ParseOptions) -> Iterator[Offer]:
    try:
        rows = markup.rows(sample)
        if not rows:
            return
        check_complete(sample.text)
        cells = Sample(as_delimited(rows), markup.form.name)
    except Refusal as refusal:
        yield Offer(markup.form, refused(refusal, 1, Evidence.MARKUP, Evidence.KNOWN_FAULT))
        return
    for reader in READERS:
        if inner := _offer_of(reader, cells, replace(options, read_as="")):
            yield Offer(markup.form, replace(inner, evidence=inner.evidence | {Evidence.MARKUP}))


def _offers(sample: Sample, options: ParseOptions) -> Iterator[Offer]:
    for reader in READERS:
        if options.read_as in ("", reader.form.id) and (candidate := _offer_of(reader, sample, options)):
            yield Offer(reader.form, candidate)
            if Evidence.VALID_JSON in candidate.evidence:
                return
            if candidate.score > _BEYOND_DOUBT:
                break
    cells_are_known = sample.cells_of or (sample.named_header and sample.separator not in "| ")
    for markup in MARKUPS:
        if options.read_as == markup.form.id or not (options.read_as or cells_are_known):
            yield from _markup_offers(markup, sample, options)


def _is_plain_table(offer: Offer) -> bool:
    return Evidence.REGULAR_ROWS in offer.candidate.evidence and Evidence.MARKUP not in offer.candidate.evidence


def _ranked(sample: Sample, options: ParseOptions) -> list[Offer]:
    """Each form's best offer, best first."""
    if bare := undecorated(sample):
        # What looks like decoration may be a part of a table's cells. On equal evidence it is not.
        as_given = filter(_is_plain_table, _offers(sample, options)) if sample.table_header else ()
        offers = [*_offers(bare, options), *as_given]
    else:
        offers = list(_offers(sample, options))
    best: dict[Form, Offer] = {}
    for offer in sorted(offers, key=lambda offer: -offer.candidate.score):
        best.setdefault(offer.form, offer)
    return list(best.values())


def _no_offer(options: ParseOptions) -> Refusal:
    if options.read_as:
        message = f"This input cannot be read as {FORMS[options.read_as].name}."
        return Refusal("wrong-form", message, [Remedy("Choose for me", {"read_as": "", "layout": ""})])
    message = "No matrix was found: it needs as many rows of counts as columns, or classes named on both sides."
    return Refusal("not-counts", message, [Remedy("Read it as rows", {"layout": ""})])


def _first_usable(offers: Iterable[Offer]) -> Ruling | None:
    for offer in offers:
        try:
            contents = offer.candidate.load()
        except Refusal:
            continue
        if judge(contents[-1]).fit is not Fit.UNUSABLE:
            return Ruling(offer.form, contents)
    return None


def _notable_matrix(best: Offer, rivals: list[Offer]) -> Ruling | None:
    notable = _first_usable(offer for offer in rivals if offer.candidate.score >= _NOTABLE * best.candidate.score)
    return notable if notable and isinstance(notable.contents[-1], Grid) else None


def _are_the_same_cases(one: Contents, other: Contents) -> bool:
    """A print often gives one result twice, as lists and their matrix or as a matrix and its four counts."""
    pair = one[-1], other[-1]
    totals = {len(each) if isinstance(each, Table) else each.counts.sum() for each in pair}
    return len(totals) == 1 and not all(isinstance(each, Table) for each in pair)


def _with_runner_up(ruling: Ruling, other: Form, remark: str) -> Ruling:
    switch = Remedy(f"Read as {other.name}", {"read_as": other.id, "sheet": "", "actual": "", "predicted": ""})
    notice = Notice("form-assumed", f"This was read as {ruling.form.name}. {remark}", [switch])
    return replace(ruling, notices=[notice])


def _decide(best: Offer, others: list[Offer]) -> Ruling:
    others = [offer for offer in others if offer.form.id in FORMS]
    rivals = [offer for offer in others if not offer.candidate.evidence <= _SHAPE_ALONE]
    if Evidence.MARKUP in best.candidate.evidence:  # its bars part the same cells
        rivals = [offer for offer in rivals if not _is_plain_table(offer)]
    least_score = _CLOSE * best.candidate.score
    close_rivals = [offer for offer in rivals if offer.candidate.score >= least_score]
    try:
        ruling = Ruling(best.form, best.candidate.load())
    except Refusal as refusal:
        if not (rescue := _first_usable(close_rivals) or _notable_matrix(best, rivals)):
            raise
        if best.form.id not in FORMS:
            return rescue
        return _with_runner_up(rescue, best.form, f"As {best.form.name} it would be refused: {refusal}")

    if Evidence.NAMED_ROLES not in best.candidate.evidence:  # no name vouches for the columns
        verdict = judge(ruling.contents[-1])
        if verdict.fit is Fit.UNUSABLE:
            return _first_usable(rivals) or replace(ruling, objection=verdict.objection)
    if Evidence.MARKUP in best.candidate.evidence:  # the others would only read the same cells less well
        return ruling
    runner_up = _first_usable(close_rivals)
    if not runner_up and isinstance(ruling.contents[-1], Grid):
        runner_up = _notable_matrix(best, rivals)
    if runner_up and not _are_the_same_cases(ruling.contents, runner_up.contents):
        return _with_runner_up(ruling, runner_up.form, f"It could also be {runner_up.form.name}.")
    return ruling


def arbitrate(sample: Sample, options: ParseOptions) -> Ruling:
    """What a text holds. The settings say which readers may offer, so they always win."""
    if options.read_as and options.read_as not in FORMS:
        message = f"There is no form {quote(options.read_as)}. The forms are {', '.join(FORMS)}."
        raise Refusal("wrong-form", message, [Remedy("Choose for me", {"read_as": ""})])
    ranked = _ranked(sample, options)
    if not ranked:
        raise _no_offer(options)
    ruling = _decide(ranked[0], ranked[1:])
    if options.layout == "matrix" and isinstance(ruling.contents[-1], Table):  # lists and JSON hold either
        raise _no_offer(options)
    other_forms = [offer.form for offer in ranked if offer.form != ruling.form and offer.form.id in FORMS]
    return replace(ruling, other_forms=other_forms)
