"""The game being played now. Whatever changes it is saved at once."""

from random import Random

from model.board import Board, Direction
from model.match import Match
from model.play.history import History, Progress
from model.rules import Rules
from model.store import Listing, SavedGame, Store
from model.store.names import as_known

STRAY_MOVES = 10
"""How far a new game may have gone for undo to bring back the old one.

Without a limit, holding U down would run on into the game before.
"""


class SavedMatch(Match):
    """The core's `Match`, which reports each move and each new game to a session.

    It adds no public name, so none can clash with one that a student gives `Match`.
    """

    _session: "Session | None" = None  # the first deal is only a placeholder, and is not saved

    def __init__(self, session: "Session") -> None:
        super().__init__(session.rules, session.history.seed)
        self._session = session

    def restart(self, seed: int | None = None) -> None:
        """Deal a new game, by the session's rules and with its next seed."""
        if self._session is None:
            super().restart(seed)
            return
        self.rules = self._session.rules
        super().restart(self._session.new_seed() if seed is None else seed)
        dealt = self.board  # a student's `restart` may deal differently from the history
        self._session.record_restart()
        self.board = dealt

    def move(self, direction: Direction) -> bool:
        """Make a move as the core does, and have it saved."""
        if self._session is None or not self._session.can_save:
            return super().move(direction)
        moved = super().move(direction)
        if moved:
            self._session.record_move(direction)
        return moved


