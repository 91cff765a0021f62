"""The household's pages: past games, statistics, players and backups."""
