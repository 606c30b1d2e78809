import ddz
from support import DATA
from support.games import after

POSITION = ddz.Position("38KK", "4AA")
GAME = after("bid 3, 3, 4")  # seat 2 is to move


class _EitherTurn(ddz.sessions.GameSession):
    """One sample serves every method, so it takes the seat that each one needs."""

    def step_bot(self):
        return ddz.sessions.GameSession(self.game, seat=0, bot=self.bot).step_bot()


OBJECTS = {
    "ddz.sessions.Advisor": [lambda kind: kind(GAME.view(2))],
    "ddz.sessions.Advice": [lambda _: ddz.sessions.PlayAlong(POSITION).advice()],
    "ddz.sessions.PlayAlong": [lambda kind: kind(POSITION, moves=["3", "4"])],
    "ddz.sessions.GameSession": [lambda _: _EitherTurn(GAME, seat=2, bot="greedy")],
}
ARGUMENTS = {
    "ddz.sessions.read_game": {"file": DATA.parents[1] / "docs/game.txt"},
    "ddz.sessions.Advisor.advice": {"objective": "win", "effort": 20},
    "ddz.sessions.PlayAlong": {"start": POSITION, "moves": ["3", "4"]},
    "ddz.sessions.PlayAlong.correct": {"hands": ["39KK", "4AA"]},
    "ddz.sessions.GameSession": {"game": GAME, "bot": "greedy"},
    "ddz.sessions.GameSession.deal": {"bot": "greedy"},
    "ddz.sessions.GameSession.from_json": {"bot": "greedy"},
}
RECORDS = ["ddz.sessions.Advice"]
