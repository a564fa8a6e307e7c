"""The classes of some cases. A class's identity is its label in the input, which no rename or merge changes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import whole_name
from confusion_explorer.base.problems import Refusal, Remedy, quote, quote_all

MISSING = -1  # in place of a code
BOOLEANS = {"true": "True", "1": "True", "false": "False", "0": "False"}


@dataclass(frozen=True)
class Classes:
    """A class's code is its position here."""

    names: tuple[str, ...]  # as shown
    members: tuple[tuple[str, ...], ...]  # the identities merged into each class; the first stands for it
    given_order: tuple[str, ...] = ()  # identities, where the input orders its classes
    is_declared: bool = False  # the input lists its classes, so one stays even with no case

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(members[0] for members in self.members)

    @cached_property
    def _codes(self) -> dict[str, int]:
        by_name = {name: code for code, name in enumerate(self.names)}
        return by_name | {member: code for code, members in enumerate(self.members) for member in members}

    def code_of(self, reference: str) -> int | None:
        """The class with this identity, or else this name, in any spelling that the reader would have accepted."""
        if reference in self._codes:
            return self._codes[reference]
        spellings = reference.strip(), whole_name(reference) or "", BOOLEANS.get(reference.casefold(), "")
        return next((self._codes[spelling] for spelling in spellings if spelling in self._codes), None)

    def codes_of(self, references: Iterable[str]) -> list[int]:
        """Those that are there, each once."""
        return list(dict.fromkeys(code for code in map(self.code_of, references) if code is not None))

    def in_order_of(self, identities: Sequence[str]) -> list[int]:
        """The classes that an order lists. A merged class stands where the class that it was merged into did."""
        places = {identity: place for place, identity in enumerate(dict.fromkeys(identities))}
        listed = {
            code: next(places[member] for member in members if member in places)
            for code, members in enumerate(self.members)
            if not places.keys().isdisjoint(members)
        }
        return sorted(listed, key=listed.__getitem__)

    def find(self, reference: str) -> int:
        code = self.code_of(reference)
        if code is None:
            message = f"There is no class {quote(reference)}. The classes are {quote_all(self.names, 10)}."
            raise Refusal("unknown-class", message, [Remedy("Choose for me", {"positive": "", "score_for": ""})])
        return code

    def codes_in(self, others: "Classes") -> Array:
        """Each class's code among other classes, by a shared identity or else by name. MISSING where it has none."""
        by_identity = {member: code for code, members in enumerate(others.members) for member in members}
        by_name = {name: code for code, name in enumerate(others.names)}
        codes = [
            next((by_identity[member] for member in members if member in by_identity), by_name.get(name, MISSING))
            for name, members in zip(self.names, self.members, strict=True)
        ]
        return np.array(codes, np.intp)

    def take(self, codes: list[int]) -> "Classes":
        names, members = tuple(self.names[code] for code in codes), tuple(self.members[code] for code in codes)
        return replace(self, names=names, members=members)

    def renames(self, codes: Iterable[int], name: str) -> list[tuple[str, str]]:
        """The items of the rename setting that give some classes one name, which merges them."""
        return [(member, name) for code in codes for member in self.members[code]]

    def recodings(self, column: str, moves: Mapping[int, int]) -> list[tuple[str, str, str]]:
        """The items of the recode_column setting that move a column's cases from some classes to others."""
        return [(column, member, self.ids[new]) for old, new in moves.items() for member in self.members[old]]
