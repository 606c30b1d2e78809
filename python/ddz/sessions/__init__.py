"""A play-along and a game against bots, as objects that any front end can show."""
