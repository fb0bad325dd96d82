"""What a student reads about their own `utils.py`."""
