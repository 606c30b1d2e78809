"""Both ends of Botzone's protocol. Each may raise DdzError, and nothing else."""

import json
from io import BytesIO
from unittest.mock import Mock, patch

import ddz
from ddz._players.botzone.protocol import read_object
from support import botzone_judge
from support.games import after

WORDS = '"requests" "responses" "response" "own" "bid" "publiccard" "history" "landlord" "pos" "finalbid" 53, [],'


def requests(data: bytes) -> None:
    """The lines that a bot is sent. What it answers must be a move that the judge of the tests accepts."""
    responder = ddz.botzone.Responder("random")
    for line in data.split(b"\n"):
        response, message = json.loads(responder.respond(line))["response"], read_object(line)
        request = message["requests"][-1] if "requests" in message else message
        if isinstance(response, list):
            last = request["history"][1] or request["history"][0]
            games = [game for game in (1, 2) if not last or botzone_judge.read(last, game)]
            assert games
            assert all(botzone_judge.is_legal(response, last, game) for game in games)


_VIEWS = [after(moves, rules="pagat").view(0) for moves in ("", "bid 3")]


def responses(data: bytes) -> None:
    """What a program prints. The first byte says whether it was asked to bid or to lead."""
    view, process = _VIEWS[data[:1] != b"b"], Mock(ask=lambda _line, read, _deadline: read(BytesIO(data[1:])) or True)
    process.status.return_value = 0
    with patch("ddz._players.botzone.program.ChildProcess", return_value=process), patch("warnings.warn"):
        assert ddz.botzone.Program("none").act(view) in view.legal_moves()


def _game(game: int) -> list[bytes]:
    """All that one seat is sent in a game with shuttles: as its last whole line, and as bare requests."""
    asked, answers, responder = [], [], ddz.botzone.Responder("random")

    def ours(request):
        asked.append(request)
        answers.append(json.loads(responder.respond(json.dumps(request)))["response"])
        return answers[-1]

    odd = botzone_judge.OddPlayer
    botzone_judge.judge(game, *botzone_judge.deal_of("44445555", "3333", "88889999"), [odd(game), ours, odd(game)])
    return [
        json.dumps({"requests": asked, "responses": answers[:-1]}).encode(),
        "\n".join(map(json.dumps, asked)).encode(),
    ]


REQUESTS = [*_game(1), *_game(2)]
RESPONSES = [b'b{"response": 2, "debug": "x"}', b'p{"response": [0, 1, 2, 52], "data": {"a": [1]}}']
