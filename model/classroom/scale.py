"""What a gradebook's column is marked out of, and how it writes its numbers."""

import re
from typing import NamedTuple

# 1.000 could mean one or a thousand, so neither pattern matches it.
_WITH_POINT = re.compile(r"(\d{1,9}|[1-9]\d{0,2}([,' \xa0\u202f]\d{3}){1,2})(\.(?!\d{3}$)\d{1,9})?")
_WITH_COMMA = re.compile(r"(\d{1,9}|[1-9]\d{0,2}([.' \xa0\u202f]\d{3}){1,2}),(?!\d{3}$)\d{1,9}")


class Scale(NamedTuple):
    """The points for full marks, and the decimal separator.

    Examples:
        >>> Scale.read("1,000").write(75), Scale.read("45,00").write(75), Scale.read("1.000")
        ('750', '33,75', None)
    """

    maximum: float = 100
    point: str = "."

    @classmethod
    def read(cls, text: str) -> "Scale | None":
        """Read a number of points. Return None unless it is a number with only one meaning."""
        for pattern, point in ((_WITH_POINT, "."), (_WITH_COMMA, ",")):
            if pattern.fullmatch(text):
                return cls(float(re.sub(rf"[^\d{point}]", "", text).replace(",", ".")), point)
        return None

    def write(self, mark: int) -> str:
        """Convert a mark out of 100 to this scale, as text."""
        return f"{mark * self.maximum / 100:.2f}".rstrip("0").rstrip(".").replace(".", self.point)

    def holds(self, cell: str, mark: int) -> bool:
        """Tell whether a cell already holds a mark out of 100, ignoring trailing zeros."""
        short = cell.rstrip("0").rstrip(self.point) if self.point in cell else cell
        return short == self.write(mark)
