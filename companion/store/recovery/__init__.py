"""The database's copies, its repair, and erasing a game from all of them."""
