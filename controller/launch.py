"""Wire a model, a view and a `Game` together, for play or for a replay."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from controller import STUDENT_COPY
from controller.errors import UsageError, blaming
from controller.game import Game
from controller.prompt import ask_size, parse_size
from controller.screens.autoplay import Autopilot
from controller.screens.replay import ReplayScreen
from model.board import Board
from model.board_file import read_board
from model.history import History, Progress
from model.record import read_record
from model.rules import SIZES, Rules
from model.session import Session
from model.store import Database, Store, data_folder
from view.frame import Frame, View
from view.lines import LineView
from view.opening import NoWindowError, open_text, open_window
from view.theme import THEMES


def play(options: Namespace) -> int:
    """Ask for a size if none was given, and play."""
    start = _start_board(options)
    size = start.size if start else options.size
    _rules(options, size or SIZES[-1])  # refuse a bad target before asking anything
    with ExitStack() as stack:
        autopilot = _autopilot(options, stack)
        store = stack.enter_context(open_store())
        last_size, answered = parse_size(store.setting("size")) or SIZES[0], True
        try:
            size = size or ask_size(last_size)
        except EOFError:
            size, answered = last_size, False
        except KeyboardInterrupt:
            print()
        if size is None:
            return 0
        rules = _rules(options, size)
        with _running(options, store, rules) as (game, windowed):
            game.play.autopilot = autopilot
            game.status = _first_screen(game, options, start, on_menu=windowed and not answered)
    return 0


def replay(options: Namespace) -> int:
    """Open a record on the replay screen, over the menu."""
    history = load_record(options)
    with open_store() as store, _running(options, store, history.rules) as (game, _):
        game.play.menu()
        game.status = game.open(ReplayScreen(game, history, history.cursor))
    return 0


def load_record(options: Namespace) -> History:
    """Read the record that a command was given."""
    with blaming(options.file):
        return read_record(options.file, _now_and_then(LineView().show_progress))


@contextmanager
def open_store() -> Iterator[Store]:
    """Open the player's data. A student's copy, whose rules may be wrong, keeps none."""
    with closing(Database(None if STUDENT_COPY else data_folder())) as database:
        if database.notice:
            print(database.notice, file=sys.stderr)
        yield Store(database)


def _first_screen(game: Game, options: Namespace, start: Board | None, on_menu: bool) -> str:
    session, rules = game.session, game.play.rules
    if start is None and options.seed is None and options.bot is None:
        return game.play.menu() if on_menu else game.play.resume(rules)
    seed = session.new_seed() if options.seed is None else options.seed
    session.begin(History(rules, seed, start), ranked=options.bot is None)
    if options.bot:
        return game.play.autoplay()
    return game.play.ending() or f"New game: {rules}"


@contextmanager
def _running(options: Namespace, store: Store, rules: Rules) -> Iterator[tuple[Game, bool]]:
    """Make a game and say whether it has a window. After the `with` block, run it."""
    view, advice = _open_view(options)
    with closing(view), suppress(KeyboardInterrupt):
        session = Session(store, rules, options.seed, _now_and_then(view.show_progress))
        theme = options.theme or store.setting("theme")
        game = Game(view, session, theme if theme in THEMES else "light")
        view.show(Frame(theme=game.theme))  # the logo alone, while a long game loads
        yield game, not (options.text or advice)
        if not isinstance(view, LineView):  # a window or a full screen hides what was printed
            game.status = " ".join(filter(None, [store.database.notice, advice, game.status]))
        game.start()


def _open_view(options: Namespace) -> tuple[View, str]:
    """Open a window if that is wanted and possible. If it is not possible, say why."""
    if options.text:
        return open_text(), ""
    try:
        return open_window(animated=not options.no_animation), ""
    except NoWindowError as error:
        print(f"{error} Playing in text mode.", file=sys.stderr)
        return open_text(), str(error)


def _rules(options: Namespace, size: int) -> Rules:
    with blaming("--target"):
        return Rules(size, options.target, options.twos_only)


def _start_board(options: Namespace) -> Board | None:
    if options.board is None:
        return None
    with blaming(options.board):
        board = read_board(options.board)
    if options.size not in (None, board.size):
        raise UsageError(f"--size is {options.size}, but {options.board} has size {board.size}")
    return board


def _autopilot(options: Namespace, stack: ExitStack) -> Autopilot:
    if options.bot is None:
        return Autopilot()
    from controller.classroom.watch import WatchedBot

    bot = stack.enter_context(closing(WatchedBot(options.bot, options.twos_only)))
    return Autopilot(bot.choose, bot.name)


def _now_and_then(show: Callable[[float], None]) -> Progress:
    """Pass on reports of progress twice a second, so that a short wait shows none."""
    due, last_share = 0.0, 1.0

    def report(share: float) -> None:
        nonlocal due, last_share
        now = time.monotonic()
        if share > last_share and now >= due:
            show(share)
        if share <= last_share or now >= due:  # a new job, or one just reported
            due = now + 0.5
        last_share = share

    return report