class Session:
    """Keeps a match saved, and adds undo, the best score and the player.

    Attributes:
        match: The game in play, as the core knows it.
        game: The same game, as it is saved.

    Args:
        store: Where games are kept.
        rules: The rules to begin with. Nothing is saved until a game is begun or resumed.
        seed: Makes the seeds of new games repeat from run to run.
        progress: Called with how far a long game has loaded.

    Examples:
        >>> from model.store import Database
        >>> session = Session(Store(Database(None)), Rules(), seed=1)
        >>> session.begin(History(Rules(), seed=1))
        >>> session.match.move(Direction.LEFT), session.undo(), session.undo()
        (True, True, False)
        >>> session.store.database.close()
    """

    def __init__(
        self, store: Store, rules: Rules, seed: int | None = None, progress: Progress | None = None
    ) -> None:
        self.store = store
        self.rules = rules  # of the game that `match.restart` deals
        self._seeds = Random(seed)
        self._progress = progress
        self.game = SavedGame(History(rules, self.new_seed()), self.nickname)
        self.match: Match = SavedMatch(self)
        self._in_play = False

    @property
    def nickname(self) -> str:
        """The name of whoever is playing, or "" if they have given none."""
        return self.store.player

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
        """False if a student's code has made a board that the seed and the moves do not give."""
        return self.match.board == self.history.board

    @property
    def replaced_game_id(self) -> str | None:
        """The id of the game that undo brings back once this one has no move to take back."""
        return self.game.replaced if len(self.history.moves) <= STRAY_MOVES else None

    def best(self, rules: Rules) -> int:
        """Return the player's highest ranked score on that size, whatever the target."""
        return self.store.best(rules.size)

    @property
    def is_new_best(self) -> bool:
        """True if the score on the board is ranked, and beats all the player's other games."""
        others = self.store.best(self.board.size, apart_from=self.game.id)
        return self.game.ranked and others < self.board.score == self.game.top_score

    def place(self) -> int | None:
        """Return the current game's place in Highest scores, from 1, or None if it has none."""
        ids = [entry.game_id for entry in self.store.entries(Listing.HIGHEST, self.history.rules)]
        return ids.index(self.game.id) + 1 if self.game.ranked and self.game.id in ids else None

    def recent_games(self, limit: int) -> list[str]:
        """List the ids of the player's latest games that have moves, the latest first."""
        return self.store.recent_games(limit)

    def practice_marks(self) -> dict[str, bool]:
        """Return the player's practice positions, the oldest first, and whether each is solved."""
        return self.store.practice_marks()

    def note_practice(self, position: str, solved: bool) -> None:
        """Keep a practice position, or mark again one that is kept. It keeps its turn."""
        self.store.note_practice(position, solved)

    def new_seed(self) -> int:
        """Draw a seed that is short enough to read aloud."""
        return int(self._seeds.random() * 10**9)

    def record_move(self, direction: Direction) -> None:
        """Save a move that the match has made."""
        self.game.move(direction)
        self.store.save(self.game)

    def undo(self) -> bool:
        """Take back a move, if there is one."""
        return self._save_if(self.game.step(-1))

    def redo(self) -> bool:
        """Make again the move that was taken back, if there is one."""
        return self._save_if(self.game.step(1))

    def begin(self, history: History, ranked: bool = True, replaced: str | None = None) -> None:
        """Switch to a game that is not saved yet. One from a set-up board is never ranked."""
        ranked = ranked and history.start is None
        game = SavedGame(history, self.nickname, ranked, replaced=replaced)
        game.note_results()
        self._switch(game)

    def record_restart(self) -> None:
        """Save the game that the match has dealt. Its `replaced` is the one that undo restores."""
        rules = self.rules
        if not self.is_playing(rules):
            replaced, _ = self.store.latest(rules)
        elif self.history.moves or self.history.start:
            replaced = self.game.id
        else:
            replaced = self.game.replaced or self.game.id
        self.begin(History(rules, self.match.seed), replaced=replaced)

    def resume(self, rules: Rules) -> bool:
        """Go on with the player's game by these rules and return True, or else begin a new one.

        Raises:
            ValueError: If that game is damaged. It is left as it is, and a new one begins.
        """
        if self.is_playing(rules):
            return True
        game_id, unfinished = self.store.latest(rules)
        if game_id is None or not unfinished:
            self.rules = rules
            self.match.restart()
            return False
        try:
            self._switch(self.load(game_id), save=False)
        except ValueError:
            self.begin(History(rules, self.new_seed()))
            raise
        return True

    def reopen(self, game_id: str) -> None:
        """Switch to any saved game. Raises `ValueError` if it is damaged.

        Another player's game stays theirs: this player gets an unranked copy of it.
        """
        game = self.load(game_id)
        if game.nickname in ("", self.nickname):
            self._switch(game)
        else:
            self.begin(game.history.copy(game.history.moves_made), ranked=False)

    def load(self, game_id: str) -> SavedGame:
        """Fetch a game without switching to it. Raises `ValueError` if it is damaged."""
        return self.game if game_id == self.game.id else self.store.load(game_id, self._progress)

    def is_playing(self, rules: Rules) -> bool:
        """Tell whether a game by these rules has been begun or resumed, and is current."""
        return self._in_play and self.history.rules == rules

    def note_hint(self) -> None:
        """Mark the game as helped by a hint."""
        if self.game.ranked and not self.game.hinted:
            self.game.hinted = True
            self.store.save(self.game)

    def stop_ranking(self) -> None:
        """Leave the game's results as they are, until the moves that follow are taken back."""
        self.game.hand_over()

    def would_claim(self, nickname: str) -> bool:
        """Tell whether a name can go on the unnamed games: it is new, and nobody is named yet."""
        players = self.store.players()
        return not self.nickname and as_known(nickname, players) not in players

    def choose_player(self, nickname: str, claim: bool = True) -> None:
        """Switch player, and resume their game. With `claim`, a first name takes the unnamed games.

        Raises:
            ValueError: As `resume` does.
        """
        nickname = as_known(nickname, [self.nickname, *self.store.players()])
        if nickname == self.nickname:
            return
        claims, rules = claim and self.would_claim(nickname), self.history.rules
        if claims:
            self.store.rename(nickname)  # if that cannot be saved, only this game gets the name
        self.store.player = nickname
        self.store.remember("nickname", nickname)
        if self._in_play and claims:
            self._switch(self.game)
        elif self._in_play:
            self._in_play = False
            self.resume(rules)

    def rename(self, nickname: str) -> None:
        """Change the name on all the player's games. Raises `ValueError` with any obstacle."""
        if not nickname:
            raise ValueError("a name needs at least one character")
        others = set(self.store.players()) - {self.nickname}
        if as_known(nickname, others) in others:
            raise ValueError(f"{as_known(nickname, others)} is another player")
        if not self.store.rename(nickname):
            raise ValueError(self.store.database.trouble)
        self.game.nickname = nickname

    def _switch(self, game: SavedGame, save: bool = True) -> None:
        self.game, self.rules, self._in_play = game, game.history.rules, True
        game.nickname = self.nickname
        if self.nickname:  # again, in case the saves are deleted during play
            self.store.remember("nickname", self.nickname)
        if not game.is_practice:
            self.store.remember("size", str(self.rules.size))
        self._save_if(save)

    def _save_if(self, changed: bool) -> bool:
        """Set the match to the history's position, and save the game if it has changed."""
        match, history = self.match, self.history
        match.rules, match.seed = history.rules, history.seed
        match.moves_made, match.board = history.moves_made, history.board
        if changed:
            self.store.save(self.game)
        return changed


def resized(rules: Rules, size: int) -> Rules:
    """Return the same rules for another size, with the target lowered if it no longer fits.

    Examples:
        >>> resized(Rules(5, 2**20), 4)
        Rules(size=4, target=131072, twos_only=False)
    """
    largest = Rules(size, twos_only=rules.twos_only).largest_tile
    return Rules(size, min(rules.target, largest), rules.twos_only)
