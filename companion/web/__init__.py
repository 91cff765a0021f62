"""The pages that all games share, in a folder for each thing that a player sees."""
