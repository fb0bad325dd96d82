"""The wording and the layout of marks, feedback and the arena's table."""
