"""Work for an ordered map, in a module that a spawned process can import."""

import os
import time


def endless_at_none(item, checkpoint):
    while item is None:
        checkpoint()
        time.sleep(0.001)
    return item


def die(_item, _checkpoint):
    os._exit(1)
