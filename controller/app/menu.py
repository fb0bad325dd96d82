"""The menu: the size, the target, and every button that is not beside the board."""

from collections.abc import Callable
from functools import partial

from controller.app.screen import BESIDE_THE_BOARD, GROUPS, Action, Screen
from model.rules import SIZES, Rules
from model.standard.game import StandardRules, resized
from view.pages.labels import tile_label
from view.pages.page import Button, Choice, Page

EASY_TARGET = 256
"""The lowest target that the menu offers, unless the current game has a lower one."""

TARGETS_SHOWN = 5
"""How many targets have a button. The row scrolls only when the chosen target would leave it."""


class MenuScreen(Screen):
    """Holds a choice of rules until the player continues or starts a game with them.

    Args:
        play: The screen with the board, whose other buttons the menu offers.
        resume: Closes the menu, and continues the last game by some rules or starts one.
        restart: Closes the menu, and starts a new game by the rules chosen.
    """

    about_one_game = False

    def __init__(
        self, play: Screen, resume: Callable[[Rules], str], restart: Callable[[], str]
    ) -> None:
        super().__init__(play.stack)
        self._play, self._resume, self._restart = play, resume, restart
        self._rules: Rules = self.session.history.rules
        self._lowest_target = min(self._rules.target, EASY_TARGET)
        self._first_shown = max(self._lowest_target, self._rules.target // 4)

    @property
    def rules(self) -> Rules:
        """The rules chosen so far."""
        return self._rules

    def actions(self) -> list[Action]:
        """List the menu's own keys, and the board's keys whose buttons are in the menu."""
        work_here = [action.keys[0] for action in self.stack.keys_for(self)]
        return self._choosing() + [
            action._replace(run=partial(self._on_the_board, action))
            for action in self._offered()
            if action.keys[0] not in work_here
        ]

    def _choosing(self) -> list[Action]:
        """List the menu's own keys. They have no help lines, so Help lists the board's keys."""
        rules = self._rules
        size, target = self._choose_size, self._choose_target
        return [
            Action(["enter", "c"], "", "", self._go),
            Action(["escape"], "", "", self._leave),
            *(Action([str(n)], "", "", partial(size, n)) for n in SIZES),
            Action(["left"], "", "", partial(size, rules.size - 1)),
            Action(["right"], "", "", partial(size, rules.size + 1)),
            Action(["up", "+", "="], "", "", partial(target, rules.target * 2)),
            Action(["down", "-"], "", "", partial(target, rules.target // 2)),
            # A target has no key, so its button sends a made-up name such as "target 512".
            *(Action([f"target {n}"], "", "", partial(target, n)) for n in self._targets()),
        ]

    def buttons(self) -> tuple[Button, ...]:
        """Make a button for each of the board's actions, with a key that the menu does not use."""
        taken = {key for action in self._choosing() for key in action.keys}
        buttons = []
        for action in self._offered():
            if free := [key for key in action.keys if key not in taken]:
                buttons.append(Button(action.label, free[0], group=action.group))
        return tuple(sorted(buttons, key=lambda button: GROUPS.index(button.group)))

    def frame(self) -> Page:
        """Show the rows of buttons, with the chosen size and target standing out."""
        rules = self._rules
        sizes = [Button(f"{n}x{n}", str(n), n == rules.size) for n in SIZES]
        targets = [Button(tile_label(n), f"target {n}", n == rules.target) for n in self._targets()]
        go = [Button("Start", "enter", strong=True)]
        if self._has_game():
            go = [Button("Continue", "enter", strong=True), Button("New game", "n")]
        return Page(
            subtitle=f"Join the tiles, get to {tile_label(rules.target)}!",
            instructions="turtle2048, after the game by Gabriele Cirulli",
            choices=(
                Choice(f"Size ({SIZES[0]} to {SIZES[-1]}, or Left and Right)", tuple(sizes)),
                Choice("Target (Up and Down)", tuple(targets)),
                Choice("", tuple(go)),
            ),
        )

    def greeting(self) -> str:
        """Say what Enter will do."""
        outcome = "continues your game" if self._has_game() else "starts a game"
        return f"{self._rules}. Enter {outcome}"

    def _has_game(self) -> bool:
        """Tell whether there is a game to continue by the rules chosen."""
        _, unfinished = self.store.latest(self._rules)
        return not self.session.board.stuck if self.session.is_playing(self._rules) else unfinished

    def _offered(self) -> list[Action]:
        """List the board's actions that have a label, but no lasting button beside the board."""
        labelled = (action for action in self._play.key_table() if action.label)
        return [action for action in labelled if action.keys[0] not in BESIDE_THE_BOARD]

    def _go(self) -> str:
        if self.session.is_playing(self._rules) and self.session.board.stuck:
            return self._restart()
        return self._resume(self._rules)

    def _leave(self) -> str:
        return self._resume(self.session.history.rules)

    def _on_the_board(self, action: Action) -> str:
        self._leave()
        return action.run()

    def _targets(self) -> list[int]:
        span = 2 ** (TARGETS_SHOWN - 1)
        first = min(self._first_shown, self._rules.target, self._rules.largest_tile // span)
        self._first_shown = max(first, self._rules.target // span)
        return [self._first_shown * 2**step for step in range(TARGETS_SHOWN)]

    def _choose_size(self, size: int) -> str:
        if size in SIZES:
            self._rules = resized(self._rules, size)
        return self.greeting()

    def _choose_target(self, target: int) -> str:
        target = min(max(target, self._lowest_target), self._rules.largest_tile)
        self._rules = StandardRules(self._rules.size, target, self._rules.twos_only)
        return self.greeting()
