"""The game's words in English, Chinese and Russian, and how the text around cards is read.

Every piece of text is understood, or plainly idle, or refused. `vocabulary` has the words, `tokens` finds them in a
line, and `statements` and `moves` say what a line means. The core reads the cards themselves.
"""
