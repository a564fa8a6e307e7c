"""The one kind of cache that the app has."""

from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Latest(Generic[Value]):
    """Holds one value, until it is asked for under another key."""

    def __init__(self) -> None:
        self._entry: tuple[object, Value] | None = None

    def holds(self, key: object) -> bool:
        return self._entry is not None and self._entry[0] == key

    def get(self, key: object, make: Callable[[], Value]) -> Value:
        if self._entry is None or self._entry[0] != key:
            self._entry = None  # freed first, so that two copies of a large input are never held at once
            self._entry = key, make()
        return self._entry[1]
