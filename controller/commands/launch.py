"""Wire a model, a view and an `App` together, for play or for a replay."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from controller.app.app import App
from controller.app.autoplay import Autopilot
from controller.commands.progress import now_and_then
from controller.commands.prompt import ask_size, parse_size
from controller.edits.changes import edited_files, in_words, unfollowed_edits
from controller.errors import UsageError, as_usage_error
from model.board import Board
from model.play.history import History
from model.rules import SIZES, Rules
from model.session.core import core_rules
from model.session.session import Session
from model.store import CannotOpenError, Database, Store, data_folder
from view.animated.opening import open_window, preload, preloading_undone
from view.frame import CLOSE
from view.pages.page import Common, Page, PageView
from view.pages.theme import THEMES
from view.renderer import NoWindowError
from view.terminal.lines import LineView
from view.terminal.opening import open_text


def play(options: Namespace) -> int:
    """Ask for a size if none was given, and play."""
    _name_ignored_edits(options)
    start = _start_board(options)
    size = start.size if start else options.size
    if size or options.target is not None:  # refuse a bad option before asking anything
        _rules(options, size or SIZES[-1])
    with _autopilot(options) as autopilot, open_store(options) as store, preloading_undone():
        last_size, answered = _last_size(store), True
        try:
            size = size or ask_size(last_size, meanwhile=None if options.text else preload)
        except EOFError:
            size, answered = last_size, False

        def begin(app: App, windowed: bool) -> str:
            app.autopilot = autopilot
            if start or options.seed is not None or options.bot:
                return _begin_new_game(app, options, start)
            return app.play.resume(app.play.rules) if answered or not windowed else app.open_menu()

        if size is not None:
            _run(options, store, _rules(options, size), begin)
    return 0


def _name_ignored_edits(options: Namespace) -> None:
    if ignored := unfollowed_edits():
        remedy = " Play with --basic to see it all." if options.saving else ""  # not in a handout
        print(f"The full game does not follow {in_words(ignored)}.{remedy}")


def _last_size(store: Store) -> int:
    """Return the size of the last game, or else the core's default, or else its smallest."""
    return parse_size(store.setting("size")) or parse_size(str(Rules.size)) or SIZES[0]


def replay(options: Namespace) -> int:
    """Open a record on the replay screen, over the menu."""
    from controller.app.replay import ReplayScreen  # brings the coach, which is slow to import

    _name_ignored_edits(options)
    history = load_record(options)

    def begin(app: App, windowed: bool) -> str:
        app.open_menu()
        return app.stack.open(ReplayScreen(app.stack, history, history.moves_made, app.play.begin))

    with open_store(options) as store:
        try:
            rules = core_rules(history.rules)
        except CannotOpenError:  # it can be watched, though an edited core cannot play it
            rules = _rules(options, _last_size(store))
        _run(options, store, rules, begin)
    return 0


def load_record(options: Namespace) -> History:
    """Read the record that a command was given."""
    from model.files.record import read_record  # slow to import, and seldom wanted

    with as_usage_error(options.file):
        return read_record(options.file, now_and_then(LineView().show_progress))


@contextmanager
def open_store(options: Namespace) -> Iterator[Store]:
    """Open the player's data. A student's copy, whose rules may be wrong, keeps none."""
    folder = data_folder() if options.saving else None
    with closing(Database(folder, now_and_then(_print_progress))) as database:
        if told := database.notice:
            print(told, file=sys.stderr)
        store = Store(database)
        yield store
        database.progress = now_and_then(_print_progress)
        if not store.flush():  # a last try, in case a full disk has room again
            print(f"Your last moves were not saved: {database.trouble}.", file=sys.stderr)
        if database.notice not in ("", told):  # damage that a command met after the start
            print(database.notice, file=sys.stderr)


def _print_progress(share: float) -> None:
    print(f"Putting the saves in order: {share:.0%}. Ctrl-C stops safely", file=sys.stderr)


def _run(options: Namespace, store: Store, rules: Rules, begin: Callable[[App, bool], str]) -> None:
    """Make the view, the model and the game, let `begin` choose the first screen, and start."""
    view, advice = _open_view(options, store)
    with closing(view), suppress(KeyboardInterrupt):
        store.database.progress = now_and_then(partial(_show_loading, view))
        session = Session(store, rules, options.seed)
        theme = options.theme or _first_theme(store)
        view.show(Page(common=Common(name=store.player, theme=theme)))  # loading may be slow
        notice, windowed = store.database.take_notice(), not (options.text or advice)
        app = App(view, session, theme, lambda app: begin(app, windowed))
        if not isinstance(view, LineView):  # a window or a full screen hides what was printed
            app.status = " ".join(filter(None, [notice, advice, app.status]))
        app.start()


def _first_theme(store: Store) -> str:
    """Return the theme of last time, unless the core's colours, in the light one, may be new."""
    theme = store.setting("theme")
    return theme if theme in THEMES and "view/renderer.py" not in edited_files() else "light"


def _show_loading(view: PageView, share: float) -> None:
    """Say how far a long job is, and give it up if the player has asked to quit meanwhile."""
    if any(event == CLOSE or event.key.lower() == "q" for event in view.show_progress(share)):
        raise KeyboardInterrupt


def _begin_new_game(app: App, options: Namespace, start: Board | None) -> str:
    session, rules = app.session, app.play.rules
    seed = session.new_seed() if options.seed is None else options.seed
    news = app.play.begin(History(rules, seed, start), ranked=not options.bot)
    return app.start_autoplay() if options.bot else news


def _open_view(options: Namespace, store: Store) -> tuple[PageView, str]:
    """Open a window if that is wanted and possible. If it is not possible, say why."""
    if options.text:
        return open_text(), ""
    try:
        place, remember = store.setting("window"), partial(store.remember, "window")
        return open_window(not options.no_animation, place, remember), ""
    except NoWindowError as error:
        print(f"{error} Playing in text mode.", file=sys.stderr)
        return open_text(), str(error)


def _rules(options: Namespace, size: int) -> Rules:
    """Make the core's rules. What the options leave out has the core's own default."""
    twos_only = options.twos_only or Rules.twos_only
    if options.target is None:
        with as_usage_error(f"size {size}"):
            return Rules(size, twos_only=twos_only)
    with as_usage_error("--target"):
        return Rules(size, target=options.target, twos_only=twos_only)


def _start_board(options: Namespace) -> Board | None:
    if options.board is None:
        return None
    from model.files.board_file import read_board  # slow to import, and seldom wanted

    with as_usage_error(options.board):
        board = read_board(options.board)
    if options.size not in (None, board.size):
        raise UsageError(f"--size is {options.size}, but {options.board} has size {board.size}")
    return board


@contextmanager
def _autopilot(options: Namespace) -> Iterator[Autopilot]:
    if not options.bot:
        yield Autopilot()
        return
    from controller.workers.watch import WatchedBot  # slow to import, and seldom wanted

    with closing(WatchedBot(options.bot, options.twos_only)) as bot:
        yield Autopilot(bot.choose, bot.name, printed=bot.printed)
