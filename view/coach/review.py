"""The sentences of a review, which the window and the `review` command share."""

from collections import defaultdict

from model.board import Board, Status
from model.coach.habits import LEARNING_ORDER
from model.coach.reasons import detour
from model.coach.review import BLUNDER, TURNING_POINT, Review, Verdict
from model.coach.winning import GOAL
from model.words import counted
from view.coach.habits import advice
from view.coach.reasons import WORDINGS, exception, explain, sentences
from view.terminal.text import board_lines, boards_lines

LISTED = 5
"""The most mistakes that `review` prints, besides the turning points."""

RECOVERED = "You got away with it"


def measure_name(by_winning: bool, target: int) -> str:
    """Say what the percentages are the chance of, in a game with some target."""
    if not by_winning:
        return "chance to last 100 moves"
    return "chance to win" if target == GOAL else f"chance to reach {GOAL}"


def summary(review: Review) -> list[str]:
    """Sum up a finished review: a headline, and then a few sentences."""
    slip = "" if review.scorecard else _costliest_slip(review)  # one piece of advice is enough
    return [line for line in (*_outcome(review), mistake_count(review), slip) if line]


def why_better(board: Board, verdict: Verdict, twos_only: bool) -> str:
    """Say what was wrong with a move, and if the better one goes against the lessons, why."""
    if verdict.unclear:
        return f"{verdict.best.value.capitalize()} may have been better."
    if not verdict.reason and not verdict.is_mistake:
        return ""
    against_the_lesson = exception(detour(board, verdict.best, twos_only), verdict.best)
    return sentences(explain(verdict.reason, verdict.best, verdict.played), against_the_lesson)


def bad_luck(verdict: Verdict) -> str:
    """Say what the last new tile cost, or return "" if it cost little."""
    fall = f"from {verdict.before + verdict.luck}% to {verdict.before}%"
    return f"Bad luck: the new tile cut the chance {fall}." if verdict.luck else ""


def results(board: Board, verdict: Verdict) -> tuple[tuple[str, Board], ...]:
    """Return the two labelled boards to compare, if a mistake has no reason, or else none."""
    moves = (verdict.played, verdict.best) if verdict.is_mistake and not verdict.reason else ()
    return tuple((f"After {move.value}", board.swipe(move)) for move in moves)


def report_lines(review: Review) -> list[str]:
    """Write all that the `review` command prints."""
    history, end = review.history, review.end
    lines = [line for point in review.turning_points() for line in _turning_point(review, point)]
    lines += _scorecard(review) if review.scorecard else []
    lines += [
        f"{history.rules}: {counted(len(history.moves), 'move')}, largest tile {end.max_tile}",
        f"Final score: {end.score}",
    ]
    if history.moves:
        headline, *details = summary(review)
        agreed = sum(verdict.best is verdict.played for verdict in review.verdicts)
        lines += [f"Best moves: {agreed / len(history.moves):.0%}", f"{headline}.", *details]
    return lines + _other_mistakes(review)


def _turning_point(review: Review, point: Verdict) -> list[str]:
    moves = f"played {point.played.value}, better was {point.best.value}"
    first = f"Turning point at move {point.number}: {moves}; {_fall(review, point)}"
    recovered = f"{RECOVERED}." if review.recovered_from(point) else ""
    return [first, *_explained(review, point, recovered), ""]


def _other_mistakes(review: Review) -> list[str]:
    """List the costliest mistakes that are not turning points."""
    listed = review.other_mistakes()[:LISTED]
    if not listed:
        return []
    heading = "The costliest other moves" if review.turning_points() else "The costliest moves"
    if not all(mistake.by_winning for mistake in listed):
        heading += " (survival is the chance to last 100 more moves)"
    lines = ["", f"{heading}:"]
    for mistake in listed:
        moves = f"played {mistake.played.value}, best was {mistake.best.value}"
        lines += ["", f"Move {mistake.number}: {moves}; {_fall(review, mistake)}"]
        lines += _explained(review, mistake)
    return lines


