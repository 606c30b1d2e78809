# SHIM
from ddz._i18n.language import of_locale as of_locale
from ddz._i18n.language import of_text as of_text
