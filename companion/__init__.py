"""Score Companion: a score keeper for the board games Luminos and Runes: The Game."""

__version__ = "1.0.0"
