"""Lose games in four ordinary styles, and check what the coach shows against the board.

Every count is worked out again here, from the core's `Board` alone.
"""

import math
import re
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import fmean

import pytest
from test_reasons import CHECKS, chains, in_corner, outcomes, pairs

from controller.app.chances import hint_page
from model import Board, Direction
from model.files.board_file import parse_board
from model.files.record import format_record
from model.play.history import History
from model.rules import Rules
from view.pages.page import Cause

pytestmark = pytest.mark.no_cover

LEFT, RIGHT, UP, DOWN = Direction
HABITS = ["three ways", "corner", "set-up", "chain", "way out"]


def cycling(board, last):
    arrows = [LEFT, UP, RIGHT, DOWN] * 2
    return arrows[arrows.index(last) + 1 :]


def greedy(board, last):
    return sorted(cycling(board, last), key=lambda way: -board.swipe(way).score)


def two_keys(board, last):
    return [DOWN if last is LEFT else LEFT, LEFT, DOWN, RIGHT, UP]


def cornering(board, last):
    afters = {way: board.swipe(way) for way in (DOWN, LEFT, RIGHT)}
    return [*sorted(afters, key=lambda way: (-afters[way].matrix[-1][0], -afters[way].score)), UP]


SEEDS = {cycling: 5, greedy: 2, two_keys: 1, cornering: 4}
"""Each style lists the keys that it would try. These seeds give short games."""


@cache
def lost_game(style, seed):
    """Return the game, and each of its moves with the core's board before it."""
    history, last, turns = History(Rules(), seed), DOWN, []
    while legal := (board := Board(history.board.matrix, history.board.score)).legal_moves():
        last = next(way for way in style(board, last) if way in legal)
        turns.append((board, last))
        history.move(last)
    return history, turns


def side_by_side(board):
    return any(
        a == b != 0 for line in (*board.matrix, *zip(*board.matrix)) for a, b in pairwise(line)
    )


def is_needless_risk(board, move):
    after = board.swipe(move)
    if side_by_side(after):
        return False

    def holds(one, corner):
        return corner is None or one.matrix[corner[0]][corner[1]] == one.max_tile

    def twentieths(way, corner):
        blocked = [
            odds
            for then, odds in outcomes(board.swipe(way), twos_only=False)
            if not any(holds(then.swipe(reply), corner) for reply in then.legal_moves())
        ]
        return math.ceil(round(20 * sum(blocked), 6))

    corner = next(((y, x) for y in (-1, 0) for x in (0, -1) if holds(after, (y, x))), None)
    others = [way for way in board.legal_moves() if holds(board.swipe(way), corner)]
    return min(twentieths(way, corner) for way in others) < twentieths(move, corner)


@cache
def own_counts(style, seed):
    """Return (kept, counted) for each habit."""
    turns = lost_game(style, seed)[1]
    used = Counter(move for _, move in turns)
    rarest = min(Direction, key=lambda way: used[way])
    early, late = ([turn for turn in turns if turn[0].max_tile >= tile] for tile in (32, 64))
    afters = [board.swipe(move) for board, move in late]
    columns = [
        [move is not rarest for _, move in turns],
        [in_corner(board, board.max_tile) for board, _ in early],
        [side_by_side(board.swipe(move)) for board, move in early],
        [
            any(
                snake[0] == after.max_tile and snake[4] and snake[:5] == sorted(snake[:5])[::-1]
                for snake in chains(after)
            )
            for after in afters
            if in_corner(after, after.max_tile)
        ],
        [not is_needless_risk(board, move) for board, move in late],
    ]
    return {habit: (sum(map(bool, one)), len(one)) for habit, one in zip(HABITS, columns)}


def own_figures(games, habit):
    """List each game's share of moves that kept a habit, or for the way out, its risks."""
    counts = [game[habit] for game in games if game[habit][1]]
    return [counted - kept if habit == "way out" else kept / counted for kept, counted in counts]


