"""Write a game's record to a new file."""

import datetime
import itertools
from pathlib import Path

from model.files.record import format_record
from model.history import History
from model.session import Session


def write(session: Session, history: History) -> str:
    """Write into the data folder's `records`, or else the current folder, and say where."""
    data_folder, cause = session.store.database.folder, ""
    for folder in [data_folder / "records", Path()] if data_folder else [Path()]:
        try:
            return f"Exported to {_write_new(folder, format_record(history)).absolute()}"
        except OSError as error:
            cause = error.strerror or str(error)
    return f"Cannot export: {cause}"


def _write_new(folder: Path, text: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"turtle2048-{datetime.date.today()}-{n}.txt" for n in itertools.count(1))
    path = next(path for path in paths if not path.exists())
    file = path.open("x", encoding="utf-8")  # "x" never overwrites
    try:
        with file:
            print(text, file=file)
    except OSError:
        path.unlink()  # half a record would be worse than none
        raise
    return path
