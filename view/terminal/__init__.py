"""Text mode: the full game in a terminal, or through a pipe."""
