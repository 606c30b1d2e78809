"""What the front ends call the parts of a grade."""

from ddz._i18n import N_

THEME_NAMES = {
    "break_bomb": N_("breaking a bomb"),
    "break_straight": N_("breaking a straight"),
    "pass": N_("passing on purpose"),
    "feed_partner": N_("feeding the partner"),
}