def check_scorecard(note, *games):
    """Check the bars and the advice of a note on under five games. Return the habit it names."""
    means = {habit: fmean(found) for habit in HABITS if (found := own_figures(games, habit))}
    if means["corner"] < (0.6 if len(games) > 1 else 0.5):
        named = "three ways" if means["three ways"] < 0.9 else "corner"
    else:
        named = "set-up" if means["set-up"] < 0.66 else ""
    for habit, item in zip(HABITS, note.items[1:], strict=True):
        assert (item.label, item.bad) == (habit.capitalize(), habit == named)
        shown = re.fullmatch(r"[<>]?([\d.]+|-)(%| risks?)?", item.detail)[1]
        if habit not in means:
            assert shown == "-"
        elif habit == "way out":
            assert float(shown) == pytest.approx(means[habit], abs=0.05)
        else:
            assert int(shown) == pytest.approx(100 * means[habit], abs=0.999)
            assert item.share == pytest.approx(means[habit])
    assert f"Habit to work on: {named}." in note.text
    return named


def check_reason(sentence, board, better, worse):
    """Find which kind of fact a sentence states, and check it by brute force."""
    ((words, check),) = (
        (words, check)
        for form, check in CHECKS.values()
        if (words := re.fullmatch(form.format(better=better.value, worse=worse.value), sentence))
    )
    check(board, better, worse, False, *words.groups())


def percentages(frame):
    return [int(re.search(r"(\d+)%", item.detail)[1]) for item in frame.note.items]


def check_mistake(frame, turns):
    """Check the page of a mistake, and return its number."""
    number = int(re.match(r"Move (\d+): (mistake|blunder|turning point)$", frame.note.heading)[1])
    board, played = turns[number - 1]
    better, (after, before) = frame.pointers.arrows[1].direction, percentages(frame)
    assert (frame.board.matrix, frame.pointers.arrows[0].direction) == (board.matrix, played)
    assert f"played {played.value}, but {better.value} was better" in frame.status
    sentence = re.sub(r"^Bad luck.*?\. ", "", frame.note.text).partition(".")[0].lower()
    if frame.note.boards:
        shown = [one.matrix for _, one in frame.note.boards]
        assert shown == [board.swipe(played).matrix, board.swipe(better).matrix]
    else:
        check_reason(sentence, board, better, played)
    cause = Cause.MISTAKE if before - after >= 10 else Cause.GAMBLE
    assert cause is Cause.MISTAKE or "loses at once" in sentence
    marks = [mark for mark in frame.graph.marks if mark.cause is not Cause.LUCK]
    if (frame.graph.cursor, before / 100, after / 100, cause) not in marks:  # it would overlap
        close = [mark for mark in marks if abs(mark.across - frame.graph.cursor) < 0.015]
        assert max(round(100 * (mark.before - mark.after)) for mark in close) >= before - after
    return number


def check_story(player, printed, style, seed):
    turns, counts = lost_game(style, seed)[1], own_counts(style, seed)
    player.press("v")
    opening, verdict = player.wait(), player.press("end")
    visits = (player.press("m") for _ in range(len(turns)))
    frames = list(takewhile(lambda frame: frame.note != verdict.note, visits))
    mistakes = {check_mistake(frame, turns): frame for frame in frames}
    assert list(mistakes) == sorted(mistakes)
    assert len(mistakes) >= sum(mark.cause is not Cause.LUCK for mark in verdict.graph.marks)
    count = re.search(rf"(\d+|No) mistakes? in {len(turns)} moves.*?\.", verdict.note.text)
    assert count[1] == str(len(mistakes) or "No")

    if named := re.search(r"at move (\d+)", verdict.note.heading):
        assert opening.note.heading.startswith(f"Move {named[1]}: ")
        assert opening.status.startswith(verdict.note.heading)
    else:
        assert opening.note == verdict.note
        assert "unlucky" not in verdict.note.heading or len(turns) not in mistakes

    habit, lines = check_scorecard(verdict.note, counts), printed.splitlines()
    assert {f"{verdict.note.heading}.", count[0], f"Habit to work on: {habit}"} <= set(lines)
    assert "To watch for" not in printed and "Costliest habit" not in printed
    for name, (kept, counted) in counts.items():
        assert re.search(f"^{name}: (kept {kept} of {counted} time|never came up)", printed, re.M)
    listed = re.findall(
        r"^(Turning point at move|Move) (\d+): played (\w+), \w+ was (\w+); "
        r"[a-z ]+ (\d+)% -> (\d+)%\n(?:[A-Z].*\n)?((?:[ \d.]+\n){4})",
        printed,
        re.M,
    )
    for _, number, played, better, before, after, rows in listed:
        frame = mistakes[int(number)]
        assert [arrow.direction for arrow in frame.pointers.arrows[:2]] == [played, better]
        assert parse_board(rows).matrix == frame.board.matrix
        assert percentages(frame) == [int(after), int(before)]
    assert len({number for _, number, *_ in listed}) == len(listed)
    assert "survival" not in printed
    points = [n for n, frame in mistakes.items() if frame.note.heading.endswith("turning point")]
    assert points == sorted(int(number) for kind, number, *_ in listed if kind != "Move")
    assert player.press("g").note.heading == habit.capitalize()
    return habit


