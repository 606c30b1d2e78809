"""Rows out of CSV, JSON and Markdown, and the files that they come in. Nothing here knows what the rows mean."""
