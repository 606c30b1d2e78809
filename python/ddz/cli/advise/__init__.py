"""`ddz advise`: one seat of a game that is played elsewhere."""
