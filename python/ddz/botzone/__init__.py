"""Botzone's protocol, from both ends: any bot answers the site's requests, and the site's programs play here."""

from ddz.botzone._plays import RULES
from ddz.botzone._program import Program
from ddz.botzone._reading import to_view
from ddz.botzone._responder import Responder

__all__ = ["RULES", "Program", "Responder", "to_view"]
