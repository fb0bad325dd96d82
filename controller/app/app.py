"""The full game: the core's `Game` with every feature. This is the only file that knows them all.

Each feature has its own files, and some rows in the key tables here. Remove both, and the rest
still runs. The screens that use the coach are slow to import, so they are imported on first use.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from controller.app import explain, export
from controller.app.autoplay import Autopilot
from controller.app.help import HelpScreen
from controller.app.hint import Hint
from controller.app.menu import MenuScreen
from controller.app.nickname import NicknameScreen, RenameScreen
from controller.app.play import PlayScreen
from controller.app.rankings import RankingsScreen
from controller.app.screen import LEARN, OTHER_RULES, YOUR_GAMES, Action, Screen, Stack, sentences
from controller.game import Game
from model.board import Direction
from model.play.paths import Motion
from model.session.core import core_rules
from model.session.session import Session
from model.store import CannotOpenError
from view.frame import CLOSE, Event
from view.pages.key_names import core_name, full_name
from view.pages.page import SIGN, TICK, Button, Common, Page, PageView, Timing
from view.pages.theme import THEMES

USUAL_GREETING = "Arrows move, N restarts, Q quits"
"""The core's greeting, which is left out because the buttons say it. Any other one is shown."""

CORE_KEYS = ("left", "right", "up", "down", "n", "q")
"""The core answers these, so it refuses one only if a student has taken that key away."""


