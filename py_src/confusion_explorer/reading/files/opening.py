"""A file that is not plain text: unpack it, and hand it to its reader. Each reader is imported when it is needed."""

from contextlib import suppress
from dataclasses import replace

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.reading.formats.plausibility import Fit, judge
from confusion_explorer.reading.source import File, Files, Parsed, as_sheet, named_sheet, parse_text_file

from . import signatures
from .archives import Allowance, Archive, check_layers, gunzip
from .parts import best_part


def _pickle_refusal() -> Refusal:
    message = "This file is a pickle, which is never opened because it can run code."
    return Refusal("not-text", f"{message} Save the predictions with to_parquet, to_csv or np.savez.")


def open_file(data: bytes, options: ParseOptions) -> Parsed:
    return _open(data, options, Allowance(), 0)


def _open(data: bytes, options: ParseOptions, allowance: Allowance, layers: int) -> Parsed:
    check_layers(layers)
    if data.startswith(signatures.GZIP):
        return _open(gunzip(data, allowance), options, allowance, layers + 1)
    if data.startswith(signatures.ZIP):
        return _open_zip(data, options, allowance, layers + 1)
    if data.startswith(signatures.XLS):
        from .workbook import parse_workbook

        return parse_workbook(data, None, options)
    if data.startswith(signatures.NPY):
        from .numpy_files import read_npy

        return Parsed(read_npy(data, options.layout))
    if data.startswith((signatures.PARQUET, *signatures.ARROW)):
        from .arrow import read_arrow

        return Parsed(read_arrow(data, options.layout))
    if data.startswith(signatures.FEATHER_1):
        raise Refusal("not-text", "This is a Feather file of version 1. Save it as version 2, or as Parquet.")
    if data.startswith(signatures.PICKLE):
        raise _pickle_refusal()
    return parse_text_file(data, options)


def _open_npz(archive: Archive, options: ParseOptions) -> Parsed:
    from .numpy_files import read_npz

    archive.check_size(archive.data_files)
    contents = read_npz({name.removesuffix(".npy"): archive.read(name) for name in archive.data_files}, options.layout)
    if len(contents) == 1:
        return Parsed(contents[0])
    names = [content.title for content in contents]
    name = named_sheet(names, options.sheet) if options.sheet else names[-1]
    return as_sheet(Parsed(contents[names.index(name)]), names, name, options)


def _joined(archive: Archive, options: ParseOptions) -> Parsed | None:
    """Where no file is whole by itself, one may hold the truth and the others predictions."""
    if options.sheet:
        return None
    with suppress(Refusal):
        members = [(name, File(archive.read(name))) for name in archive.data_files]
        if not any(file.data.startswith((*signatures.ZIP, signatures.GZIP)) for _, file in members):
            return Files(members).parse(options)
    return None


def _open_zip(data: bytes, options: ParseOptions, allowance: Allowance, layers: int) -> Parsed:
    archive = Archive(data, allowance)
    names = archive.data_files
    if archive.is_workbook:
        from .workbook import parse_workbook

        return parse_workbook(data, archive, options)
    if any(name.endswith("/data.pkl") for name in names):  # from torch.save
        raise _pickle_refusal()
    if not names or "[Content_Types].xml" in names:  # a Word or PowerPoint document
        raise Refusal("not-text", "This file holds no data that can be read. Save the predictions as CSV or xlsx.")
    if all(name.endswith(".npy") for name in names):
        return _open_npz(archive, options)
    if len(names) == 1:
        return _open(archive.read(names[0]), options, allowance, layers)

    # A sheet of a workbook among the files is chosen as "book.xlsx/Sheet".
    wanted = next((name for name in names if options.sheet.startswith(f"{name}/")), "")
    within = replace(options, sheet=options.sheet.removeprefix(f"{wanted}/") if wanted else "")

    def open_member(name: str) -> Parsed:
        return _open(archive.read(name), within, allowance, layers)

    try:
        parsed = best_part(names, open_member, replace(options, sheet=wanted or options.sheet), "File")
    except Refusal as refusal:
        if refusal.code == "missing-column" and (joined := _joined(archive, options)):
            return joined
        raise
    is_whole = judge(parsed.content).fit is Fit.CLEAR
    return parsed if is_whole else _joined(archive, options) or parsed
