from functools import cache

import ddz
from support.games import HANDS, after

GAME, POSITION = after("bid 3, 3, 4"), ddz.Position("3KK2", "4AA")


def advice():
    return ddz.advise(GAME.view(2), effort=20)


@cache
def review():
    return ddz.review(GAME, time_limit=0)


def summary():
    return review().summary(0)


OBJECTS = {
    "ddz.analysis.GameAdvice": [lambda _: advice()],
    "ddz.analysis.AdvisedMove": [lambda _: advice().moves[0]],
    "ddz.analysis.HiddenHand": [lambda _: advice().others[0]],
    "ddz.analysis.Explanation": [lambda _: ddz.explain(POSITION, "3")],
    "ddz.analysis.Review": [lambda _: review()],
    "ddz.analysis.ReviewedMove": [lambda _: review().moves[0]],
    "ddz.analysis.ReviewedBid": [lambda _: review().bids[0]],
    "ddz.analysis.Summary": [lambda _: summary()],
    "ddz.analysis.PlayerSummary": [lambda _: ddz.analysis.summarize_players([("me", summary())])[0]],
    "ddz.analysis.Strategy": [lambda _: ddz.strategy(POSITION)],
    "ddz.analysis.Branch": [lambda _: ddz.strategy(POSITION).branches[0]],
}
# A game without moves is quick to review, whatever the time limit.
ARGUMENTS = {name: {"game": ddz.Game(seed=1), "time_limit": 0.0} for name in ("ddz.review", "ddz.analysis.review")}
ARGUMENTS |= {name: {"move": "3"} for name in ("ddz.explain", "ddz.analysis.explain", "ddz.analysis.main_idea")}
ARGUMENTS["ddz.analysis.idea_title"] = {"name": "idea_control"}
ARGUMENTS["ddz.analysis.summarize_players"] = {"games": []}
_SEAT = {"hand": HANDS[2], "seat": 2, "landlord": 0, "kitty": "2BR", "bids": "3", "moves": ["3", "4"], "effort": 20}
ARGUMENTS |= dict.fromkeys(("ddz.advise", "ddz.analysis.advise"), _SEAT | {"objective": "win"})
RECORDS = list(OBJECTS)
