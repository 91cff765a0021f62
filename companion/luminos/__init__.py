"""Luminos, by Kirsten Hiese (Schmidt Spiele, 2024). `title.py` hands it to the app."""
