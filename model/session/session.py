"""The game being played now.

It is played twice over: in a `Match`, by the core's rules, and in a `History`, by the standard
rules. It is saved for as long as the two agree.
"""

from random import Random

from model.board import Board, Direction
from model.match import Match
from model.play.history import History
from model.play.saved_game import CannotOpenError, Listing, SavedGame
from model.rules import Rules
from model.session.core import (
    SENSITIVE_SEED,
    core_board,
    core_rules,
    fits_the_format,
    has_four_directions,
    moves_as_usual,
)
from model.standard.game import LETTERS
from model.store import Store

STRAY_MOVES = 10
"""Undo brings back the previous game only if the new one has had at most this many moves.

Without a limit, holding U down would run on into the game before.
"""


class SavedMatch(Match):
    """The core's `Match`, which reports each move and each new game to a session.

    It adds no public name, so none can clash with one that a student gives `Match`.
    """

    _session: "Session | None" = None  # the first deal is only a placeholder, and is not saved

    def __init__(self, session: "Session") -> None:
        super().__init__(core_rules(session.rules), SENSITIVE_SEED)
        self._session = session

    def restart(self, seed: int | None = None) -> None:
        """Deal a new game, by the session's rules and with its next seed."""
        if self._session is None:
            super().restart(seed)
        else:
            self._session.restart(seed)

    def move(self, direction: Direction) -> bool:
        """Make a move as the core does, and have it saved."""
        before = self.board
        moved = super().move(direction)
        if self._session is not None:
            self._session.record_move(before, direction, moved)
        return moved


