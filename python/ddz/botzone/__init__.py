"""Botzone's protocol, from both ends: any bot answers the site's requests, and the site's programs play here."""

from ddz._players.botzone_protocol import RULES
from ddz._players.programs import Program
from ddz.botzone._responder import Responder, to_view

__all__ = ["RULES", "Program", "Responder", "to_view"]
