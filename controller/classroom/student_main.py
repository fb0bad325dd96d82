"""Play 2048 on your own `utils.py`: `python main.py`. To check it: `python main.py check`."""

import sys


def main() -> int:
    """Put a guard between the game and your functions, and run the command line."""
    if sys.version_info < (3, 10):  # noqa: UP036 - an old Python must get as far as this line
        sys.exit("turtle2048 needs Python 3.10 or later.")
    try:
        from controller.classroom import guard

        guard.install()
        from controller.commands import cli

        return cli.run(sys.argv[1:], saving=False)
    except KeyboardInterrupt:
        print()
        return 130


if __name__ == "__main__":
    sys.exit(main())
