"""Prove `check` by mutation: `python tests/tools/mutate_solutions.py`. It takes a few minutes.

With a number N after it, it tries only every Nth mutant.

Each right solution is changed in every small way below. A judge that shares no code with the
game tries each mutant on about 12,000 inputs a function, and `check` must agree with it.
"""

import ast
import contextlib
import io
import itertools
import json
import sys
import tempfile
import warnings
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from solutions import RIGHT
from tools.known_mistakes import MISTAKES

from controller.exercise.candidate import Candidate
from model.classroom.full_key import FullKey
from model.exercise import STAGES
from model.exercise.answer_key import AnswerKey

SOURCES = [source for name, source in RIGHT.items() if name != "lists only"]
SOURCES.append((ROOT / "utils.py").read_text(encoding="utf-8"))
OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.FloorDiv],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
}
COMPARISONS = ["==", "!=", "<", "<=", ">", ">=", "is"]
TWINS = {"r": "c", "c": "r", "row": "cells", "cells": "row"}


def other_expressions(node):
    """Yield the text of each slip that could be made in an expression."""
    text = ast.unparse(node)
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (str(node.value + step) for step in (-1, 1, 2))
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in TWINS:
        yield TWINS[node.id]
    elif isinstance(node, ast.Compare):
        left, right = ast.unparse(node.left), ast.unparse(node.comparators[0])
        yield from (f"{left} {sign} {right}" for sign in COMPARISONS)
        yield from (f"({text} and {left} < {limit})" for limit in (64, 1024, 16384))
    elif isinstance(node, ast.BinOp | ast.BoolOp):
        for operator in OPERATORS.get(type(node.op), []):
            yield ast.unparse(type(node)(**vars(node) | {"op": operator()}))
    elif text.startswith("len(") and isinstance(node, ast.Call):
        yield from ["4", f"{text} - 1", f"{text} + 1", *(f"min({text}, {n})" for n in (4, 5, 6, 7))]
    elif isinstance(node, ast.Call) and len(node.args) == 1:
        yield from [ast.unparse(node.args[0]), f"list({text})[::-1]"]


def other_statements(node):
    text = ast.unparse(node)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr):
        yield "pass"
    if isinstance(node, ast.AugAssign):
        yield f"{ast.unparse(node.target)} = {ast.unparse(node.value)}"
    if isinstance(node, ast.Assign):
        yield text.replace(" = ", " == ", 1)
    if isinstance(node, ast.While):
        yield text.replace("while", "if", 1)
    if isinstance(node, ast.For | ast.While | ast.If):
        yield f"{text}\n    break"
    if isinstance(node, ast.For):  # it gives up on the longest rows
        for most in (3, 5, 6, 7):
            yield text.replace(
                ast.unparse(node.iter) + ":", f"[*{ast.unparse(node.iter)}][:{most}]:", 1
            )


