import ddz

OBJECTS = {
    "ddz.bots.Forecast": [lambda kind: kind(move=ddz.PASS, chance=0.25, points=-1.5)],
    "ddz.bots.SearchBot": [lambda kind: kind(1, effort=20, objective="score")],
}
ARGUMENTS = {"ddz.bots.SearchBot": {"seed": 1, "effort": 20, "objective": "score"}}
RECORDS = ["ddz.bots.Forecast"]
