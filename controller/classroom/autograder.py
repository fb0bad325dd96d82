"""The `autograder` command: write a zip that Gradescope takes as an assignment's autograder."""

from argparse import Namespace

from controller.classroom.arguments import check_output, write_output
from controller.classroom.handouts import HANDOUTS, core_files, files_in, game_files
from controller.classroom.suite_assignment import SuiteAssignment
from controller.errors import UsageError
from model.classroom.archives import make_zip


def autograder(options: Namespace) -> int:
    """Write the bundle. It holds the solution, so it is for Gradescope and not for students."""
    if options.file.suffix.lower() != ".zip":
        raise UsageError(f"{options.file}: name a .zip file")
    check_output("autograder", options.file, [])
    files = core_files() | game_files() | files_in(HANDOUTS / "gradescope")
    arguments = [] if options.seed is None else [f"--seed={options.seed}"]
    if options.sizes:
        arguments.append(f"--sizes={options.sizes[0]}-{options.sizes[-1]}")
    if options.tests:
        arguments.append("--tests")
    if options.suite:
        suite = SuiteAssignment(options.suite).suite  # this also checks it for faults
        files |= {f"suite/{name}": data for name, data in suite.files.items()}
        arguments.append("--suite=source/suite")
    script = files["run_autograder"].decode().format(options=" ".join(arguments))
    files["run_autograder"] = script.encode()
    write_output(options.file, make_zip(files))
    print(f"Wrote {options.file}. Upload it to Gradescope, and set the autograder's points to 100.")
    return 0
