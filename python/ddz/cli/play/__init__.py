"""`ddz play`: a whole game against two bots."""
