import numpy as np

import ddz

_POSITIONS = {
    "counts": np.array([[ddz.Hand(cards).counts for cards in ("44", "55567")]]),
    **{name: np.array([value]) for name, value in {"landlord": 0, "turn": 0, "last": 0, "last_by": 1}.items()},
}

ARGUMENTS = {"ddz.batch.playouts": _POSITIONS, "ddz.batch.solve": _POSITIONS}
