"""`ddz grade`."""
