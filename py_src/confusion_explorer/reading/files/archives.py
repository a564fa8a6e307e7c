"""gzip and zip, unpacked within the size limit."""

import encodings.cp437  # noqa: F401  # zipfile looks it up unseen, and the browser fetches only what is imported
import gzip
import io
import zipfile
from pathlib import PurePosixPath

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal

from .damage import refusing_damage

_MOST_LAYERS = 3
_STEP = 2**20
# Python unpacks a piece of bzip2 or LZMA whole, however large it turns out to be.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_COMPANIONS = {"readme", "license", "licence", "copying", "notice", "changelog", "citation", "requirements", "thumbs"}
_NOT_DATA = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".docx", ".py", ".ipynb", ".sh", ".ini", ".yaml", ".yml"}


class Allowance:
    """Counts all that is unpacked from one file, so that archives within archives cannot multiply the limit."""

    def __init__(self) -> None:
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        limits.UNPACKED.check(self._spent)


def check_layers(layers: int) -> None:
    if layers > _MOST_LAYERS:
        raise Refusal("too-large", f"This file is packed over {_MOST_LAYERS} times. Unpack it first.")


def gunzip(data: bytes, allowance: Allowance) -> bytes:
    """A step at a time, because the size that a gzip file states is only that of its last part, modulo 4 GB."""
    unpacked = io.BytesIO()
    with refusing_damage("a gzip file"), gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        while piece := file.read(_STEP):
            allowance.spend(len(piece))
            unpacked.write(piece)
    return unpacked.getvalue()


def _is_litter(path: PurePosixPath) -> bool:
    """What a system or an editor leaves beside the user's own files."""
    return any(part == "__MACOSX" or (part.startswith((".", "~$")) and part != "..") for part in path.parts)


def _could_be_data(path: PurePosixPath) -> bool:
    return path.stem.casefold() not in _COMPANIONS and path.suffix.casefold() not in _NOT_DATA


class Archive:
    def __init__(self, data: bytes, allowance: Allowance) -> None:
        with refusing_damage("a zip file or workbook"):
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._allowance = allowance
        self.names = list(dict.fromkeys(entry.filename for entry in self._zip.infolist() if not entry.is_dir()))

    @property
    def is_workbook(self) -> bool:
        return any(name.startswith("xl/") or name == "content.xml" for name in self.names)

    @property
    def data_files(self) -> list[str]:
        paths = {name: PurePosixPath(name) for name in self.names}
        return [name for name, path in paths.items() if _could_be_data(path) and not _is_litter(path)]

    def check_size(self, names: list[str]) -> None:
        limits.UNPACKED.check(sum(self._zip.getinfo(name).file_size for name in names))

    def read(self, name: str) -> bytes:
        """No more than the stated size is unpacked. If that was a lie, the checksum fails."""
        entry = self._zip.getinfo(name)
        if entry.compress_type not in _BOUNDED_METHODS:
            raise Refusal("not-text", "This zip file is packed by an unusual method. Unpack it first.")
        self._allowance.spend(entry.file_size)
        with refusing_damage("a zip file or workbook"), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)
