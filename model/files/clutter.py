"""Tell a person's own files from those that tools leave among them."""

_FROM_TOOLS = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "venv"}
_FROM_OUR_HANDOUT = {"layercheck"}  # marking uses its own copy


def is_clutter(name: str) -> bool:
    """Tell whether a file or a folder is hidden, or is not the work of whoever has it.

    Examples:
        >>> is_clutter(".git"), is_clutter("venv"), is_clutter("bot.py")
        (True, True, False)
    """
    return name.startswith(".") or name in _FROM_TOOLS or name in _FROM_OUR_HANDOUT
