"""Static evaluation, under both the solver and the bots: splits, sure-win bounds and the network."""
