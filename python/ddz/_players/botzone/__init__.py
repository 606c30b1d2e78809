"""Botzone's protocol, and its programs as players. It loads only where one is seated, or a judge is answered."""
