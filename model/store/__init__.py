"""Saved games, rankings and settings, in one SQLite file.

Read `store.py` first: the rest of the program saves and loads through it.
"""

from model.play.saved_game import CannotOpenError, Listing, SavedGame
from model.store.database import Database
from model.store.folder import data_folder
from model.store.names import NO_NAME
from model.store.rankings import Career, Entry
from model.store.store import Store

__all__ = [
    "NO_NAME",
    "CannotOpenError",
    "Career",
    "Database",
    "Entry",
    "Listing",
    "SavedGame",
    "Store",
    "data_folder",
]
