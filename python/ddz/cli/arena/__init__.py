"""`ddz arena`: matches between bots, and their figures."""
