"""The coach: it ranks moves for hints, autoplay and reviews."""

from model.coach.advice import rank_moves

__all__ = ["rank_moves"]
