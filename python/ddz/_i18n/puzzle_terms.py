# SHIM
from ddz._i18n.terms import THEME_NAMES as THEME_NAMES
