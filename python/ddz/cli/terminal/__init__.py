"""What is shown and asked on a terminal, in each language."""
