"""The coach's words: its reasons, its habits and its printed review."""
