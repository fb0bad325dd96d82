"""Autoplay: the coach, or a student's bot, makes a move on each tick."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from controller.app.screen import OTHER_RULES, Action, Screen
from controller.errors import BotError
from model.board import Board, Direction
from view.pages.page import Note, Page

PAUSES = (1.0, 0.5, 0.25, 0.12, 0.04, 0.01, 0.0)
"""The seconds between two moves, at each speed."""

SHORTEST_ANIMATED = 0.1
"""With a shorter pause than this, moves are not animated: the tiles would have no time to slide."""

UNRANKED = "The game is unranked until U takes these moves back."
"""The warning that is shown when autoplay takes over a ranked game."""


@dataclass
class Autopilot:
    """The settings of autoplay: which bot plays, and how fast.

    Attributes:
        bot: Returns a move, or None while it is still thinking. With no bot, the coach plays.
        name: The bot's name.
        speed: An index into `PAUSES`.
        printed: Returns a sentence with the last line that the bot printed, or "".
    """

    bot: Callable[[Board], Direction | None] | None = None
    name: str = "The coach"
    speed: int = 2
    printed: Callable[[], str] = str

    def __str__(self) -> str:
        return f"Autoplay speed {self.speed + 1} of {len(PAUSES)}"

    def start(self, play: Screen, move: Callable[[Direction], str]) -> str:
        """Start autoplay, unless the game is over."""
        if play.session.board.stuck:
            return play.greeting()
        if not self.bot and not play.session.can_save:
            return f"The coach cannot play: {OTHER_RULES}"
        return play.stack.open(AutoplayScreen(play, move, self))

    def change_speed(self, steps: int) -> str:
        """Go up or down through the speeds, and return the status line."""
        self.speed = max(0, min(self.speed + steps, len(PAUSES) - 1))
        return str(self)


class AutoplayScreen(Screen):
    """The board while a bot plays on it. Any of the board's keys stops the bot."""

    def __init__(self, play: Screen, move: Callable[[Direction], str], pilot: Autopilot) -> None:
        from model.coach.advice import best_move, caveat  # not needed for the first screen

        super().__init__(play.stack)
        self._play, self._move, self._pilot = play, move, pilot
        self._caveat = "" if self._pilot.bot else caveat(self.rules.size)
        if not self.session.game.is_practice:
            self._caveat = f"{UNRANKED} {self._caveat}".strip()
        self._bot = self._pilot.bot or partial(best_move, twos_only=self.rules.twos_only)
        self._thinking = False

    def actions(self) -> list[Action]:
        """List autoplay's own keys, and the board's keys, which stop autoplay before they act."""
        own = [
            Action(["p", "escape"], "Stop", "Stop autoplay", self._stop, strong=True),
            Action(["-"], "Slower", "Play more slowly", partial(self._pilot.change_speed, -1)),
            Action(["+", "="], "Faster", "Play faster", partial(self._pilot.change_speed, 1)),
        ]
        shared = ["p", "-", "+"] + [action.keys[0] for action in self.stack.keys_for(self)]
        return own + [
            action._replace(label="", run=partial(self._take_over, action))
            for action in self._play.key_table()
            if action.keys[0] not in shared
        ]

    def frame(self) -> Page:
        """Show the board, and who is playing it."""
        frame, pilot = self._play.frame(), self._pilot
        text = f"{pilot}. {self._caveat}{pilot.printed()}"
        note = Note(f"{pilot.name} is playing", text, aside=True)
        instructions = "Any move key takes over."
        return replace(frame, instructions=instructions, note=None if frame.banner else note)

    def greeting(self) -> str:
        """Say how to stop."""
        return f"Autoplay is on. {self._pilot.name} is playing; P stops it. {self._caveat}".strip()

    @property
    def pace(self) -> float:
        """The pause between two moves."""
        return 0 if self._thinking else PAUSES[self._pilot.speed]

    def tick(self) -> str:
        """Make one move."""
        try:
            direction = self._bot(self.session.board)
        except BotError as error:
            self.stack.back()
            return f"{self._pilot.name} {error}"
        self._thinking = direction is None
        if direction is None:
            return ""
        self.session.game.stop_ranking()
        status = self._move(direction)
        if self.pace < SHORTEST_ANIMATED:
            self.stack.motion = None
        if self.session.board.stuck:
            self.stack.back()
        elif not self._pilot.bot and not self.session.can_save:
            self.stack.back()
            return f"The coach has stopped: {OTHER_RULES}"
        return status

    def _stop(self) -> str:
        self.stack.back()
        return "Autoplay is off"

    def _take_over(self, action: Action) -> str:
        self.stack.back()
        return action.run()
