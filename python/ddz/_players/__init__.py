"""Who sits at a table: our bots and the user's, and their seeds."""
