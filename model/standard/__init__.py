"""The standard rules of 2048, written a second time for saved games, records and the coach.

Students are invited to change the rules in the core. A saved game is only a seed and moves, so
it must always be replayed by the rules that it was played by. Never change what this code does.
"""
