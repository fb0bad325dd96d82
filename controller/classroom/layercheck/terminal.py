"""A stand-in for the terminal, which answers every question and keeps what is printed."""

import io
import itertools
import sys

from .limits import Stop
from .recorder import Recorder
from .report import Findings


class Terminal(io.StringIO):
    """Stands in for the input and the output, and records which lines use them."""

    def __init__(self, recorder: Recorder, found: Findings) -> None:
        super().__init__()
        self._recorder = recorder
        self._found = found
        self._answers = itertools.cycle(["4\n", "y\n", "1\n", "\n"])

    def write(self, text: str) -> int:
        """Keep some text. A log's entry or a warning does not count as printing."""
        writer = sys._getframe(1).f_globals.get("__name__")
        if self._recorder.stack and writer not in ("logging", "warnings"):
            self._recorder.record.outputs.setdefault(self._recorder.stack[-1], "prints")
        return super().write(text)

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        """Type a likely answer. If a view takes its keys from here, stop the game."""
        line = self._recorder.stack[-1]
        self._recorder.record.outputs.setdefault(line, "reads input")
        if line.function == "next_event":
            self._found.remark(line, "reads the terminal, so its keys were not tried")
            raise Stop
        return next(self._answers)

    def reconfigure(self, **options: object) -> None:
        """Accept a choice of encoding, as the real terminal does."""

    def take_text(self) -> str:
        """Return all that has been printed since the last call."""
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text
