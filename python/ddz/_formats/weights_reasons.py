"""Why a file of weights is refused."""

from ddz_core.base.errors import Reason


class WeightsReason(Reason):
    UNREADABLE = "weights_unreadable", "the weights in {path} can't be read ({why}); install ddz again"
    FORMAT = "weights_format", "the weights in {path} are not in the format of this release; install ddz again"
    ARCHITECTURE = "weights_architecture", "the weights in {path} are for another network; install ddz again"
    TOO_SHORT = "weights_too_short", "the weights in {path} are too short; install ddz again"
    TOO_LONG = "weights_too_long", "the weights in {path} are too long; install ddz again"
    CHECKSUM = "weights_checksum", "the weights in {path} don't match their checksum; install ddz again"
