"""For `check --unpack`: leave each student's game in a folder, as it was marked."""

import re
from pathlib import Path

from controller.classroom.arguments import check_new_folder
from controller.errors import as_usage_error
from controller.workers.room import write_files
from model.classroom.work import Submission

_NOT_FOR_A_FOLDER = re.compile(r"[^\w -]")


class Unpacker:
    """Writes into a folder that is new or empty. Raises `UsageError` for any other."""

    def __init__(self, folder: Path, everyone: list[Submission]) -> None:
        check_new_folder(folder)
        self._folders: dict[Submission, Path] = {}
        taken: set[str] = set()
        for submission in everyone:
            last_part = Path(submission.folder).name if submission.path else submission.folder
            safe_name = _NOT_FOR_A_FOLDER.sub("_", last_part)
            name = safe_name[-80:].strip() or "student"
            while name.casefold() in taken:
                name += f"-{len(taken) + 1}"
            taken.add(name.casefold())
            self._folders[submission] = folder / name

    def write(self, submission: Submission, game: dict[str, bytes]) -> None:
        """Write one student's game."""
        folder = self._folders[submission]
        with as_usage_error(folder):
            write_files(game, folder)
