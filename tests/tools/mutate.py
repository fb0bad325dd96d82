"""See how many planted faults the tests notice: `python tests/tools/mutate.py PART`.

cosmic-ray makes every mutant that it can of the part's files, in a scratch copy of the project.
A mutant is killed if the tests fail or hang. The survivors are printed, and then the share killed.
"""

import argparse
import ast
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from environment import ROOT, python_with, rerun_with

PARTS = json.loads(Path(__file__).with_name("mutate.json").read_text(encoding="utf-8"))
"""The jobs of each part: some source files, and the arguments that make pytest test them."""


def in_annotation(mutant):
    """Tell whether a mutant changes the `|` of a type. Any import would notice, so none counts."""
    nodes = ast.walk(ast.parse(mutant.module_path.read_text(encoding="utf-8")))
    hints = [getattr(node, name, None) for node in nodes for name in ("annotation", "returns")]
    spans = [((h.lineno, h.col_offset), (h.end_lineno, h.end_col_offset)) for h in hints if h]
    return "BitOr" in mutant.operator_name and any(a <= mutant.start_pos < b for a, b in spans)


def mutants(job):
    """List each mutant that cosmic-ray can make of a job's files."""
    from cosmic_ray.commands import init
    from cosmic_ray.work_db import use_db

    with tempfile.TemporaryDirectory() as folder, use_db(Path(folder) / "mutants") as database:
        init([Path(name) for name in job["files"]], database, {})
        found = [item.mutations[0] for item in database.work_items]
    found = [one for one in found if not in_annotation(one)]
    return sorted(found, key=lambda m: (m.module_path, m.start_pos, m.operator_name, m.occurrence))


def passes(job):
    """Run a job's tests, and tell whether they pass within a minute."""
    plugins = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "--assert=plain", *job["tests"]]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, env=os.environ | plugins, start_new_session=True, **quiet
    ) as tests:
        try:
            return tests.wait(60) == 0
        except subprocess.TimeoutExpired:
            os.killpg(tests.pid, 9)
            return False


def survives(mutant, job):
    """Plant one fault, run the tests, and print it if they do not notice."""
    from cosmic_ray.mutating import use_mutation
    from cosmic_ray.plugins import get_operator

    operator = get_operator(mutant.operator_name)()
    with use_mutation(mutant.module_path, operator, mutant.occurrence) as (_, code):
        if not passes(job):
            return False
    line = mutant.start_pos[0]
    print(f"{mutant.module_path}:{line}: {code.splitlines()[line - 1].strip()}", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--sample", type=int, metavar="N", help="try N mutants, drawn at random")
    parser.add_argument("--seed", type=int, default=1, help="for the sample")
    options = parser.parse_args()
    python_with("tests/requirements.txt")
    rerun_with("tests/tools/requirements.txt")
    with tempfile.TemporaryDirectory() as folder:
        ignored = shutil.ignore_patterns(".*", "__pycache__")
        os.chdir(shutil.copytree(ROOT, Path(folder) / "project", ignore=ignored))
        if not all(map(passes, PARTS[options.part])):
            return "The tests fail before any fault is planted."
        every = [(mutant, job) for job in PARTS[options.part] for mutant in mutants(job)]
        count = min(options.sample or len(every), len(every))
        chosen = sorted(random.Random(options.seed).sample(range(len(every)), count))
        killed = sum(not survives(*every[index]) for index in chosen)
        os.chdir(ROOT)
    print(f"Killed {killed} of {count} tried ({killed / count:.1%}); {len(every)} can be made.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
