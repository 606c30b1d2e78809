# SHIM
from ddz.cli.messages import say as say
from ddz.cli.messages import say_count as say_count
from ddz.cli.messages import speak as speak
from ddz.cli.messages import spoken as spoken
