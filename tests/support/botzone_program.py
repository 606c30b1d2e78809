"""A program for the tests to seat: `python botzone_program.py LOG MODE`. It logs its process id and what it reads."""

import json
import os
import subprocess
import sys
import time

log, mode = sys.argv[1:3]
held = []


def note(what):
    with open(log, "a") as file:
        print(json.dumps(what), file=file)


def hear(request):
    if "publiccard" in request:
        held[:] = request["own"] + request["publiccard"] * (request.get("pos", 0) == request.get("landlord"))


def choose(request):
    """It bids 1 if it may, leads its highest id, and passes on all else."""
    if "bid" in request:
        return 0 if any(request["bid"]) else 1
    return [] if any(request["history"]) else [held.pop(held.index(max(held)))]


note(os.getpid())
if mode == "hang":
    note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)
    time.sleep(60)
for line in sys.stdin:
    note(message := json.loads(line))
    if mode == "say":
        sys.stdout.write(sys.argv[3])
        sys.exit(3)
    while mode == "flood":
        sys.stdout.write(sys.argv[3] * 100)
    for request in (requests := message.get("requests", [message])):
        hear(request)
    for response in message.get("responses", []):
        held[:] = [card for card in held if isinstance(response, int) or card not in response]
    answer = {"response": choose(requests[-1]), "data": len(requests), "debug": {"a": "}"}}
    if mode == "forgetful":  # it saves something only in its first turn
        answer = answer | {"globaldata": "kept"} if len(requests) == 1 else {"response": answer["response"]}
    ending = "\n>>>BOTZONE_REQUEST_KEEP_RUNNING<<<\n" if mode == "keep" else "\n"
    sys.stdout.write(json.dumps(answer, indent=1 if mode == "styled" else None) + ending)  # with no time between them
    sys.stdout.flush()
    if mode not in ("keep", "linger"):
        break
