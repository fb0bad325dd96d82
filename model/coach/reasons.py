"""Find why one move is better than another, as a fact that the player can check on the board.

Each function in `FACTS` looks for one kind of fact. It returns a `Reason` if the two moves differ
in that way, and otherwise None. The sentences are in `view/coach/reasons.py`.
"""

from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from model.board import Board, Cell, Direction
from model.coach import habits
from model.coach.habits import Outcome, in_a_corner
from model.coach.search import afterstates, free_cells, spawns
from model.play.paths import Motion
from model.standard.tiles import Matrix

LARGE = 32
"""The smallest tile whose place on the board is worth mentioning."""

CROWDED = 3
"""A board is crowded if it has at most this many free cells."""

CLEARLY = 0.3
"""How much more likely the better move must make it that a tile gets back to a corner."""

FORESIGHT = 3
"""The most moves that a reason looks ahead."""


class Reason(NamedTuple):
    """A fact about two moves.

    Attributes:
        kind: Which kind of fact it is.
        figures: The tiles and the counts in it, in the order that its sentence has them.
        cells: The cells of the tiles that it mentions, before either move.
        odds: How often it comes true, if that depends on the new tile.
        then: The move that must follow the better one, if the plan takes two moves.
    """

    kind: str
    figures: tuple[int | list[int], ...] = ()
    cells: tuple[Cell, ...] = ()
    odds: float = 1
    then: Direction | None = None


class Detour(NamedTuple):
    """A move that leaves the largest tile out of the corners, although another would not.

    Attributes:
        tile: The largest tile.
        then: The next move that is likeliest to bring it to a corner.
        odds: How often that move will.
    """

    tile: int
    then: Direction
    odds: float


class Effect(NamedTuple):
    """What a move does by itself. A tile is 0 if there is none.

    Attributes:
        merged: The largest tile that it merges.
        set_up: The largest tile that it makes ready to merge.
        cornered: The largest tile, if that is large and ends in a corner.
        detour: Set if the move goes against the lesson on the corner.
    """

    merged: int
    set_up: int
    cornered: int
    detour: Detour | None = None


def reason(
    board: Board, better: Direction, worse: Direction, twos_only: bool = False
) -> Reason | None:
    """Find the most important fact in favour of `better`, if there is one.

    Examples:
        >>> board = Board([[0, 2, 0], [0, 0, 0], [512, 8, 0]])
        >>> reason(board, Direction.LEFT, Direction.RIGHT)[:3]
        ('leaves the corner', (512,), ((2, 0),))
    """
    home = habits.find_home(board.matrix)
    after = {one.move: one for one in habits.outcomes(board.matrix, home, twos_only)}
    return next(filter(None, (fact(board, after[better], after[worse]) for fact in FACTS)), None)


def effect(board: Board, move: Direction, twos_only: bool = False) -> Effect:
    """Find what a move does by itself, without comparing it with another."""
    after = board.swipe(move)
    cornered = after.max_tile >= LARGE and in_a_corner(after.matrix, after.max_tile)
    return Effect(
        merged=max(_merges(board, move), default=0),
        set_up=max(_new_pairs(board, move), default=0),
        cornered=after.max_tile if cornered else 0,
        detour=detour(board, move, twos_only),
    )


def detour(board: Board, move: Direction, twos_only: bool = False) -> Detour | None:
    """Tell how a move wins the corner back, if it passes up a corner that another move has."""
    tile, home = board.max_tile, habits.find_home(board.matrix)
    after = {one.move: one for one in habits.outcomes(board.matrix, home, twos_only)}
    cornering = [way for way in after if in_a_corner(after[way].matrix, tile)]
    if tile < LARGE or not cornering or move in cornering:
        return None
    return Detour(tile, *_best_way_back(after[move], tile))


def extra_risk(board: Board, better: Direction, worse: Direction, twos_only: bool) -> float:
    """Return exactly how much likelier `worse` is to lose within the next few moves."""
    risk = _chance_of_losing(board.swipe(worse).matrix, FORESIGHT, twos_only)
    return risk - _chance_of_losing(board.swipe(better).matrix, FORESIGHT, twos_only)


