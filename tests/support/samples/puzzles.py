import ddz
from support import DATA

OBJECTS = {"ddz.puzzles.Puzzle": [lambda kind: kind(ddz.Position("3KK", "4A"), "first", 2, {"hands": "3KK 4A"})]}
ARGUMENTS = {"ddz.puzzles.read": {"file": str(DATA / "files" / "array.json")}}
RECORDS = ["ddz.puzzles.Puzzle"]
