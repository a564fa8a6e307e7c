"""One page of a long list."""

import math


class Page:
    def __init__(self, setting: str, number: int, total: int, size: int) -> None:
        self.setting, self.total = setting, total
        self.last = max(1, math.ceil(total / size))
        self.number = min(number, self.last)
        self.rows = slice((self.number - 1) * size, min(self.number * size, total))
