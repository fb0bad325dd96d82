"""The sentences of a review, which the window and the `review` command share."""

from collections import defaultdict

from model.board import Board, Status
from model.coach.habits import LEARNING_ORDER
from model.coach.review import BLUNDER, TURNING_POINT, Review, Verdict
from model.words import counted
from view.coach.habits import ALL_KEPT, count_sentence, figures
from view.coach.reasons import WORDINGS, explain, fact
from view.terminal.text import board_lines, boards_lines

LISTED = 5
"""The most mistakes that `review` prints with their survival."""

WHOSE_CHANCE = "The chance to win is that of a player who keeps these five habits from then on."
RECOVERED = "You got away with it"


def summary(review: Review) -> list[str]:
    """Sum up a finished review: a headline, and then a few sentences."""
    slip = "" if review.scorecard else _costliest_slip(review)  # one piece of advice is enough
    return [line for line in (*_outcome(review), _count(review), slip) if line]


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
        headline, *sentences = summary(review)
        agreed = sum(verdict.best is verdict.played for verdict in review.verdicts)
        lines += [f"Best moves: {agreed / len(history.moves):.0%}", f"{headline}.", *sentences]
    if mistakes := review.mistakes_by_survival():
        lines += ["", "The costliest moves (survival is the chance to last 100 more moves):"]
    for mistake in mistakes[:LISTED]:
        moves = f"played {mistake.played.value}, best was {mistake.best.value}"
        fall = f"survival {mistake.before}% -> {mistake.after}%"
        lines += ["", f"Move {mistake.number}: {moves}; {fall}"]
        if mistake.reason:
            lines.append(fact(mistake.reason, mistake.best, mistake.played))
        lines += _position(review, mistake)
    return lines


def _turning_point(review: Review, point: Verdict) -> list[str]:
    moves = f"played {point.played.value}, better was {point.best.value}"
    fall = f"chance to win {point.before}% -> {point.after}%"
    lines = [f"Turning point at move {point.number}: {moves}; {fall}"]
    recovered = f"{RECOVERED}." if review.recovered_from(point) else ""
    if remark := f"{explain(point.reason, point.best, point.played)} {recovered}".strip():
        lines.append(remark)
    return [*lines, *_position(review, point), ""]


def _position(review: Review, mistake: Verdict) -> list[str]:
    """Write the board before a mistake, and the two results if the mistake has no reason."""
    board = review.history.board_at(mistake.number - 1)
    comparison = boards_lines(results(board, mistake))
    return [*board_lines(board), "", *comparison] if comparison else board_lines(board)


def _scorecard(review: Review) -> list[str]:
    card, lines, details = review.scorecard, [], []
    for habit in LEARNING_ORDER:
        kept = f"kept {card.kept[habit]} of {counted(card.counted[habit], 'time')}"
        lines.append(f"{habit}: {kept if card.counted[habit] else 'never came up'}")
        if card.counted[habit]:
            details.append(f"  {count_sentence(card, habit)} That is {figures(card, habit)}.")
    habit = card.to_work_on()
    lines.append(f"Habit to work on: {habit}" if habit else ALL_KEPT)
    lines += ["In this game, with the steady player's figure in brackets:", *details]
    lines.append("One game is a small sample. In the game, Progress (O) adds up your last five.")
    return [*lines, WHOSE_CHANCE, ""] if review.verdicts[0].by_winning else [*lines, ""]


def _outcome(review: Review) -> tuple[str, str]:
    """Return the headline, and a sentence on how the game was lost, or ""."""
    won, decisive = review.end.status is Status.WON, review.decisive()
    if not review.end.stuck:
        return "Won, and still going" if won else "Not lost yet", ""
    if decisive and decisive.by_winning:
        turned = "Luck turned" if decisive.luck >= BLUNDER else "Lost"
        turned = "It turned" if decisive in review.turning_points() else turned
        return f"{turned} at move {decisive.number:,}", ""
    if decisive:
        fall = f"Survival fell from {decisive.before}% to {decisive.after}% there."
        return f"{'Won, then went wrong' if won else 'Lost'} at move {decisive.number:,}", fall
    if review.verdicts and review.verdicts[-1].by_winning:
        last = review.verdicts[-1]
        if last.after >= TURNING_POINT:
            return "Lost to an unlucky last tile", ""
        return "Lost little by little", f"The chance to win had sunk to {last.before}%."
    lost = "Won, then stuck" if won else "Lost"
    if last_safe := review.last_safe():
        return f"{lost} after move {last_safe:,}", "No single mistake decided it."
    return lost, "The position was never safe."


def _count(review: Review) -> str:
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
