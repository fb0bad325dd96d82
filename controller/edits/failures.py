"""Explain an exception that an edit to the core has caused inside the full game."""

from pathlib import Path
from traceback import extract_tb

from controller.edits.changes import ROOT, edited_files, in_words


def blame_on_an_edit(error: Exception) -> str:
    """Say why the full game cannot run, or return "" if the traceback would be of more use.

    It is of more use if the core is unedited, or if it ends in code that the student wrote.
    """
    calls = extract_tb(error.__traceback__)
    last_call = [call for call in calls if _is_in_the_game(Path(call.filename))][-1]
    place = Path(last_call.filename).relative_to(ROOT)
    is_in_an_extra = len(place.parts) > 2
    if isinstance(error, SyntaxError) or not is_in_an_extra or not edited_files():
        return ""
    message = str(error).partition("\n")[0]
    cause = f"{type(error).__name__} in {place.as_posix()}, line {last_call.lineno}: {message}"
    return f"cannot run with {in_words(edited_files())} ({cause})"


def _is_in_the_game(path: Path) -> bool:
    """Tell the game's files from those of a library, which may be in a folder such as `.venv`."""
    layers = [ROOT / layer for layer in ("model", "view", "controller")]
    return path.parent == ROOT or any(map(path.is_relative_to, layers))
