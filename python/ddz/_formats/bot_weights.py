# SHIM
from ddz_core.bots.weights_file import shipped_networks as shipped_networks
