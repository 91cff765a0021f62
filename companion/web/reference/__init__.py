"""The pages for anyone: the rules lookup, the printables and the first game's lesson."""
