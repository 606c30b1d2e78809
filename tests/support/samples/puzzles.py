import ddz
from support import DATA
from support.games import after

POSITION = ddz.Position("3KK", "4A")
GAME = after("bid 3, 3")
SCHEDULE = ddz.puzzles.Schedule(due="2027-01-02", failures=1, tries=1)
EXERCISE = ddz.puzzles.Exercise(view=GAME.view(1), move="pass", ideas=("idea_shed_low",), schedule=SCHEDULE)

OBJECTS = {
    "ddz.puzzles.Grade": [lambda _: ddz.puzzles.grade(POSITION)],
    "ddz.puzzles.Puzzle": [lambda kind: kind(POSITION, "first", 2, {"hands": "3KK 4A"})],
    "ddz.puzzles.Exercise": [lambda _: EXERCISE],
    "ddz.puzzles.MissedIdea": [lambda kind: kind(idea="idea_guard", failures=1, tries=2)],
    "ddz.puzzles.Schedule": [lambda _: SCHEDULE],
    "ddz.puzzles.Verdict": [lambda kind: kind(move=ddz.PASS, best=ddz.Bid(1), judgement=None, points_lost=0.25)],
}
ARGUMENTS = {
    # With any two of these changed, it still ends at once.
    "ddz.puzzles.generate": {"count": 0, "cards": 2, "players": 2, "level": 1, "time_limit": 0.0},
    "ddz.puzzles.read": {"file": str(DATA / "files" / "array.json")},
    "ddz.puzzles.Exercise": {"view": EXERCISE.view, "move": "pass", "ideas": ["idea_guard"], "schedule": SCHEDULE},
    "ddz.puzzles.Exercise.after": {"is_right": True, "today": "2027-01-02"},
    "ddz.puzzles.Exercise.from_json": {"record": EXERCISE.to_json()},
    "ddz.puzzles.Exercise.judge": {"move": "pass"},
    "ddz.puzzles.Schedule": {"due": "2027-01-02", "streak": 1, "failures": 1, "tries": 2},
    "ddz.puzzles.Schedule.after": {"is_right": True, "today": "2027-01-02"},
    "ddz.puzzles.Schedule.is_due": {"today": "2027-01-02"},
    "ddz.puzzles.due": {"exercises": [EXERCISE], "today": "2027-01-02", "idea": "idea_shed_low"},
    "ddz.puzzles.exercises": {"game": after("bid 3"), "seat": 1},
    "ddz.puzzles.missed_ideas": {"puzzles": [(EXERCISE.ideas, SCHEDULE)]},
}
RECORDS = [f"ddz.puzzles.{name}" for name in ("Grade", "MissedIdea", "Puzzle", "Verdict")]
