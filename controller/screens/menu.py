"""The welcome screen, where the size and the target are chosen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from controller.screens.screen import Action, Screen, Stack
from model.rules import SIZES, Rules
from model.session import resized
from view.page import Button, Choice, Page, tile_label

TARGETS_SHOWN = 5
"""How many targets have a button. They are the ones around the chosen target."""


class MenuScreen(Screen):
    """Holds a choice of rules until the player continues or starts a game with them."""

    def __init__(self, stack: Stack, resume: Callable[[Rules], str]) -> None:
        super().__init__(stack)
        self._resume = resume
        self._rules = self.session.history.rules
        self._lowest_target = min(self._rules.target, Rules().target)

    @property
    def rules(self) -> Rules:
        """The rules chosen so far."""
        return self._rules

    def actions(self) -> list[Action]:
        """List the keys. They need no help, so Help lists the keys of play instead."""
        rules = self._rules
        size, target = self._choose_size, self._choose_target
        return [
            Action(["enter", "c"], "", "", partial(self._resume, rules)),
            Action(["escape"], "", "", partial(self._resume, self.session.history.rules)),
            *(Action([str(n)], "", "", partial(size, n)) for n in SIZES),
            Action(["left"], "", "", partial(size, rules.size - 1)),
            Action(["right"], "", "", partial(size, rules.size + 1)),
            Action(["up", "+", "="], "", "", partial(target, rules.target * 2)),
            Action(["down", "-"], "", "", partial(target, rules.target // 2)),
            # A target's button has a key that no keyboard has.
            *(Action([f"target {n}"], "", "", partial(target, n)) for n in self._targets()),
        ]

    def buttons(self) -> tuple[Button, ...]:
        """Give no buttons for the side: the menu's are all in its rows."""
        return ()

    def frame(self) -> Page:
        """Show the rows of buttons, with the chosen size and target standing out."""
        rules = self._rules
        sizes = [Button(f"{n}x{n}", str(n), n == rules.size) for n in SIZES]
        targets = [Button(tile_label(n), f"target {n}", n == rules.target) for n in self._targets()]
        others = {"r": "Rankings", "t": "Theme", "?": "Help", "q": "Quit"}
        return Page(
            subtitle=f"Join the tiles, get to {tile_label(rules.target)}!",
            instructions="turtle2048, after the game by Gabriele Cirulli",
            choices=(
                Choice("Size (type 4 to 8)", tuple(sizes)),
                Choice("Target (Up and Down)", tuple(targets)),
                Choice("", (Button("Continue", "enter", True), Button("New game", "n"))),
                Choice("", tuple(Button(label, key) for key, label in others.items())),
            ),
        )

    def greeting(self) -> str:
        """Say what Enter will do."""
        store, rules = self.session.store, self._rules
        waiting = self.session.is_playing(rules) or store.latest(rules)[1]
        return f"{rules}. Enter {'continues your game' if waiting else 'starts a game'}"

    def _targets(self) -> list[int]:
        lowest, highest = self._lowest_target, self._rules.largest_tile
        first = max(lowest, min(self._rules.target // 4, highest >> (TARGETS_SHOWN - 1)))
        return [first << step for step in range(TARGETS_SHOWN)]

    def _choose_size(self, size: int) -> str:
        self._rules = resized(self._rules, min(max(size, SIZES[0]), SIZES[-1]))
        return self.greeting()

    def _choose_target(self, target: int) -> str:
        target = min(max(target, self._lowest_target), self._rules.largest_tile)
        self._rules = replace(self._rules, target=target)
        return self.greeting()
