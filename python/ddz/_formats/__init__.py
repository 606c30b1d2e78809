"""Text and files: notation, records, pickles, tables, arrays and weights."""
