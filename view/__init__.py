"""The view: it shows a `Frame` and reports what the player did. It decides nothing.

There are two, `view.window` and `view.terminal`, and the controller cannot tell them apart.
"""
