"""What the full game keeps of play: the moves made, the results, and how tiles travelled."""
