"""Runes: The Game, by Clemens von Bank (CBGame, 2025). `title.py` hands it to the app."""
