"""What a gradebook's column is marked out of, and how it writes its numbers."""

import re
from typing import NamedTuple


def _number_pattern(point: str, separators: str) -> str:
    """Match a number such as 1,250.5, given its decimal point and its separators of thousands."""
    plain = r"\d{1,9}"
    in_thousands = rf"[1-9]\d{{0,2}}([{separators}]\d{{3}}){{1,2}}"
    not_three_digits = r"(?!\d{3}$)"  # 1.000 could mean one or a thousand
    return rf"({plain}|{in_thousands})([{point}]{not_three_digits}\d{{1,9}})"


_SPACERS = "' \xa0\u202f"
_NUMBERS = {
    ".": re.compile(_number_pattern(".", "," + _SPACERS) + "?"),  # a whole number is of this kind
    ",": re.compile(_number_pattern(",", "." + _SPACERS)),
}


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
        for point, pattern in _NUMBERS.items():
            if pattern.fullmatch(text):
                digits = "".join(sign for sign in text if sign.isdigit() or sign == point)
                return cls(float(digits.replace(",", ".")), point)
        return None

    def write(self, mark: float) -> str:
        """Convert a mark out of 100 to this scale, as text."""
        return self._format(mark * self.maximum / 100)

    def tidy(self, cell: str) -> str:
        """Spell a cell's number as `write` would, so that the two can be compared.

        Examples:
            >>> [Scale(20).tidy(cell) for cell in ("15.00", "7,5", "A-")]
            ['15', '7.5', 'A-']
        """
        number = Scale.read(cell)
        return self._format(number.maximum) if number else cell

    def _format(self, points: float) -> str:
        shortest = f"{points:.2f}".rstrip("0").rstrip(".")
        return shortest.replace(".", self.point)
