"""Turn the coach's results into parts of a page: a hint, bars for the moves, and arrows."""

from model.board import Board, Direction
from model.coach import winning
from model.coach.advice import FINE, SAFE, Option
from model.coach.hint import choose_hint
from model.coach.reasons import LARGE, Reason, effect, reason
from model.standard.game import TURNS
from view.coach.reasons import recommend, sentences
from view.coach.review import measure_name
from view.pages.page import Arrow, Item, Note, Page, Pointers


def hint_page(board: Board, twos_only: bool) -> Page:
    """Make the parts of a page that a hint adds: its arrows, its note and its marked cells."""
    options = winning.advise(board, twos_only)
    hint = choose_hint(board, options, twos_only)
    if winning.wins(board, hint.move):
        text = f"{hint.move.value.capitalize()} makes {board.target} and wins."
        return Page(pointers=pointers(hint.move, None), note=Note("Hint", text, aside=True))
    why, worse = None, hint.move
    for other in options:  # warn of the best of the clearly worse moves that has a reason
        if not why and not other.is_as_good_as(hint):
            why, worse = reason(board, hint.move, other.move, twos_only), other.move
    does = recommend(effect(board, hint.move, twos_only), why, hint.move, worse)
    text = sentences(does, _remark(board, options))
    note = Note(measure(board, twos_only), text, bars(options, hint, "hint"), aside=True)
    if _all_safe(options):  # the bars would all be full
        note = Note("Hint", text, aside=True)
    return Page(pointers=pointers(hint.move, why), note=note)


def _remark(board: Board, options: list[Option]) -> str:
    """Say so if the choice of move matters little."""
    if len(options) == 1:
        return f"{options[0].move.value.capitalize()} is the only move."
    if board.max_tile < LARGE and all(option.is_as_good_as(options[0]) for option in options):
        return "Any move will do here."
    return "Every move is safe for now." if _all_safe(options) else ""


def _all_safe(options: list[Option]) -> bool:
    return all(option.chance > SAFE and not option.risky for option in options)


def measure(board: Board, twos_only: bool) -> str:
    """Say what the percentages mean in a position."""
    return measure_name(winning.applies(board, twos_only), board.target).capitalize()


def pointers(best: Direction, why: Reason | None, worse: Direction | None = None) -> Pointers:
    """Point out a worse move, the best move, and the tiles that the reason mentions."""
    arrows = [Arrow(worse, good=False)] if worse else []
    if why and why.then:  # the plan takes two moves
        arrows += [Arrow(best, label="1"), Arrow(why.then, label="2")]
    else:
        arrows.append(Arrow(best))
    return Pointers(tuple(arrows), why.cells if why else ())


def bar(move: str, word: str, chance: int, chosen: bool = False) -> Item:
    """Make one move's line: a word for it, if any, and its chance as a figure and a bar."""
    return Item(move, f"{word} {chance}%".strip(), chosen, chance / 100)


def bars(options: list[Option], chosen: Option, chosen_word: str = "best") -> tuple[Item, ...]:
    """Make a line for each direction: the chosen move, the other legal ones, then the blocked."""
    items = [bar(chosen.move.value, chosen_word, chosen.chance, chosen=True)]
    for option in options:
        word = "risky" if option.risky else "fine" if option.chance >= SAFE else "as good"
        if option is not chosen:
            close = options[0].chance - option.chance < FINE
            items.append(bar(option.move.value, word if close else "", option.chance))
    legal = [option.move for option in options]
    return (*items, *(Item(move.value, "blocked") for move in TURNS if move not in legal))
