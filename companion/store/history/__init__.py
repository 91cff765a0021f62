"""What is asked of many games: lists, players and statistics."""
