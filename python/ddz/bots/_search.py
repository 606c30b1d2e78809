# SHIM
from ddz.bots._bots import DEFAULT_EFFORT as DEFAULT_EFFORT
from ddz.bots._bots import SearchBot as SearchBot
