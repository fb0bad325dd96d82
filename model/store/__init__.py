"""Saved games, rankings and settings, in one SQLite file."""

from model.store.database import Database, data_folder
from model.store.saved_game import Entry, Listing, SavedGame
from model.store.store import Store

__all__ = ["Database", "Entry", "Listing", "SavedGame", "Store", "data_folder"]
