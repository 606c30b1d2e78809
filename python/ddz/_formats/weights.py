# SHIM
from ddz_core.eval.weights import WEIGHT_BYTES as WEIGHT_BYTES
from ddz_core.eval.weights_file import PATH as PATH
from ddz_core.eval.weights_file import read_weights as read_weights
from ddz_core.eval.weights_file import shipped_weights as shipped_weights
from ddz_core.eval.weights_file import write_weights as write_weights
