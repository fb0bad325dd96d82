"""Boards and games as text files: reading them, and writing them."""
