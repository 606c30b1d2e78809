import json
import sys

import ddz
from support.games import after

REQUEST = {"own": list(range(17)), "bid": [1]}
_PASSER = [sys.executable, "-I", "-S", "-c", "input(); print('{\"response\": []}')"]

OBJECTS = {
    "ddz.botzone.Program": [lambda kind: kind(_PASSER)],
    "ddz.botzone.Responder": [lambda kind: kind("greedy")],
}
ARGUMENTS = {
    "ddz.botzone.Program": {"command": "./bot --fast", "game": 2},
    "ddz.botzone.Program.act": {"view": after("bid 3, 3, 4", rules=ddz.botzone.RULES).view(2)},
    "ddz.botzone.Responder": {"bot": "greedy"},
    "ddz.botzone.Responder.respond": {"line": json.dumps(REQUEST)},
    "ddz.botzone.to_view": {"requests": [REQUEST], "responses": []},
}
