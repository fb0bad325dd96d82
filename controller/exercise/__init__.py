"""Run a student's `utils.py`: to check it, and to play the game on it.

`answering`, `calls`, `program` and `syntax` share a process with that file. They import nothing
from the model or the view, because that would import our own `utils`.
"""
