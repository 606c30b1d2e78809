import numpy as np

import ddz

_POSITIONS = {
    "counts": np.array([[ddz.Hand(cards).counts for cards in ("44", "55567")]]),
    **{name: np.array([value]) for name, value in {"landlord": 0, "turn": 0, "last": 0, "last_by": 1}.items()},
}

_OFFSETS = {"offsets": np.array([0, 2, 3])}

ARGUMENTS = {
    "ddz.batch.after": _POSITIONS | {"moves": np.array([1])},
    "ddz.batch.analyze": _POSITIONS,
    "ddz.batch.argmax": _OFFSETS | {"values": np.array([0.5, 2.0, -1.0])},
    "ddz.batch.playouts": _POSITIONS,
    "ddz.batch.sample": _OFFSETS | {"logits": np.array([0.5, 2.0, -1.0]), "rng": 1},
    "ddz.batch.solve": _POSITIONS,
}
OBJECTS = {"ddz.batch.Positions": [lambda _: ddz.batch.after(**ARGUMENTS["ddz.batch.after"], rules="house")]}
RECORDS = ["ddz.batch.Positions"]
