"""The kernels of `ddz.bots`."""
