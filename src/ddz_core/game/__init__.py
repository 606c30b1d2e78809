"""Dealing, bidding, play, scoring and information sets: `Position`, `Game` and `View`."""