def _fall(review: Review, mistake: Verdict) -> str:
    measure = measure_name(True, review.end.target) if mistake.by_winning else "survival"
    return f"{measure} {mistake.before}% -> {mistake.after}%"


def _explained(review: Review, mistake: Verdict, ending: str = "") -> list[str]:
    """Write a mistake's reason and the board before it, and the two results if it has no reason."""
    board = review.history.board_at(mistake.number - 1)
    remark = sentences(why_better(board, mistake, review.history.rules.twos_only), ending)
    lines = [remark, *board_lines(board)] if remark else board_lines(board)
    comparison = boards_lines(results(board, mistake))
    return [*lines, "", *comparison] if comparison else lines


def _scorecard(review: Review) -> list[str]:
    card, lines = review.scorecard, []
    for habit in LEARNING_ORDER:
        kept = f"kept {card.kept[habit]} of {counted(card.counted[habit], 'time')}"
        lines.append(f"{habit}: {kept if card.counted[habit] else 'never came up'}")
    named = card.to_work_on()
    lines.append(f"Habit to work on: {named}" if named else advice([card]))
    if review.verdicts[0].by_winning:
        measure = measure_name(True, review.end.target)
        lines.append(f"The {measure} is that of a player who keeps these five habits from then on.")
    return [*lines, ""]


def _outcome(review: Review) -> tuple[str, str]:
    """Return the headline, and a sentence on how the game was lost, or ""."""
    won = review.end.status is Status.WON
    if not review.end.stuck:
        return "Won, and still going" if won else "Not lost yet", ""
    if decisive := review.decisive():
        fall = f"Survival fell from {decisive.before}% to {decisive.after}% there."
        headline = f"{_what_happened(review, decisive, won)} at move {decisive.number:,}"
        return headline, "" if decisive.by_winning else fall
    if review.verdicts and review.verdicts[-1].by_winning:
        return ("Won, then stuck", "") if won else _slow_loss(review)
    lost, last_safe = "Won, then stuck" if won else "Lost", review.last_safe()
    if not last_safe:
        return lost, "The position was never safe."
    unsure = any(verdict.unclear for verdict in review.verdicts[last_safe - 1 :])
    remark = "No move was clearly to blame." if unsure else "No single mistake decided it."
    return f"{lost} after move {last_safe:,}", remark


def _what_happened(review: Review, decisive: Verdict, won: bool) -> str:
    turned = decisive in review.turning_points()
    unlucky = decisive.by_winning and decisive.luck >= BLUNDER and not turned
    if won:  # with a target below 2048, the decisive move may have come before the win
        later = decisive.number > (review.history.won_at or 0)
        return f"Won, {'then' if later else 'but'} {'luck turned' if unlucky else 'went wrong'}"
    if unlucky:
        return "Luck turned"
    return "It turned" if turned else "Lost"


def _slow_loss(review: Review) -> tuple[str, str]:
    """Sum up a game that was lost short of 2048, with no move that stands out."""
    last, measure = review.verdicts[-1], measure_name(True, review.end.target)
    if last.after >= TURNING_POINT:
        return "Lost to an unlucky last tile", ""
    return "Lost little by little", f"The {measure} had sunk to {last.before}%."


def mistake_count(review: Review) -> str:
    """Say how many mistakes and blunders a game had."""
    blunders = sum(mistake.grade == "blunder" for mistake in review.mistakes)
    found = counted(len(review.mistakes), "mistake") if review.mistakes else "No mistakes"
    worst = f", including {counted(blunders, 'blunder')}" if blunders else ""
    return f"{found} in {counted(len(review.verdicts), 'move')}{worst}."


def _costliest_slip(review: Review) -> str:
    """Name the kind of mistake whose costs add up to the most."""
    costs = defaultdict(list)
    for mistake in review.mistakes:
        if mistake.reason:
            costs[WORDINGS[mistake.reason.kind].slip].append(mistake.cost)
    if not costs:
        return ""
    worst = max(costs, key=lambda slip: sum(costs[slip]))
    if len(costs[worst]) == 1:
        return f"To watch for: {worst}."
    return f"Costliest habit: {worst} ({len(costs[worst])} times)."
