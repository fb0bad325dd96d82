"""The full game: the core's `Game` with every feature. No other file knows them all.

A feature is its own files, and the rows here that name it. Take those away and the rest runs.
"""

from dataclasses import replace
from functools import partial
from typing import cast

from controller.game import Game
from controller.screens import explain, export, replay
from controller.screens.autoplay import Autopilot
from controller.screens.help import HelpScreen
from controller.screens.hint import Adviser
from controller.screens.menu import MenuScreen
from controller.screens.nickname import NicknameScreen
from controller.screens.play import PlayScreen
from controller.screens.rankings import RankingsScreen
from controller.screens.screen import Action, Screen, Stack
from model.match import Match
from model.paths import Motion
from model.session import Session
from view.frame import CLOSE, Event
from view.page import SIGN, TICK, Page, PageView
from view.theme import THEMES


class App(Game):
    """A `Game` whose match is saved, and whose keys go to the screen on top of a stack.

    Attributes:
        session: The model: the game in play, with its saves.
        theme: The name of the colours.
        stack: The screens that are open.
        play: The screen with the board, which lies under all the others.
        autopilot: Who plays when autoplay is on.
    """

    def __init__(self, view: PageView, session: Session, theme: str = "light") -> None:
        # A session can stand in for a match: it has the same `board`, `move` and `restart`.
        super().__init__(view, cast(Match, session))
        self.session = session
        self.theme = theme
        self.stack = Stack(session, self.keys_for)
        self.play = PlayScreen(self.stack, self.move)
        self.stack.open(self.play)
        self.autopilot = Autopilot()
        self._adviser = Adviser(session)
        self._repeats = 1

    def keys_for(self, screen: Screen) -> list[Action]:
        """List the keys that lead from a screen to other features. To add one, add a row."""
        stack, play, pilot, rules = self.stack, self.play, self.autopilot, screen.rules
        rows = []
        if screen is play:
            rows = [
                Action(["h"], "Hint", "Ask the coach (marks the game)", self._adviser.ask),
                Action(
                    ["p"],
                    "Autoplay",
                    "Let the coach play (ends ranking)",
                    partial(pilot.start, play, play.move),
                ),
                Action(["+", "="], "", "Set the speed of autoplay", pilot.faster),
                Action(["-"], "", "Set the speed of autoplay", pilot.slower),
                Action(
                    ["v"],
                    "Review",
                    "Replay the game and see its mistakes",
                    partial(replay.of_current_game, stack, play.begin),
                ),
                Action(
                    ["x"], "Explain", "Take the last move apart", partial(explain.last_move, stack)
                ),
                Action(
                    ["r"],
                    "Rankings",
                    "Show rankings and recent games",
                    lambda: stack.open(RankingsScreen(stack, rules, play.reopen)),
                ),
                Action(
                    ["e"],
                    "Export",
                    "Write the game to a file",
                    lambda: export.write(self.session, self.session.history),
                ),
                Action(
                    ["escape"],
                    "Menu",
                    "Choose a size or a target",
                    lambda: stack.open(MenuScreen(stack, play.resume)),
                ),
            ]
        elif isinstance(screen, MenuScreen):
            rows = [
                Action(
                    ["r"], "", "", lambda: stack.open(RankingsScreen(stack, rules, play.reopen))
                ),
                Action(["?", "f1"], "", "", lambda: stack.open(HelpScreen(play))),
            ]
        elif isinstance(screen, RankingsScreen):
            rows = [
                Action(
                    ["v"],
                    "Review",
                    "Replay and review that game",
                    partial(screen.with_selected, partial(replay.of_saved_game, stack, play.begin)),
                ),
            ]
        elif isinstance(screen, replay.ReplayScreen):
            rows = [
                Action(
                    ["e"],
                    "Export",
                    "Write the whole game to a file",
                    lambda: export.write(self.session, screen.whole_game()),
                ),
            ]
        return [
            *rows,
            Action(["n"], "New game", "Start a new game", self.restart),
            Action(["t"], "Theme", "Change the colours", self.next_theme),
            Action(["?", "f1"], "Help", "List the keys", lambda: stack.open(HelpScreen(screen))),
            Action(
                ["enter", SIGN], "", "Type your name", lambda: stack.open(NicknameScreen(screen))
            ),
            Action(["escape"], "Back", "Go back", stack.back),
            Action(["q"], "Quit", "Quit; the game is kept", self.quit),
        ]

    def answer(self, event: Event) -> str:
        """Let the screen on top answer an event, or work on if there was none."""
        self.stack.motion = None
        if event == TICK:
            self._repeats = 1
            return self.stack.top.tick() or self.status
        status = super().answer(event) if event == CLOSE else self.stack.top.handle(event)
        self._repeats = self._repeats + 1 if status == self.status else 1
        return status

    def frame(self) -> Page:
        """Add what every screen shows to the page of the screen on top."""
        screen, trouble = self.stack.top, self.session.store.database.trouble
        page = replace(
            screen.frame(),
            buttons=screen.buttons(),
            status=self.status,
            repeats=self._repeats,
            warning=f"Not saving: {trouble}" if trouble else "",
            name=self.session.nickname,
            theme=self.theme,
            motion=self.stack.motion,
            pace=screen.pace,
        )
        if screen is self.play:
            page = self._adviser.add_to(page)
        return page

    def restart(self) -> str:
        """Start again at once, by the rules that are on show."""
        self.session.rules = self.stack.top.rules
        self.stack.home()
        self.stack.motion = Motion()
        status = super().restart()
        return f"{status}. U brings the last one back" if self.session.game_behind else status

    def next_theme(self) -> str:
        """Go on to the next theme, and remember it."""
        names = list(THEMES)
        self.theme = names[(names.index(self.theme) + 1) % len(names)]
        self.session.store.remember("theme", self.theme)
        return f"Theme: {self.theme}"
