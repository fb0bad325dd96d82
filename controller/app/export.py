"""Write a game's record to a file."""

import datetime
import itertools
from pathlib import Path

from model.play.history import History
from model.session.session import Session


def write(session: Session, history: History) -> str:
    """Write into the data folder's `records`, or else the current folder, and say where."""
    from model.files.record import format_record  # slow to import, and seldom wanted

    try:
        text = format_record(history) + "\n"
    except ValueError as error:
        return f"Cannot export: {error}"
    data_folder, cause = session.store.database.folder, ""
    for folder in [data_folder / "records", Path()] if data_folder else [Path()]:
        try:
            return f"Exported to {_write_once(folder, text).absolute()}"
        except OSError as error:
            cause = error.strerror or str(error)
    return f"Cannot export: {cause}"


def _write_once(folder: Path, text: str) -> Path:
    """Write a new file, unless one from today has the same text, as when E is held down."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        path = folder / f"turtle2048-{datetime.date.today()}-{number}.txt"
        if not path.exists():
            break
        if path.is_file() and path.read_text(encoding="utf-8", errors="replace") == text:
            return path
    file = path.open("x", encoding="utf-8")  # "x" never overwrites
    try:
        with file:
            print(text, end="", file=file)
    except OSError:
        path.unlink()  # half a record would be worse than none
        raise
    return path
