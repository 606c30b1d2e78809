"""The calls behind the page. Each takes a whole position or record, gives the fields of its JSON, and keeps nothing.

They know nothing of HTTP. Text that they are given is cards, a record or a word from a fixed list: never the name of a
file, a module or a program.
"""
