"""Write a game as short text, and read it back. Games from other programs come in here too.

The reader takes the text word by word, whatever its case, so a record
survives being rewrapped or quoted in an e-mail.
"""

import re
import textwrap
from pathlib import Path

from model.files.text import LONGEST_SEED, read_text, unescape
from model.play.history import History, Progress
from model.standard.game import StandardBoard, StandardRules, checked_matrix
from model.words import counted, excerpt

VERSION = 1
"""The version of the format that this release writes."""

LIMIT_KB = 32 * 1024
"""The size of the largest game file. As a record, that is 30 million moves."""

_HEADING = re.compile(r"turtle2048[\s>]+record[\s>]+(?=\d)", re.IGNORECASE)
_WORD = re.compile(r"[^\s>]{1,9999}")
_END = re.compile(r"[\s>]end(?![^\s>])", re.IGNORECASE)  # "end" as a whole word
_SPAWNS = {False: "standard", True: "twos"}


def format_record(history: History) -> str:
    """Write a game's moves up to its cursor.

    Raises:
        ValueError: If the game has no seed.

    Examples:
        >>> history = History(StandardRules(), seed=7)
        >>> history.play_letters("LURD")
        >>> print(format_record(history))
        turtle2048 record 1
        size 4
        target 2048
        spawns standard
        seed 7
        moves 4
        LURD
        end
    """
    if not history.seeded:
        raise ValueError("a game from another program has no seed. Keep the file that it came from")
    rules = history.rules
    lines = [
        f"turtle2048 record {VERSION}",
        f"size {rules.size}",
        f"target {rules.target}",
        f"spawns {_SPAWNS[rules.twos_only]}",
        f"seed {history.seed}",
    ]
    if history.start is not None:
        lines.append("board")
        lines += [" ".join(map(str, row)) for row in history.start.matrix]
    letters = history.moves[: history.moves_made].decode()
    groups = [letters[start : start + 10] for start in range(0, len(letters), 10)]
    lines.append(f"moves {len(letters)}")
    lines += textwrap.wrap(" ".join(groups), width=66)
    lines.append("end")
    return "\n".join(lines)


def read_record(path: Path, progress: Progress | None = None) -> History:
    """Read a game file. Raises `OSError`, or `ValueError` with the cause."""
    return parse_record(read_text(path, LIMIT_KB), progress)


def parse_record(text: str, progress: Progress | None = None) -> History:
    """Play through the game in a text. What stands before and after a record is ignored.

    Raises:
        ValueError: With the cause, and the number of any impossible move.

    Examples:
        >>> mail = "> TURTLE2048 record 1 size 4 target 2048 spawns twos seed 7 moves 2 l u end"
        >>> parse_record(mail).moves.decode()
        'LU'
    """
    raw_text = text
    text = unescape(raw_text)
    starts = [heading.end() for heading in _HEADING.finditer(text)]
    if len(starts) > 1:
        raise ValueError(f"ambiguous: there are {len(starts)} records here; keep one to a file")
    if starts:
        return _own_record(_Words(text, starts[0]), progress)
    from model.files import andstatus, verse  # seldom wanted, and the window waits for imports

    if andstatus.HEADING.search(text):
        return andstatus.parse(text, progress)
    if verse.HEADING.search(text):
        return verse.parse(raw_text, progress)
    if text.lstrip().startswith("replay_"):
        raise ValueError("this is 2048Verse's older format, which starts 'replay_' and is not read")
    raise ValueError(
        "not a record: the words 'turtle2048 record 1' are missing, "
        "and it is no game from 2048Verse or andstatus/game2048"
    )


def _own_record(words: "_Words", progress: Progress | None) -> History:
    version = words.number("the version")
    if version != VERSION:
        raise ValueError(f"the record has version {version}: it needs a newer turtle2048")
    history = _opening(words)
    history.play_letters(_letters(words), progress)
    return history


class _Words:
    """The words of a record, taken from the front one at a time."""

    def __init__(self, text: str, position: int) -> None:
        self._text = text  # never copied whole: it may be very long
        self._position = position

    def take(self, wanted: str) -> str:
        word = _WORD.search(self._text, self._position)
        if word is None:
            raise ValueError(f"the record is cut short: {wanted} is missing")
        self._position = word.end()
        return word[0].lower()

    def skip(self, wanted: str) -> bool:
        word = _WORD.search(self._text, self._position)
        found = word is not None and word[0].lower() == wanted
        if found:
            self.take(wanted)
        return found

    def up_to_end(self) -> str:
        """Return all the words before "end", run together."""
        end = _END.search(self._text, self._position)
        if end is None:
            raise ValueError("the record is cut short: 'end' is missing")
        words = self._text[self._position : end.start()]
        separators = [mark for mark in set(words) if not _WORD.match(mark)]
        for mark in separators:
            words = words.replace(mark, "")
        return words

    def expect(self, word: str) -> None:
        found = self.take(repr(word))
        if found != word:
            raise ValueError(f"expected {word!r}, but found {excerpt(found)}")

    def number(self, wanted: str) -> int:
        word = self.take(wanted)
        if not re.fullmatch(r"-?\d+", word):
            raise ValueError(f"{wanted} must be a whole number, not {excerpt(word)}")
        if len(word.lstrip("-")) > LONGEST_SEED:
            raise ValueError(f"{wanted} is too long: the limit is {LONGEST_SEED:,} digits")
        return int(word)

    def field(self, name: str) -> int:
        self.expect(name)
        return self.number(repr(name))


def _opening(words: _Words) -> History:
    size = words.field("size")
    target = words.field("target")
    words.expect("spawns")
    spawns = words.take("the kind of spawns")
    if spawns not in _SPAWNS.values():
        raise ValueError(f"'spawns' must be 'standard' or 'twos', not {excerpt(spawns)}")
    rules = StandardRules(size, target, twos_only=spawns == "twos").checked()
    seed = words.field("seed")
    if not words.skip("board"):
        return History(rules, seed)
    rows = [[words.number("a cell of the board") for _ in range(size)] for _ in range(size)]
    return History(rules, seed, StandardBoard(checked_matrix(rows)))


def _letters(words: _Words) -> str:
    count = words.field("moves")
    letters = words.up_to_end()
    stray = re.search("[^LRUDlrud]", letters)
    if stray:
        raise ValueError(f"move {stray.end()} is {stray[0]!r}, not L, R, U or D")
    if len(letters) != count:
        raise ValueError(f"the record announces {counted(count, 'move')}, but has {len(letters):,}")
    return letters.upper()
