"""Reasons are made by a metaclass of our own, and must still act as the members of a StrEnum."""

import copy
from enum import StrEnum

import pytest

import ddz


def test_a_reason_is_a_member_of_a_str_enum():
    with pytest.raises(ddz.DdzError) as caught:
        ddz.Position("3", "4").after("5")
    reason = caught.value.reason
    enum = type(reason)
    assert isinstance(reason, StrEnum)
    assert (reason.name, reason.value, str(reason), f"{reason}") == ("NOT_HELD", *["not_held"] * 3)
    assert repr(reason) == f"<{enum.__name__}.NOT_HELD: 'not_held'>"
    assert {"not_held": 1}[reason] == 1
    assert reason is enum.NOT_HELD is enum.__members__["NOT_HELD"] is copy.deepcopy(reason)
    assert reason in enum
    assert len(enum) == len(list(enum)) > 1
