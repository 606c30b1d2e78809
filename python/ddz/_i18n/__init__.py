"""What the front ends say, in each language."""
