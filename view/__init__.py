"""The view: it shows a `Frame` and reports what the player did. It decides nothing."""
