"""`ddz serve`: the page, and the HTTP API behind it. It needs the extra `web`, and has no public names."""
