"""Recognise the usual misunderstandings, from a wrong answer and the recorded right ones."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Answers = Mapping[Any, Any]
"""The recorded answers of one function, by its arguments."""


class Failure(NamedTuple):
    """A case that went wrong. There is an `error` unless it is simply a wrong answer."""

    stage: str
    arguments: tuple[Any, ...]
    expected: Any
    got: Any
    error: str = ""

    @property
    def size(self) -> int:
        """The number of columns."""
        return len(self.arguments[0])

    def rows(self) -> list[tuple[Any, Any, Any]]:
        """Give each row as it went in, as it should come out, and as it did."""
        given, expected, got = self.arguments[0], self.expected, self.got
        if self.stage in ("merge", "swipe"):
            expected, got = expected[0], got[0]
        if self.stage in ("slide", "merge"):
            return [(given, expected, got)]
        return list(zip(given, expected, got, strict=True))


Sign = Callable[[Failure, Answers], bool]
"""Tells whether a wrong answer shows one misconception."""


def diagnose(failures: list[Failure], answers: Answers) -> str:
    """Name the misconception behind the first of some failures, or give ""."""
    first = failures[0]
    if "changes its argument" in first.error:
        return (
            "Changing the argument: a tuple would refuse that. Work on a copy, such as list(row)."
        )
    if "returned None" in first.error:
        return "Is a return missing? To print an answer is not to return it."
    if _assumes_four(failures):
        return "Assuming four columns: boards come in other sizes, so ask len()."
    if first.error:
        return ""
    return next((text for sign, text in _SIGNS[first.stage] if sign(first, answers)), "")


def _assumes_four(failures: list[Failure]) -> bool:
    first, on_four = failures[0], [failure for failure in failures if failure.size == 4]
    if "IndexError" in first.error:
        return not any("IndexError" in failure.error for failure in on_four)
    return not on_four


def _tiles(row: tuple[int, ...]) -> list[int]:
    return [tile for tile in row if tile]


def _wrong_points(failure: Failure, _: Answers) -> bool:
    return bool(failure.got[0] == failure.expected[0])


def _wrapped_round(failure: Failure, _: Answers) -> bool:
    ((given, _right, got),) = failure.rows()
    return bool(len(given) > 2 and given[0] == given[-1] and got[0] == 2 * given[0] > got[-1] == 0)


def _compared_by_identity(failure: Failure, answers: Answers) -> bool:
    """Spot a first miss on large tiles: Python shares its small numbers, so `is` works on them."""
    return min(_tiles(failure.arguments[0]), default=0) > 256 and _merged_too_little(
        failure, answers
    )


def _joined_across_gap(failure: Failure, answers: Answers) -> bool:
    return bool(failure.expected[1] == 0 and _merged_twice(failure, answers))


def _merged_twice(failure: Failure, _: Answers) -> bool:
    rows = failure.rows()
    return any(sum(got) == sum(right) and got.count(0) > right.count(0) for _, right, got in rows)


def _merged_too_little(failure: Failure, _: Answers) -> bool:
    rows = failure.rows()
    return any(sum(got) == sum(right) and got.count(0) < right.count(0) for _, right, got in rows)


def _wrong_pair(failure: Failure, _: Answers) -> bool:
    rows = failure.rows()
    return any(
        sorted(got) == sorted(right) and _tiles(got) != _tiles(right) for _, right, got in rows
    )


def _wrong_places(failure: Failure, _: Answers) -> bool:
    return all(_tiles(got) == _tiles(right) for _, right, got in failure.rows())


def _pushed_left(failure: Failure, answers: Answers) -> bool:
    rows = failure.rows()
    return _wrong_places(failure, answers) and all(all(got[: len(_tiles(got))]) for *_, got in rows)


def _reordered(failure: Failure, _: Answers) -> bool:
    return sorted(failure.got) == sorted(failure.expected)


def _turned(count: Callable[[int], int]) -> Sign:
    """Make a sign that the matrix got `count(turns)` turns rather than `turns`."""

    def sign(failure: Failure, answers: Answers) -> bool:
        matrix, turns = (*failure.arguments, 1)[:2]
        return bool(failure.got == answers.get((matrix, count(turns) % 4)))

    return sign


_MERGING: list[tuple[Sign, str]] = [
    (_wrong_points, "Wrong points: each merge scores the new tile's value, and they all add up."),
    (_merged_twice, "Merging twice: a tile that a merge has just made must not merge again."),
    (_wrong_pair, "Merging from the wrong end: the rightmost pair joins first."),
]
_SIGNS: dict[str, list[tuple[Sign, str]]] = {
    "slide": [
        (_pushed_left, "Sliding the wrong way: the tiles go to the right."),
        (_wrong_places, "A gap is left: every tile goes as far right as it can."),
        (_reordered, "The tiles must keep their order."),
        (_merged_twice, "Sliding only moves tiles. Joining them is for merge()."),
    ],
    "merge": [
        (_wrapped_round, "The two ends are not neighbours: beware that index -1 is the last cell."),
        (_compared_by_identity, "Compare numbers with ==. With `is`, only small ones match."),
        (_joined_across_gap, "Only neighbours join here. Closing gaps is for slide()."),
        *_MERGING,
        (_merged_too_little, "A pair is missed: a row can have several merges, anywhere along it."),
        (
            _pushed_left,
            "Merging from the wrong end: the new tile takes the pair's right-hand cell.",
        ),
        (_wrong_places, "Leave each gap where it opens. Closing gaps is for slide()."),
    ],
    "rotate": [
        (
            _turned(lambda turns: -turns),
            "Turning the wrong way: clockwise, the top row goes right.",
        ),
        (_turned(lambda turns: 1), "Ignoring turns: it may be 0, 1, 2 or 3."),
    ],
    "swipe": [
        *_MERGING,
        (_merged_too_little, "A pair is missed: tiles with a gap between them must meet first."),
        (_pushed_left, "Swiping the wrong way: the tiles go to the right."),
        (_wrong_places, "A gap is left: merging opens gaps, which must be closed afterwards."),
    ],
}
