"""The data sets that the page can open by name."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from confusion_explorer.base.problems import Refusal
from confusion_explorer.reading.files.decoding import to_utf8

from .toolchain import HERE, BuildError

FIRST = "tickets"
_TEXT_FILES = (".csv", ".tsv", ".txt", ".json", ".jsonl")


@dataclass(frozen=True)
class Example:
    title: str
    note: str
    text: str


def examples_in(folder: Path = HERE / "examples") -> dict[str, Example]:
    """Each text file in a folder, named after the file. An examples.toml there may give each a title and a note."""
    index = folder / "examples.toml"
    try:
        described = tomllib.loads(index.read_text("utf-8")) if index.exists() else {}
        paths = {
            re.sub(r"[^a-z0-9_]+", "-", path.stem.lower()).strip("-")[:60]: path
            for path in sorted(folder.iterdir())
            if path.suffix.lower() in _TEXT_FILES
        }
        texts = {name: to_utf8(path.read_bytes(), "")[0].decode("utf-8-sig") for name, path in paths.items()}
    except (tomllib.TOMLDecodeError, Refusal) as error:
        raise BuildError(f"The examples in {folder} cannot be read: {error}") from error
    if not paths or "" in paths or len(paths) < sum(path.suffix.lower() in _TEXT_FILES for path in folder.iterdir()):
        raise BuildError(
            f"{folder} needs files ending in {', '.join(_TEXT_FILES)}, with distinct names in Latin letters or digits."
        )
    return {
        name: Example(
            described.get(name, {}).get("title", paths[name].stem),
            described.get(name, {}).get("note", f"{paths[name].stem}."),
            texts[name],
        )
        for name in dict.fromkeys([*described, *paths])
        if name in paths
    }
