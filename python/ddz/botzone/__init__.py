"""Botzone's protocol, from both ends: any bot answers the site's requests, and the site's programs play here."""

from ddz._players.botzone.program import Program
from ddz._players.botzone.protocol import RULES
from ddz.botzone._responder import Responder, to_view

__all__ = ["RULES", "Program", "Responder", "to_view"]