def loses_at_once(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """The new tile can end the game, and is less likely to after the better move."""
    risk, other = (_chance_of_losing(one.matrix, 1, one.twos_only) for one in (worse, better))
    return Reason("loses at once", odds=risk) if risk > other else None


def corner(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """Only the better move leaves the largest tile in a corner."""
    tile = board.max_tile
    if tile < LARGE or not in_a_corner(better.matrix, tile) or in_a_corner(worse.matrix, tile):
        return None
    kind = "leaves the corner" if in_a_corner(board.matrix, tile) else "misses the corner"
    return Reason(kind, (tile,), _cells_with(board, tile))


def way_back(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """The largest tile is in no corner, and the better move clears its way to one."""
    tile = board.max_tile
    if tile < LARGE or in_a_corner(better.matrix, tile) or in_a_corner(worse.matrix, tile):
        return None
    then, odds = _best_way_back(better, tile)
    already_clear = in_a_corner(board.swipe(then).matrix, tile)
    if already_clear or odds - CLEARLY < _best_way_back(worse, tile)[1]:
        return None
    return Reason("way back", (tile,), _cells_with(board, tile), odds, then)


def way_out(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """The new tile can force the largest out of its corner, but not after the better move."""
    tile = board.max_tile
    at_home = tile >= LARGE and habits.corner(better) and habits.corner(worse)
    if at_home and habits.way_out(worse) < 0 == habits.way_out(better):
        return Reason("way out", (tile,), _cells_with(board, tile))
    return None


def loses_soon(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """The game often ends within a few moves whatever is played, and far less often otherwise."""
    for moves in range(2, FORESIGHT + 1):
        risk = _chance_of_losing(worse.matrix, moves, worse.twos_only)
        if risk >= 2 * _chance_of_losing(better.matrix, moves, better.twos_only) + 0.15:
            return Reason("loses soon", (moves,), odds=risk)
    return None


def three_ways(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """Only the worse move moves a large tile off the edge where the large tiles are kept."""
    edge = worse.home.snake[: board.size]
    paths = Motion.of_move(board, worse.move).paths  # only a move away from the edge lifts any
    lifted = [path for path in paths if path.source in edge and path.target not in edge]
    tile, cell = max(((path.tile, path.source) for path in lifted), default=(0, edge[0]))
    return Reason("three ways", (tile,), (cell,)) if tile >= LARGE else None


def chain(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """The better move leaves a greater total in the chain that starts at the largest tile."""
    at_home = board.max_tile >= LARGE and habits.corner(better) and habits.corner(worse)
    if not at_home or habits.chain(better) <= habits.chain(worse):
        return None
    longer, shorter = (habits.chain_tiles(one.matrix, one.home) for one in (better, worse))
    cells = _sources(board, better, better.home.snake[: len(longer)])
    return Reason("chain", (longer, shorter), cells)


def set_up(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """Only the better move sets up a merge: of large tiles, or of any on a crowded board."""
    ready = _new_pairs(board, better.move)
    tile = max(ready.keys() - _next_merges(board.swipe(worse.move)).keys(), default=0)
    worthwhile = tile >= LARGE // 2 or (tile and free_cells(worse.matrix) <= CROWDED)
    if not worthwhile or worse.points - better.points >= 2 * tile:  # `worse` may merge them
        return None
    return Reason("set-up", (tile,), _sources(board, better, ready[tile]))


def room(board: Board, better: Outcome, worse: Outcome) -> Reason | None:
    """The worse move leaves a crowded board, and the better one clearly more room."""
    more, less = free_cells(better.matrix), free_cells(worse.matrix)
    clearly = less <= CROWDED and more >= min(2 * less, less + 2)
    return Reason("room", (more, less)) if clearly else None


FACTS = [loses_at_once, corner, way_back, way_out, loses_soon, three_ways, chain, set_up, room]
"""Each kind of fact, the most important first."""


@lru_cache(maxsize=2**10)  # a hint compares its best move with each of the others
def _chance_of_losing(after: Matrix, tiles: int, twos_only: bool) -> float:
    """Return the exact chance that one of the next tiles ends the game, with the safest play."""
    if free_cells(after) > tiles:
        return 0.0
    total = 0.0
    for matrix, chance in spawns(after, twos_only):
        replies = [reply for _, reply, _ in afterstates(matrix)]
        risks = [_chance_of_losing(reply, tiles - 1, twos_only) for reply in replies]
        total += chance * min(risks, default=1)
    return total


@lru_cache(maxsize=4)
def _best_way_back(after: Outcome, tile: int) -> tuple[Direction, float]:
    """Return the next move that is likeliest to bring a tile to a corner, and that chance."""
    ways = dict.fromkeys(Direction, 0.0)
    for matrix, chance in spawns(after.matrix, after.twos_only):
        for move, reply, _ in afterstates(matrix):
            ways[move] += chance * in_a_corner(reply, tile)
    return max(ways.items(), key=lambda way: way[1])


def _merges(board: Board, move: Direction) -> dict[int, tuple[Cell, ...]]:
    """Find the tiles that a move merges, each with the cells of one such pair."""
    paths = pairwise(Motion.of_move(board, move).paths)
    return {a.tile: (a.source, b.source) for a, b in paths if a.target == b.target}


def _next_merges(board: Board) -> dict[int, tuple[Cell, ...]]:
    """Find the tiles that any move could merge."""
    return _merges(board, Direction.LEFT) | _merges(board, Direction.UP)


def _new_pairs(board: Board, move: Direction) -> dict[int, tuple[Cell, ...]]:
    """Find the tiles that could be merged after a move, and could not before it."""
    before, after = _next_merges(board), _next_merges(board.swipe(move))
    return {tile: cells for tile, cells in after.items() if tile not in before}


def _cells_with(board: Board, tile: int) -> tuple[Cell, ...]:
    cells = product(range(board.size), range(board.size))
    return tuple((row, column) for row, column in cells if board.matrix[row][column] == tile)


def _sources(board: Board, after: Outcome, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Find the starting cells of the tiles that a move leaves in `cells`."""
    paths = Motion.of_move(board, after.move).paths
    return tuple(path.source for path in paths if path.target in cells)
