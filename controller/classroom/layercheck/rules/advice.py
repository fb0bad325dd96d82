"""The advice that several rules give."""

IN_MATCH = "that belongs in Match, in model/match.py"
IN_A_VIEW = "that belongs in a view, such as view/renderer.py"
IN_GAME = "that belongs in Game, in controller/game.py"
IN_A_FRAME = "keep that in Match, and let Frame carry it to the view"
