"""The coach: ranks moves and estimates their chances, for hints, autoplay and reviews."""

from model.coach.advice import rank_moves, survival

__all__ = ["rank_moves", "survival"]
