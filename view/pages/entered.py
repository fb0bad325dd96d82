"""The event of a view that reads whole lines, when its page has a text field."""

from dataclasses import dataclass

from view.frame import Event


@dataclass(frozen=True)
class Entered(Event):
    """A line for the field, and then the key that ended it.

    Attributes:
        text: What replaces the text in the field.
    """

    text: str = ""  # it follows any field that a student adds to `Event`, so it needs a default
