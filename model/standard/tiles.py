"""Rotating and swiping a matrix. These give the same results as the unedited `utils.py`."""

Row = tuple[int, ...]
Matrix = tuple[Row, ...]


def rotate(matrix: Matrix, turns: int = 1) -> Matrix:
    """Return the matrix turned clockwise by some quarter turns, 0 to 3."""
    for _ in range(turns):
        matrix = tuple(zip(*reversed(matrix)))  # each column, read upwards, becomes a row
    return matrix


def swipe(matrix: Matrix) -> tuple[Matrix, int]:
    """Move every row to the right. Return the new matrix and the points."""
    rows = []
    points = 0
    for row in matrix:
        waiting = [tile for tile in row if tile]
        moved = [0] * len(row)
        column = len(row)
        while waiting:
            column -= 1
            moved[column] = waiting.pop()
            if waiting and waiting[-1] == moved[column]:
                moved[column] += waiting.pop()
                points += moved[column]
        rows.append(tuple(moved))
    return tuple(rows), points
