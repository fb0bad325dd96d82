"""Not a file for you to edit. It makes undo and the coach use your functions too."""

from utils import Matrix, Row, rotate, swipe

__all__ = ["Matrix", "Row", "rotate", "swipe"]