class Replace(ast.NodeTransformer):
    """Put one node in the place of another, and make any endless `while` raise instead."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        node = self.generic_visit(self.new if node is self.old else node)
        if isinstance(node, ast.While):
            loop = (
                f"for _fuel in range(200):\n if not ({ast.unparse(node.test)}): break\nelse: 1 / 0"
            )
            (limited,) = ast.parse(loop).body
            limited.body += node.body
            return limited
        return node


def mutants_of(source):
    """Yield the name of the function that was changed, and the new source."""
    source = source.replace('    print("debug", tiles)\n', "")
    for place, top in enumerate(ast.parse(source).body):
        name = top.name if isinstance(top, ast.FunctionDef) else ast.unparse(top).split()[0]
        for number, node in enumerate(ast.walk(top) if name in STAGES else []):
            is_statement = isinstance(node, ast.stmt)
            for text in (other_statements if is_statement else other_expressions)(node):
                with contextlib.suppress(SyntaxError), warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    tree, (new,) = ast.parse(source), ast.parse(text).body
                    old = list(ast.walk(tree.body[place]))[number]
                    mutant = ast.unparse(
                        Replace(old, new if is_statement else new.value).visit(tree)
                    )
                    compile(mutant, "mutant", "exec")
                    yield name, mutant


@cache
def mutants():
    return list(dict.fromkeys(mutant for source in SOURCES for mutant in mutants_of(source)))


def right_merge(row):
    """Merge as the rules are worded: in a run of equal tiles, an odd one out stays on the left."""
    cells, points = [], 0
    for tile, run in itertools.groupby(row):
        pairs, odd = divmod(len(list(run)), 2)
        cells += [tile] * odd + [0, 2 * tile] * pairs
        points += 2 * tile * pairs
    return [cells, points]


def right_slide(row):
    return [0] * row.count(0) + list(filter(None, row))


def right_rotate(matrix, turns=1):
    half = (len(matrix) - 1) / 2
    turned = [list(row) for row in matrix]
    for r, c in itertools.product(range(len(matrix)), repeat=2):
        spot = complex(c - half, r - half) * [1, 1j, -1, -1j][turns]
        turned[round(spot.imag + half)][round(spot.real + half)] = matrix[r][c]
    return turned


def right_swipe(matrix):
    merged = [right_merge(right_slide(row)) for row in matrix]
    return [[right_slide(cells) for cells, _ in merged], sum(points for _, points in merged)]


@cache
def trials():
    """Return every row of 0, 2 and 4 on every size, and many more with larger tiles."""
    dice, rows, boards = Random(5), [], []
    for size in range(2, 9):
        some = [*itertools.product((0, 2, 4), repeat=size)]
        for _ in range(300):
            tiles = [0, *(2 ** dice.randint(1, 17) for _ in range(dice.randint(1, 5)))]
            some.append(tuple(dice.choices(tiles, k=size)))
        dice.shuffle(some)
        rows += some
        boards += [tuple(some[start : start + size]) for start in range(0, len(some) - size, size)]
    calls = {
        "slide": (right_slide, [(row,) for row in rows]),
        "merge": (right_merge, [(row,) for row in rows]),
        "rotate": (
            right_rotate,
            [(b, *t) for b in boards[::9] for t in [(), (0,), (1,), (2,), (3,)]],
        ),
        "swipe": (right_swipe, [(board,) for board in boards]),
    }
    return {
        stage: [(json.dumps(call), json.dumps(right(*call))) for call in cases]
        for stage, (right, cases) in calls.items()
    }


def tuples(value):
    return tuple(map(tuples, value)) if isinstance(value, list) else value


def said(function, call):
    """Return a function's answer as text. Like `check`, allow for one that needs lists."""
    for arguments in (tuples(json.loads(call)), json.loads(call)):
        try:
            answer = json.dumps(function(*arguments))
        except Exception as error:
            if not (isinstance(error, TypeError | AttributeError) and "tuple" in str(error)):
                break
        else:
            return (
                answer if json.dumps(arguments) == call else f"{answer}, and changed its argument"
            )
    return "raised"


def function_in(source, stage):
    names = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(source, names)
    return names.get(stage)


def is_right(source, stage, size=None):
    function = function_in(source, stage)
    return all(said(function, call) == right for call, right in trials_on(stage, size))


def trials_on(stage, size):
    return [one for one in trials()[stage] if size is None or len(json.loads(one[0])[0]) == size]


def is_fair(source, stage, failure):
    """Tell whether a model of the mistake that was named answers every trial as the mutant does.

    If the mutant cannot run on some other size, and a 4x4 call was shown, only 4x4 counts.
    """
    function = function_in(source, stage)
    named = [each for each in MISTAKES if each.stage == stage and each.advice in failure.summary]
    shown = ast.literal_eval(failure.details[0].split(stage)[1][:-1] + ",)")
    return any(
        all(said(function, call).split(", and")[0] == said(model, call) for call, _ in trials)
        for trials in [trials_on(stage, None), *[trials_on(stage, 4)] * (len(shown[0]) == 4)]
        for mistake in named
        for model in mistake.versions
    )


def failures(source, key):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "utils.py")
        path.write_text(source, encoding="utf-8")
        with contextlib.closing(Candidate({"utils.py": path})) as candidate:
            return candidate.check(key)


def verdicts(stage, source, key):
    """List what `check` made of a mutant. Words in capitals are its faults."""
    found = failures(source, key)
    if is_right(source, stage):
        swipe_suffers = stage != "swipe" and [*found] == ["swipe"] and not is_right(source, "swipe")
        return ["right", "passed" if not found or swipe_suffers else "WRONGLY FAILED"]
    if stage not in found:
        return ["wrong", "MISSED"]
    words, summary = ["wrong", "caught"], found[stage].summary
    words += ["COST TWO STAGES"] if len(found) > 1 else []
    if any(each.advice in summary for each in MISTAKES):
        words.append("named" if is_fair(source, stage, found[stage]) else "MISNAMED")
    if "Right on 4x4" in summary:
        words.append("right on 4x4" if is_right(source, stage, 4) else "NOT RIGHT ON 4X4")
    return words


def main(step=1):
    counts, full, handout = Counter(), FullKey(1), AnswerKey()
    for stage, source in mutants()[::step]:
        with contextlib.redirect_stdout(io.StringIO()):
            words = verdicts(stage, source, full)
        if "caught" in words and stage not in failures(source, handout):
            words.append("caught only by the fresh cases")
        counts.update(words)
        if any(word.isupper() for word in words):
            print(f"# {stage}: {words}\n{source}\n", flush=True)
    print(f"{len(mutants()[::step])} mutants of {len(SOURCES)} solutions: {dict(counts)}")
    return any(word.isupper() for word in counts)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
