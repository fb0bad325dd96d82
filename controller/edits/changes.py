"""Compare the core with `shipped.py`, which describes it as it was before any edit."""

from binascii import crc32
from pathlib import Path

from controller.edits.shipped import SHIPPED

ROOT = Path(__file__).parents[2]

CORE = (
    "view/renderer.py",
    "view/frame.py",
    "utils.py",
    "model/board.py",
    "model/rules.py",
    "model/match.py",
    "controller/game.py",
    "main.py",
)


def edited_files() -> list[str]:
    """List the files of the core whose code has been edited. A comment is no edit."""
    return [name for name in _edits() if name in CORE]


def unfollowed_edits() -> list[str]:
    """Name the edits that the full game cannot follow, such as "Renderer.show"."""
    edits = _edits()
    names = [name for name in edits if name not in CORE]
    if not names and "view/renderer.py" in edits:
        from view.pages.key_names import hears_the_core_s_keys

        return [] if hears_the_core_s_keys() else ["KEYS"]
    # A class is left out if one of its methods is listed, because that is more exact.
    members = [name for name in names if "." in name]
    classes = {member.partition(".")[0] for member in members}
    return [name for name in names if name not in classes]


def in_words(names: list[str]) -> str:
    """Speak of some edits in a few words.

    Examples:
        >>> in_words(["KEYS"]), in_words(["A", "B", "C", "D"])
        ('your edit to KEYS', 'your edits to A, B and 2 more')
    """
    if len(names) == 1:
        return f"your edit to {names[0]}"
    if len(names) > 3:
        names = [*names[:2], f"{len(names) - 2} more"]
    all_but_last = ", ".join(names[:-1])
    return f"your edits to {all_but_last} and {names[-1]}"


def record() -> str:
    """Describe the core as it is now, in the form of `SHIPPED`."""
    lines = []
    for file in CORE:
        source = (ROOT / file).read_bytes()
        lines += [_bytes_line(file, source), *_code_lines(file, source)]
    return "".join(f"{line}\n" for line in lines)


def _edits() -> list[str]:
    """Name each file and each part whose line is not in the record."""
    shipped = set(SHIPPED.splitlines())
    lines = []
    for file in CORE:
        try:
            source = (ROOT / file).read_bytes()
            if _bytes_line(file, source) not in shipped:  # so an unedited file is never parsed
                lines += _code_lines(file, source)
        except FileNotFoundError:  # the game in the rules handout has no main.py
            continue
        except (SyntaxError, ValueError):  # Python will say what is wrong when it imports the file
            continue
    changed = [line for line in lines if line not in shipped]
    names = [line.partition(":")[0] for line in changed]
    return list(dict.fromkeys(names))


def _bytes_line(file: str, source: bytes) -> str:
    as_shipped = source.replace(b"\r\n", b"\n")  # git changes the line ends on Windows
    return f"{file}: bytes {crc32(as_shipped):08x}"


def _code_lines(file: str, source: bytes) -> list[str]:
    from controller.edits.limits import describe  # slow to import, and seldom wanted

    return [f"{name}: {description}" for name, description in describe(file, source)]
