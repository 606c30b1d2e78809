"""Matches between bots, and their figures."""
