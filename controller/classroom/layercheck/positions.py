"""The positions that the scripts put on the board, and a key that does nothing."""

EMPTY = [0, 0, 0, 0]
MIDDLE = [EMPTY, [0, 8, 8, 0], [0, 8, 8, 0], EMPTY]
MANY = [[8, 8, 16, 32], [4, 2, 128, 256], [0, 64, 0, 0], EMPTY]
ONE_TILE = [EMPTY, [0, 4, 0, 0], EMPTY, EMPTY]
HIGH_SCORE = [[512, 512, 4, 2], [2, 0, 0, 0], EMPTY, EMPTY]
NEARLY_WON = [[1024, 1024, 4, 2], [2, 0, 0, 0], EMPTY, EMPTY]
WON = [[2048, 512, 4, 2], [2, 0, 0, 0], EMPTY, EMPTY]
LOST = [[2, 4, 8, 16], [32, 64, 128, 256], [2, 4, 8, 16], [32, 64, 128, 256]]
FULL = [[2, 4, 8, 16], [2, 64, 128, 256], [32, 4, 8, 16], [32, 64, 128, 128]]

IDLE = "9"
"""A key that is unlikely to mean anything, and so only has the frame drawn again."""
