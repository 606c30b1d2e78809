import ddz

ARGUMENTS = {"ddz.sheets.html": {"puzzles": [ddz.Position("3KK", "4A")], "title": "Monday"}}
