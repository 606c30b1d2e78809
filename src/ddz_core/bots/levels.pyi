from ddz_core.bots.networks import Networks
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play

def level_values(
    networks: Networks, view: View, seed: int, remembered: int, error: int, haste: int
) -> dict[Play | Bid, float]: ...
