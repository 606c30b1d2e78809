"""The compiled kernels of ddz. Private: import `ddz` instead."""
