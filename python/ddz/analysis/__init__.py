"""Reviews of games, and strategy trees."""
