"""Code that is added to the project's classes, to see what a tracer cannot, or to save time.

An error that passes through a hook is the project's own.
"""

import sys
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from .variables import snapshot


def watch_assignments(match_class: Any, on_assignment: Callable[[str], None]) -> None:
    """Report `match.name = value`, even if the value is no different or a property takes it."""
    assign = match_class.__setattr__

    def watched(match: object, name: str, value: object) -> None:
        if snapshot(value) is not None:
            on_assignment(name)
        assign(match, name, value)

    match_class.__setattr__ = watched


def watch_the_tiles(
    board_class: Any, is_watched: Callable[[], bool], on_read: Callable[[str], None]
) -> None:
    """Report the path of each file that looks inside `Board.matrix`, while `is_watched` says so."""

    class Matrix(tuple[Any, ...]):
        def __iter__(self) -> Iterator[Any]:
            on_read(sys._getframe(1).f_code.co_filename)
            return super().__iter__()

        def __getitem__(self, index: Any) -> Any:
            on_read(sys._getframe(1).f_code.co_filename)
            return super().__getitem__(index)

    def get(board: object, name: str) -> object:
        value = object.__getattribute__(board, name)
        return Matrix(value) if name == "matrix" and is_watched() else value

    board_class.__getattribute__ = get


def skip_repeats(name: str, drawn: set[str]) -> Callable[[], None]:
    """Make a method of the handout's `Renderer` skip each call whose arguments are in `drawn`.

    Such a call would only draw the same picture again, and drawing takes most of the time.
    This returns a function that puts the method back as it was.
    """
    renderer = getattr(sys.modules.get("view.renderer"), "Renderer", object)
    method = vars(renderer).get(name)
    if not isinstance(method, FunctionType):
        return lambda: None

    def draw_once(view: object, *arguments: object, **options: object) -> object:
        call = repr((arguments, options))
        if call in drawn:
            return None
        result = method(view, *arguments, **options)
        if result is None:  # a method whose result is used must always run
            drawn.add(call)
        return result

    setattr(renderer, name, draw_once)
    return lambda: setattr(renderer, name, method)
