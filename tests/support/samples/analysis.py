import ddz
from support.games import after

GAME, POSITION = after("bid 3, 3, 4"), ddz.Position("3KK2", "4AA")

OBJECTS = {
    "ddz.analysis.Explanation": [lambda _: ddz.explain(POSITION, "3")],
    "ddz.analysis.Review": [lambda _: ddz.review(GAME, time_limit=0)],
    "ddz.analysis.ReviewedMove": [lambda _: ddz.review(GAME, time_limit=0).moves[0]],
    "ddz.analysis.Strategy": [lambda _: ddz.strategy(POSITION)],
    "ddz.analysis.Branch": [lambda _: ddz.strategy(POSITION).branches[0]],
}
# A game without moves is quick to review, whatever the time limit.
ARGUMENTS = {name: {"game": ddz.Game(seed=1), "time_limit": 0.0} for name in ("ddz.review", "ddz.analysis.review")}
ARGUMENTS |= {name: {"move": "3"} for name in ("ddz.explain", "ddz.analysis.explain")}
RECORDS = list(OBJECTS)
