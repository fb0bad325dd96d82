"""The coach: it ranks moves and gives their chances, for hints, autoplay, reviews and practice."""

from model.coach.advice import rank_moves, survival

__all__ = ["rank_moves", "survival"]
