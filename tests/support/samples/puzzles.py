import ddz
from support import DATA

POSITION = ddz.Position("3KK", "4A")

OBJECTS = {
    "ddz.puzzles.Grade": [lambda _: ddz.puzzles.grade(POSITION)],
    "ddz.puzzles.Puzzle": [lambda kind: kind(POSITION, "first", 2, {"hands": "3KK 4A"})],
}
ARGUMENTS = {
    # With any two of these changed, it still ends at once.
    "ddz.puzzles.generate": {"count": 0, "cards": 2, "players": 2, "level": 1, "time_limit": 0.0},
    "ddz.puzzles.read": {"file": str(DATA / "files" / "array.json")},
}
RECORDS = list(OBJECTS)