def is_worse(item, hinted):
    return item.detail.startswith("risky") or round(100 * (hinted.share - item.share)) >= 5


def is_true(*reason):
    with suppress(AssertionError):
        check_reason(*reason)
        return True
    return False


def check_hint(board):
    page = hint_page(board, twos_only=False)
    move, text = page.pointers.arrows[0].direction, page.note.text.lower()
    after, first = board.swipe(move), text.partition(".")[0]
    assert page.note.items[0].label == move.value
    sentences = re.sub(r" ?\w+ is an exception .*?\.", "", text).split(". ")
    if does := re.fullmatch(
        rf"{move.value}(?: merges two (\d+)s| leaves two (\d+)s ready to merge)?"
        r"(?:(?: and)? ends with the (\d+) in a corner)?",
        first,
    ):
        merged, ready, cornered = (int(tile or 0) for tile in does.groups())
        old, new = (Counter(sum(one.matrix, ())) for one in (board, after))
        assert 2 * merged == max((tile for tile in new if new[tile] > old[tile]), default=0)
        assert merged or ready == max(pairs(after) - pairs(board), default=0)
        assert not cornered or (cornered == after.max_tile and in_corner(after, cornered))
        del sentences[0]
    chances = {item.label: item for item in page.note.items if item.share is not None}
    assert set(chances) == {way.value for way in board.legal_moves()}
    if len(sentences) > 1:  # a warning, and why it matters
        names = re.findall(r"(?<!lines )\b(left|right|up|down)\b", sentences[0])
        worse = [name for name in names if name != move]
        if "clears the way" in sentences[0]:  # which does not name the worse move
            worse = [name for name in chances if is_worse(chances[name], chances[move])]
        assert is_worse(chances[worse[0]], chances[move])
        assert any(is_true(sentences[0], board, move, Direction(name)) for name in worse)
    if move is UP and board.max_tile not in board.matrix[0]:  # against lesson 1, so not in a tie
        ties = [way for way, item in chances.items() if re.match("as good|fine", item.detail)]
        assert not ties or in_corner(after, after.max_tile)
    if "any move will do" in text:
        assert max(shares := [item.share for item in chances.values()]) - min(shares) < 0.05


@pytest.mark.parametrize(
    "style, habit",
    [
        (cycling, "three ways"),
        (greedy, "three ways"),
        (two_keys, "corner"),
        (cornering, "set-up"),
    ],
)
def test_the_window_and_the_command_tell_one_true_story(start, command, style, habit):
    history, turns = lost_game(style, SEEDS[style])
    Path("game.txt").write_text(format_record(history), encoding="utf-8")
    player = start()
    player.session.begin(history)
    assert check_story(player, command("review", "game.txt").out, style, SEEDS[style]) == habit
    for board, _ in turns[::14]:
        check_hint(board)


def test_progress_adds_up_the_reviews_and_follows_the_habit_from_game_to_game(start):
    player, games = start(), [own_counts(*game) for game in SEEDS.items()]
    for game in SEEDS.items():
        player.session.begin(lost_game(*game)[0])
    player.press("n")
    player.wander(60)  # a game that is still in play does not count yet
    player.press("o")
    note = player.wait().note
    habit = check_scorecard(note, *games)
    shares = [game[habit][0] / game[habit][1] for game in games]
    listed = re.search(r"Game by game: (.*)\. That is getting better\.$", note.text)[1]
    assert list(map(int, re.findall(r"\d+", listed))) == pytest.approx(
        [100 * share for share in shares], abs=0.999
    )
    assert shares[-1] > sum(shares[:-1]) / 3
    player.session.begin(lost_game(cycling, SEEDS[cycling])[0])
    player.press("escape", "o")
    assert player.wait().note.text.endswith("It is not yet getting better.")
