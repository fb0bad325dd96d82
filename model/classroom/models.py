"""Wrong versions of the four functions. `mistakes.py` says which mistake each one makes."""

from collections.abc import Callable, Iterable

from utils import Matrix, Row, merge, rotate, slide

Merged = tuple[Row, int]
"""A row and its points."""

Slide = Callable[[Row], Row]
Step = Callable[[Row], Merged]


def slide_in_passes(row: Row, passes: int, from_right: bool = True) -> Row:
    """Move each tile into the gap beside them, a fixed number of times."""
    cells = list(row)
    places = range(1, len(cells))
    for _ in range(passes):
        for right in reversed(places) if from_right else places:
            if cells[right] == 0:
                cells[right], cells[right - 1] = cells[right - 1], 0
    return tuple(cells)


def slide_to_four(row: Row) -> Row:
    """Pad the tiles to four cells, whatever the length of the row."""
    tiles = tuple(tile for tile in row if tile != 0)
    return (0,) * (4 - len(tiles)) + tiles


def slide_without_repeats(row: Row) -> Row:
    """Keep only the first tile of each value."""
    tiles = tuple(dict.fromkeys(tile for tile in row if tile != 0))
    return (0,) * (len(row) - len(tiles)) + tiles


def merge_with(
    row: Row,
    places: Iterable[int] | None = None,
    join: Callable[[int], tuple[int, int]] = lambda tile: (0, 2 * tile),
    score: Callable[[int, int], int] = lambda points, tile: points + 2 * tile,
    largest: float = float("inf"),
    most: int = 99,
) -> Merged:
    """Merge correctly, except where an argument changes a rule.

    Args:
        row: The tiles.
        places: The right-hand cells of the pairs to look at, in order.
        join: Returns the two cells that replace a pair, given the value of its tiles.
        score: Returns the new points, given the old points and the value of the pair's tiles.
        largest: Tiles above this do not join.
        most: The most merges in one row.
    """
    cells, points = list(row), 0
    for right in range(len(cells) - 1, 0, -1) if places is None else places:
        tile = cells[right]
        if 0 < tile <= largest and tile == cells[right - 1] and most > 0:
            cells[right - 1], cells[right] = join(tile)
            points, most = score(points, tile), most - 1
    return tuple(cells), points


def merge_across_gaps(row: Row) -> Merged:
    """Join equal tiles even if there are gaps between them, without sliding them."""
    places = [place for place, tile in enumerate(row) if tile != 0]
    merged, points = merge(tuple(row[place] for place in places))
    cells = dict(zip(places, merged))
    return tuple(cells.get(place, 0) for place in range(len(row))), points


def merge_leftmost_first(row: Row) -> Merged:
    """Pair the tiles off from the left, but put each new tile on the right."""
    leftwards, _ = merge(row[::-1])
    joined = [place for place, tile in enumerate(leftwards[::-1]) if tile > row[place]]
    return merge_with(row, [place + 1 for place in reversed(joined)])


def onto_left(tile: int) -> tuple[int, int]:
    """Put the new tile in the left-hand cell of its pair."""
    return 2 * tile, 0


def mirror(row: Row) -> Row:
    """Reverse a row. Doing so before and after a step makes the step work towards the left."""
    return row[::-1]


def wrapped(step: Step, before: Slide = tuple, after: Slide = tuple) -> Step:
    """Make a step that also changes the row before it starts, after it ends, or both."""

    def whole_step(row: Row) -> Merged:
        cells, points = step(before(row))
        return after(cells), points

    return whole_step


def repeated(step: Step, times: int) -> Step:
    """Do a step several times over."""

    def again(row: Row) -> Merged:
        total = 0
        for _ in range(times):
            row, points = step(row)
            total += points
        return row, total

    return again


def each_turn(turn: Callable[[Matrix], Iterable[Iterable[int]]]) -> Callable[..., Matrix]:
    """Make a `rotate` from one wrong quarter turn."""

    def rotate_by(matrix: Matrix, turns: int = 1) -> Matrix:
        for _ in range(turns):
            matrix = tuple(map(tuple, turn(matrix)))
        return matrix

    return rotate_by


def turn_in_place(matrix: Matrix, by_target: bool, by_rows: bool) -> list[list[int]]:
    """Turn a board by writing over the rows that are still being read."""
    rows, last = [list(row) for row in matrix], len(matrix) - 1
    for outer in range(len(rows)):
        for inner in range(len(rows)):
            row, column = (outer, inner) if by_rows else (inner, outer)
            if by_target:
                rows[row][column] = rows[last - column][row]
            else:
                rows[column][last - row] = rows[row][column]
    return rows


def turn_by_index(matrix: Matrix) -> list[list[int]]:
    """Turn a board, finding each tile's place with `index`."""
    turned = [[0] * len(matrix) for _ in matrix]
    for row in matrix:
        for tile in row:
            turned[row.index(tile)][len(matrix) - 1 - matrix.index(row)] = tile
    return turned


def turn_four(matrix: Matrix) -> Matrix:
    """Turn the first four rows and columns."""
    return rotate(tuple(tuple(matrix[row][column] for column in range(4)) for row in range(4)))


def each_row(
    step: Step, total: Callable[[list[int]], int] = sum
) -> Callable[[Matrix], tuple[Matrix, int]]:
    """Make a `swipe` from what it does to one row, and how it totals their points."""

    def swipe_by(matrix: Matrix) -> tuple[Matrix, int]:
        results = [step(row) for row in matrix]
        return tuple(row for row, _ in results), total([points for _, points in results])

    return swipe_by


def swipe_with(slide: Slide = slide, merge: Step = merge) -> Callable[[Matrix], tuple[Matrix, int]]:
    """Make a `swipe` that takes the right steps, with a wrong `slide` or `merge`."""
    return each_row(wrapped(merge, slide, slide))


def pile_up(row: Row) -> Merged:
    """Push each tile to the right in turn, and let it merge for as long as it can."""
    pile, points = [0], 0
    for tile in filter(None, reversed(row)):
        while tile == pile[-1]:
            tile += pile.pop()
            points += tile
        pile.append(tile)
    return (0,) * (len(row) + 1 - len(pile)) + tuple(pile[:0:-1]), points


swipe_row = wrapped(merge, slide, slide)
"""The correct move of one row, which the wrong versions of `swipe` build on."""
