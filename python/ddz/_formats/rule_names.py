# SHIM
from ddz._storage.rule_names import GAME_SWITCHES as GAME_SWITCHES
from ddz._storage.rule_names import KICKER_SWITCHES as KICKER_SWITCHES
from ddz._storage.rule_names import preset_and_switches as preset_and_switches
from ddz._storage.rule_names import rules_fields as rules_fields
