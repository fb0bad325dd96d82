"""Give the readers of boards and games damaged files, under a cap on memory and on time.

    python tests/tools/fuzz.py [--seed S] [--files N]

Each file must be read, or refused with one short printable line. The seed fixes every file.
The cap on memory needs Linux. The time is the processor's, so a busy machine changes nothing.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = map(str, [TESTS.parent, TESTS, TESTS / "model" / "files"])

import board_styles
import game_writers

from model.files import board_file, record
from model.play.history import History
from model.rules import SIZES, Rules

MEGABYTES = 512
SECONDS = 30
"""For one file. The slowest should take a small part of this."""

SPLINTERS = [
    *'0248 ,;|\t\n\r.-_#>[](){}"\\:x²٢é\0\x1b\ud800',
    *["1e+999999999", "9" * 5000, "2^999", "NaN", "null", "true", "-1", "1.5", "0x", "/p/", "end"],
    *["1,024", "**", "np.int64(", '"cells":[', '"value":', "4x4-1_", "| - ", "Row 1", "A: 1", "> "],
]
ENCODINGS = ["utf-8"] * 6 + ["utf-16", "utf-16-be", "utf-32", "latin-1"]


def board_text(dice):
    if dice.random() < 0.1:
        return dice.choice(["{:016x}", "[{:016x}]", "/p/{:016x}"]).format(dice.getrandbits(64))
    style = dice.choice(board_styles.STYLES)
    return board_styles.pasted(style(board_styles.random_matrix(dice), dice), dice)


def game_text(dice):
    rules, kind = Rules(dice.choice(SIZES)), dice.choice(["record", "verse", "andstatus"])
    start = rules.opening(1)
    if kind == "andstatus":
        start = type(start)([[0] * rules.size] * rules.size).place((0, 1), 2)
    game = History(rules, dice.randrange(10**9), dice.choice([start] + [None] * (kind == "record")))
    for _ in range(dice.randrange(12)):
        game.move(dice.choice(game.board.legal_moves()))
    if kind == "andstatus":
        return game_writers.andstatus_text(game_writers.andstatus_objects(game))
    return game_writers.verse_text(game) if kind == "verse" else record.format_record(game)


def damaged(text, dice, longest):
    """Cut, splice and repeat parts of a text. One file in ten is swollen to the longest allowed."""
    for _ in range(dice.choice([1, 1, 2, 5])):
        start = dice.randrange(len(text) + 1)
        end = start + dice.choice([0, 1, 1, 3, 20, len(text)])
        other = dice.randrange(len(text) + 1)
        piece = dice.choice(["", dice.choice(SPLINTERS), text[other : other + dice.randint(1, 30)]])
        text = text[:start] + piece + text[end:]
    if dice.random() < 0.1:
        start = dice.randrange(len(text) + 1)
        piece = dice.choice([dice.choice(SPLINTERS), text[start : start + dice.randint(1, 60)]])
        times = (longest - len(text.encode(errors="replace"))) // len(
            piece.encode(errors="replace") or b" "
        )
        text = text[:start] + piece * times + text[start:]
    return text.encode(dice.choice(ENCODINGS), errors="replace")


def outcome(read, path):
    try:
        found = read(path)
    except ValueError as error:
        message = str(error)
        assert type(error) is ValueError and message.isprintable() and len(message) < 200, message
        return "refused"
    assert getattr(found, "board", found).size in SIZES
    return "read"


def cap_memory():
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0, help="of the first file")
    parser.add_argument("--files", type=int, default=20_000)
    parser.add_argument("--kilobytes", type=int, default=record.LIMIT_KB, help="the largest file")
    options = parser.parse_args()
    cap_memory()
    readers = [
        (board_file.read_board, board_text, min(board_file.LIMIT_KB, options.kilobytes)),
        (record.read_record, game_text, options.kilobytes),
    ]
    counts, slowest = Counter(), (0, 0)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.seed, options.seed + options.files):
            dice, (read, write, kilobytes) = Random(seed), readers[seed % 2]
            path = Path(folder) / "file"
            kilobytes = kilobytes if dice.random() < 0.05 else min(kilobytes, 64)
            path.write_bytes(damaged(write(dice), dice, kilobytes * 1024))
            started = time.process_time()
            try:
                counts[outcome(read, path)] += 1
                slowest = max(slowest, (time.process_time() - started, seed))
                assert slowest[0] < SECONDS, f"it took {slowest[0]:.0f} s"
            except BaseException:
                print(f"Failed. To see it again: --seed {seed} --files 1", file=sys.stderr)
                raise
    print(f"{counts['read']} read, {counts['refused']} refused")
    print(f"The slowest took {slowest[0]:.2f} s (seed {slowest[1]})")


if __name__ == "__main__":
    main()