class Session:
    """Keeps a match saved, and adds undo and resuming.

    Attributes:
        store: Where games are kept.
        rules: The rules of the next new game.
        match: The game in play, as the core knows it.
        game: The same game, as it is saved.
        unsaved_move: The last move and the board before it, if that move could not be saved.

    Args:
        seed: Makes the seeds of new games repeat from run to run.

    Examples:
        >>> from model.store import Database
        >>> session = Session(Store(Database(None)), Rules(), seed=1)
        >>> session.begin(History(Rules(), seed=1))
        >>> session.match.move(Direction.LEFT), session.undo(), session.undo()
        (True, True, False)
        >>> session.store.database.close()
    """

    def __init__(self, store: Store, rules: Rules, seed: int | None = None) -> None:
        self.store = store
        self.rules = rules
        self._seeds = Random(seed)
        self.match: Match = SavedMatch(self)
        self.game = SavedGame(History(rules, self.match.seed), store.player)
        self.unsaved_move: tuple[Board, Direction] | None = None
        self._in_play = False  # until a game is begun or resumed
        # One deal and one move show the usual edits, so the player is told before the first key.
        looks_standard = self.history.board == self.board and moves_as_usual()
        keeps_no_saves = store.database.folder is None
        self._core_looks_standard = keeps_no_saves or (looks_standard and has_four_directions())
        self._standard_so_far = self._core_looks_standard

    @property
    def history(self) -> History:
        """The moves of the current game."""
        return self.game.history

    @property
    def board(self) -> Board:
        """The current position."""
        return self.match.board

    @property
    def can_save(self) -> bool:
        """False if a student's code has played this game by other rules than the standard ones."""
        return self._standard_so_far and self.history.board == self.board

    @property
    def replaced_game_id(self) -> str | None:
        """The id of the game that undo brings back once this one has no move to take back."""
        recent = self.can_save and len(self.history.moves) <= STRAY_MOVES
        return self.game.replaced if recent else None

    @property
    def is_ranked(self) -> bool:
        """True if the position on the board counts for the rankings."""
        return self.game.ranked and self.can_save

    @property
    def is_new_best(self) -> bool:
        """True if the score on the board is ranked, and beats all the player's other games."""
        others = self.store.best(self.board.size, apart_from=self.game.id)
        score = self.board.score
        return self.is_ranked and score == self.game.top_score and score > others

    def place(self) -> int | None:
        """Return the current game's place in Highest scores, from 1, or None if it has none."""
        entries = self.store.entries(Listing.HIGHEST, self.history.rules)
        for place, entry in enumerate(entries, 1):
            if self.is_ranked and entry.game_id == self.game.id:
                return place
        return None

    def is_playing(self, rules: Rules) -> bool:
        """Tell whether the current game has these rules, and is the current player's."""
        own = self.game.nickname == self.store.player
        return self._in_play and own and self.history.rules == rules

    def new_seed(self) -> int:
        """Draw a seed that is short enough to read aloud."""
        return int(self._seeds.random() * 10**9)

    def save(self) -> None:
        """Save the game, unless it has been played by other rules."""
        if self.can_save:
            self.store.save(self.game)

    def record_move(self, before: Board, direction: Direction, moved: bool) -> None:
        """Save a move that the match has tried, if the standard rules give the same result."""
        was_in_step = self._standard_so_far and self.history.board == before
        if not was_in_step or direction not in LETTERS:
            self._standard_so_far = False
        elif moved:
            self._standard_so_far = self.game.move(direction, expected=self.board)
            self.save()
        else:
            self._standard_so_far = self.history.board.swipe(direction) == self.history.board
        if moved and not self._standard_so_far:
            self.unsaved_move = before, direction

    def undo(self) -> bool:
        """Take back a move, if there is one and the game is being saved."""
        return self._step(-1)

    def redo(self) -> bool:
        """Make again the move that was taken back, if there is one and the game is being saved."""
        return self._step(1)

    def note_hint(self) -> None:
        """Mark the game as helped by a hint."""
        if self.is_ranked and not self.game.hinted:
            self.game.hinted = True
            self.save()

    def begin(self, history: History, ranked: bool = True, replaced: str | None = None) -> None:
        """Switch to a game that is not saved yet. One from a set-up board is never ranked.

        Raises:
            CannotOpenError: If the core has been changed to refuse its rules or its board.
        """
        is_set_up = history.start is not None
        if history.moves or is_set_up:
            self._set_match(history)
        else:  # let the core deal, since a student may have changed the deal or the seed
            self.match.rules = core_rules(history.rules)
            Match.restart(self.match, history.seed)
            history = History(history.rules, self.match.seed)
        game = SavedGame(history, ranked=ranked and not is_set_up, replaced=replaced)
        game.note_results()
        self._switch(game)
        self.save()

    def restart(self, seed: int | None = None) -> None:
        """Begin a new game by `rules`, and remember the game for undo to bring back."""
        if not self.is_playing(self.rules) or not self.can_save:
            replaced, _ = self.store.latest(self.rules)
        elif self.history.moves or self.history.start is not None:
            replaced = self.game.id
        else:
            replaced = self.game.replaced or self.game.id
        seed = self.new_seed() if seed is None else seed
        self.begin(History(self.rules, seed), replaced=replaced)

    def resume(self, rules: Rules) -> bool:
        """Go on with the player's game by these rules and return True, or else begin a new one.

        Raises:
            CannotOpenError: If that game is damaged. It is left as it is, and a new one begins.
        """
        if self.is_playing(rules):
            return True
        game_id, unfinished = self.store.latest(rules)
        if game_id is None or not unfinished:
            self.begin(History(rules, self.new_seed()), replaced=game_id)
            return False
        try:
            game = self.store.load(game_id)
            self._set_match(game.history)
        except CannotOpenError:
            self.begin(History(rules, self.new_seed()))
            raise
        self._switch(game)
        return True

    def reopen(self, game_id: str) -> None:
        """Switch to any saved game. Raises `CannotOpenError` if it is damaged.

        Another player's game stays theirs: this player gets an unranked copy of it.
        """
        game = self.load(game_id)
        if game.nickname not in ("", self.store.player):
            self.begin(game.history.copy(game.history.moves_made), ranked=False)
            return
        self._set_match(game.history)
        self._switch(game)
        self.save()

    def load(self, game_id: str) -> SavedGame:
        """Fetch a game without switching to it. Raises `CannotOpenError` if it is damaged."""
        return self.game if game_id == self.game.id else self.store.load(game_id)

    def _step(self, steps: int) -> bool:
        if not self.can_save or not self.game.step(steps):
            return False
        self._set_match(self.history)
        self._standard_so_far = self.history.board.agrees_with(self.board)
        self.save()
        return True

    def _set_match(self, history: History) -> None:
        """Put the match in the position that a history is in."""
        rules = core_rules(history.rules)
        board = core_board(history.board)  # if either is refused, the match stays as it was
        self.match.rules = rules
        self.match.board = board
        self.match.seed = history.seed
        self.match.moves_made = history.moves_made

    def _switch(self, game: SavedGame) -> None:
        """Make a game the current one. The match is already in its position."""
        game.nickname = self.store.player
        self.game = game
        self.rules = game.history.rules
        self.unsaved_move = None
        self._in_play = True
        self._standard_so_far = (
            self._core_looks_standard
            and fits_the_format(game.history)
            and game.history.board.agrees_with(self.board)
        )
        if self.store.player:  # again, in case the saves are deleted during play
            self.store.remember("nickname", self.store.player)
        size = str(self.rules.size)
        if self.can_save and not game.is_practice and self.store.setting("size") != size:
            self.store.remember("size", size)
