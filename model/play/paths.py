"""Work out which tile went where, by comparing the boards before and after a move.

Tiles keep their order along a row or a column, so the two boards are enough. That keeps
animation out of `utils.py`.
"""

from typing import NamedTuple

from model.board import Board, Cell, Direction


class TilePath(NamedTuple):
    """Where one tile starts and ends. Two paths with the same target are a merge."""

    tile: int
    source: Cell
    target: Cell


class Motion(NamedTuple):
    """The tile movements to animate for one move. A tile that no path leads to is new.

    Attributes:
        paths: Where each tile starts and ends.
        points: What the move scored.
        turns: Quarter turns of the whole board, clockwise, in place of any paths.
    """

    paths: tuple[TilePath, ...] = ()
    points: int = 0
    turns: int = 0

    @classmethod
    def of_move(cls, before: Board, direction: Direction) -> "Motion":
        """Describe a move made on a board."""
        after = before.swipe(direction)
        paths = trace(before, after, direction)
        return cls(paths, points=after.score - before.score)

    def backwards(self) -> "Motion":
        """Return the same motion in reverse, for undo."""
        paths = tuple(TilePath(tile, target, source) for tile, source, target in self.paths)
        return Motion(paths, turns=-self.turns)


class _Placed(NamedTuple):
    cell: Cell
    tile: int


def trace(before: Board, after: Board, direction: Direction) -> tuple[TilePath, ...]:
    """Follow every tile of `before` to its cell in `after`, which has no new tile yet.

    Examples:
        >>> board = Board([[2, 2], [0, 0]])
        >>> for path in trace(board, board.swipe("left"), Direction.LEFT):
        ...     print(path)
        TilePath(tile=2, source=(0, 0), target=(0, 0))
        TilePath(tile=2, source=(0, 1), target=(0, 0))
    """
    paths = []
    for line in _lines(before.size, direction):
        waiting = _tiles(before, line)
        for target, result in _tiles(after, line):
            merged = not waiting or waiting[0].tile != result
            count = 2 if merged else 1
            for source, tile in waiting[:count]:
                paths.append(TilePath(tile, source, target))
            waiting = waiting[count:]
    return tuple(paths)


def _lines(size: int, direction: Direction) -> list[list[Cell]]:
    """List the lines that tiles travel along, each starting at the wall they travel to."""
    steps = list(range(size))
    if direction not in (Direction.LEFT, Direction.UP):
        steps.reverse()
    if direction in (Direction.LEFT, Direction.RIGHT):
        return [[(row, step) for step in steps] for row in range(size)]
    return [[(step, column) for step in steps] for column in range(size)]


def _tiles(board: Board, line: list[Cell]) -> list[_Placed]:
    """List the tiles on a line, without its empty cells."""
    found = []
    for row, column in line:
        tile = board.matrix[row][column]
        if tile:
            found.append(_Placed((row, column), tile))
    return found