class App(Game):
    """A `Game` whose match is saved, and whose keys go to the screen on top of a stack.

    Attributes:
        session: The model: the game in play, with its saves.
        theme: The name of the colour theme.
        stack: The screens that are open.
        play: The screen with the board, which lies under all the others.
        autopilot: The bot and the speed for autoplay.

    Args:
        begin: Chooses the first game and the first screen, and returns the status line.
    """

    def __init__(
        self,
        view: PageView,
        session: Session,
        theme: str = "light",
        begin: Callable[["App"], str] = lambda _: "",
    ) -> None:
        self.session = session
        self.theme = theme
        self.stack = Stack(session, self.keys_for)
        self.play = PlayScreen(self.stack, super().move, super().frame)
        self.stack.open(self.play)
        self.autopilot = Autopilot()
        self._hint = Hint(session)
        self._repeats = 1
        news = begin(self)
        super().__init__(view, session.match)  # last, so that it sees the game that will be played
        self.status = news if self.status == USUAL_GREETING else sentences(self.status, news)

    def play_keys(self) -> list[Action]:
        """List the keys that open a feature from the board. To add one, add a row.

        Each row gets a line in the help. With a label, it gets a button in the menu too.
        """
        speed, autoplay = self.autopilot.change_speed, "Let the coach play; faster; slower"
        show_steps = partial(explain.last_move, self.stack)
        learn, games = partial(Action, group=LEARN), partial(Action, group=YOUR_GAMES)
        return [
            Action(["h"], "Hint", "Ask the coach (shows in the rankings)", self._hint.ask),
            learn(["g"], "How to win", "Learn five habits that win", self.open_lessons),
            learn(["p"], "Autoplay", autoplay, self.start_autoplay),
            Action(["+", "="], "", autoplay, partial(speed, 1)),
            Action(["-"], "", autoplay, partial(speed, -1)),
            learn(["x"], "How a move works", "See the code's steps for the last move", show_steps),
            games(["v"], "Review", "Replay the game and see its mistakes", self.open_review),
            games(["l"], "Practise", "Learn from your recent mistakes", self.open_practice),
            games(["o"], "Progress", "Show your wins and your habits", self.open_progress),
            games(["r"], "Rankings", "Show rankings and recent games", self.open_rankings),
            games(["e"], "Export", "Write the game to a file", self.export_game),
            Action(["escape"], "Menu", "Choose a size or a target, and more", self.open_menu),
        ]

    def menu_keys(self) -> list[Action]:
        """List the keys that open a screen over the menu. Its other buttons close it first."""
        return [
            Action(["r"], "", "", self.open_rankings),
            Action(["l"], "", "", self.open_practice),
            Action(["g"], "", "", self.open_lessons),
            Action(["o"], "", "", self.open_progress),
            Action(["?", "f1"], "", "", lambda: self.stack.open(HelpScreen(self.play))),
        ]

    def replay_keys(self, screen: Screen) -> list[Action]:
        """List the keys that open a feature from a replay. Any other screen gets none."""
        from controller.app import practice, replay

        if not isinstance(screen, replay.ReplayScreen):
            return []
        practise = partial(practice.of_review, self.stack, screen.review)
        write = partial(export.write, self.session)
        lesson = partial(self.open_lessons, screen.review.scorecard.to_work_on())
        return [
            Action(["l"], "Practise", "Learn: play the mistakes again", practise),
            Action(["g"], "How to win", "Read about the habit to work on", lesson),
            Action(["o"], "", "Show your wins and your habits", self.open_progress),
            Action(["e"], "", "Write the game to a file", lambda: write(screen.whole_game())),
        ]

    def common_keys(self) -> list[Action]:
        """List the keys that work on every screen."""
        players = "Choose the player; rename them"
        return [
            Action(["n"], "New game", "Start a new game", self.restart),
            Action(["enter", SIGN], "Player", players, self.opens(NicknameScreen)),
            Action(["f2"], "", players, self.opens(RenameScreen)),
            Action(["t"], "Theme", "Change the colours", self.next_theme),
            Action(["?", "f1"], "Help", "List the keys", self.opens(HelpScreen), group=LEARN),
            Action(["q"], "Quit", "Quit; the game is kept", self.quit),
        ]

    def keys_for(self, screen: Screen) -> list[Action]:
        """List the keys that lead from a screen to other features."""
        if screen is self.play:
            return self.play_keys() + self.common_keys()
        if isinstance(screen, MenuScreen):
            rows = self.menu_keys()
        elif isinstance(screen, RankingsScreen):
            review = partial(screen.with_selected, self.open_review)
            rows = [Action(["v"], "Review", "Replay and review that game", review)]
        elif isinstance(screen, HelpScreen):
            rows = [Action(["g"], "How to win", "", self.open_lessons)]
        else:
            rows = self.replay_keys(screen)
        without_buttons = [row._replace(label="") for row in self.common_keys()]
        return [*rows, Action(["escape"], "Back", "Go back", self.stack.back), *without_buttons]

    def opens(self, make: Callable[[Screen], Screen]) -> Callable[[], str]:
        """Return a function that opens a new screen, made from the one that is on top."""
        return lambda: self.stack.open(make(self.stack.top))

    def open_menu(self) -> str:
        """Show the menu."""
        return self.stack.open(MenuScreen(self.play, self.play.resume, self.restart))

    def start_autoplay(self) -> str:
        """Let the coach, or a bot, take over the board."""
        return self.autopilot.start(self.play, self.play.move)

    def export_game(self) -> str:
        """Write the game in play to a file."""
        if not self.session.can_save:
            return f"Cannot export: {OTHER_RULES}"
        return export.write(self.session, self.session.history)

    def open_practice(self) -> str:
        """Practise the mistakes of recent games."""
        from controller.app import practice

        return practice.of_recent_games(self.stack)

    def open_lessons(self, habit: str = "") -> str:
        """Show how to win, from the first lesson or from that of one habit."""
        from controller.app import lessons, practice

        practise = partial(practice.of_lesson, self.stack)
        return self.stack.open(lessons.LessonsScreen(self.stack, practise, habit))

    def open_review(self, game_id: str | None = None) -> str:
        """Review a saved game, or else the one in play."""
        from controller.app import replay

        if game_id is None:
            return replay.of_current_game(self.stack, self.play.begin)
        return replay.of_saved_game(self.stack, self.play.begin, game_id)

    def open_rankings(self) -> str:
        """Show the rankings for the current screen's rules."""
        return self.stack.open(RankingsScreen(self.stack, self.play.reopen, progress=False))

    def open_progress(self) -> str:
        """Show the player's progress, which is a tab of the rankings."""
        return self.stack.open(RankingsScreen(self.stack, self.play.reopen, progress=True))

    def answer(self, event: Event) -> str:
        """Pass an event to the screen on top. On the board, the core sees each key first."""
        self.stack.motion = None
        if event == TICK:
            self._repeats = 1
            return self.stack.top.tick() or self.status
        screen = self.stack.top
        if event == CLOSE or screen is self.play:
            status = super().answer(Event(core_name(event.key)))
        else:
            status = screen.handle(event)
        self._repeats = self._repeats + 1 if status == self.status else 1
        return status

    def refuse(self, event: Event) -> str:
        """Look in the board's table for a key that the core does not know, and else refuse it."""
        action = self.play.action_for(full_name(event.key))
        if action and event.key not in CORE_KEYS:
            return action.run()
        key = event.key if len(event.key) <= 20 else f"{event.key[:20]}..."  # a typed line
        refusal = super().refuse(Event(key))
        return sentences(refusal, "Press ? for help") if refusal != "" else ""

    def move(self, direction: Direction) -> str:
        """Make the core's move, and animate it."""
        return self.play.move(direction)

    def frame(self) -> Page:
        """Add what every screen shows to the page of the screen on top."""
        screen, database = self.stack.top, self.session.store.database
        page = screen.frame()
        notice = database.take_notice()  # damaged saves may be found at any time
        self.status = notice or self.status
        trouble = database.trouble if self.session.can_save else OTHER_RULES
        common = Common(
            buttons=screen.buttons(),
            reminders=(Button("Help", "?"), Button("Quit", "q")),
            repeats=self._repeats,
            warning=f"Not saving: {trouble}" if trouble else "",
            name=self.session.store.player,
            theme=self.theme,
        )
        page = self._hint.add_to(page) if screen is self.play and page.board else page
        status = notice or page.status or str(self.status)
        timing = Timing(self.stack.motion, screen.pace)
        return replace(page, status=status, common=common, timing=timing)

    def restart(self) -> str:
        """Start a new game by the current screen's rules."""
        try:
            self.session.rules = core_rules(self.stack.top.rules)
        except CannotOpenError as error:
            return f"Cannot start that game: {error}"
        self.stack.home()
        self.stack.motion = Motion()
        status = super().restart()
        can_go_back = self.session.replaced_game_id
        return sentences(status, "U brings the last one back") if can_go_back else status

    def next_theme(self) -> str:
        """Switch to the next theme, and remember it."""
        names = list(THEMES)
        self.theme = names[(names.index(self.theme) + 1) % len(names)]
        self.session.store.remember("theme", self.theme)
        return f"Theme: {self.theme}"
