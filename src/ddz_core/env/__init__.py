"""The kernels of `VecEnv`, of observations and of `ddz.compat`."""
