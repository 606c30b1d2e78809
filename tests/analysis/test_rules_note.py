import pytest

import ddz
from ddz.analysis._rules_note import rules_note


@pytest.mark.parametrize(
    ("hand", "rules", "reason"),
    [
        ("55566677", "house", "only_under_standard"),
        ("55566677", "standard", None),
        ("55566677", "loose", None),
        ("5556", "house", None),
    ],
)
def test_only_house_warns_and_only_where_standard_differs(hand, rules, reason):
    note = rules_note(ddz.Position(hand, "2222B", rules=rules))
    assert (note and note.reason) == reason
