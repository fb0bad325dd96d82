"""The `autograder` command: write a zip that Gradescope takes as an assignment's autograder."""

from argparse import Namespace

from controller.classroom.arguments import check_output, write_output
from controller.classroom.handouts import game_files
from controller.classroom.suite_assignment import SuiteAssignment
from controller.errors import UsageError
from controller.workers import ROOT
from model.classroom.archives import make_zip

_SCRIPT = '#!/usr/bin/env bash\nset -e\nexport PATH="/autograder/venv/bin:$PATH"\n'
_SET_UP = "apt-get update\napt-get install -y python3\n"
_SET_UP_PYTEST = (  # Ubuntu 24.04 lets pip install only into a virtual environment
    "DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv python3-tk\n"
    "python3 -m venv /autograder/venv\nhash -r\n"
    "python3 -m pip install pytest pytest-cov\n"
)


def autograder(options: Namespace) -> int:
    """Write the bundle. It holds the solution, so it is for Gradescope and not for students."""
    if options.file.suffix.lower() != ".zip":
        raise UsageError(f"{options.file}: name a .zip file")
    check_output("autograder", options.file, [])
    names = ["main.py", "utils.py", *game_files("model", "view", "controller")]
    files = {name: (ROOT / name).read_bytes() for name in names}
    arguments = [] if options.seed is None else [f"--seed={options.seed}"]
    if options.sizes:
        arguments.append(f"--sizes={options.sizes[0]}-{options.sizes[-1]}")
    if options.tests:
        arguments.append("--tests")
    if options.suite:
        suite = SuiteAssignment(options.suite).suite  # this also checks it for faults
        files |= {f"suite/{name}": data for name, data in suite.files.items()}
        arguments.append("--suite=source/suite")
    command = " ".join(["PYTHONPATH=source python3 -m controller.classroom.gradescope", *arguments])
    files["run_autograder"] = f"{_SCRIPT}{command}\n".encode()
    needs_pytest = options.tests or options.suite
    files["setup.sh"] = (_SCRIPT + _SET_UP + (_SET_UP_PYTEST if needs_pytest else "")).encode()
    write_output(options.file, make_zip(files))
    print(f"Wrote {options.file}. Upload it to Gradescope, and set the autograder's points to 100.")
    return 0
