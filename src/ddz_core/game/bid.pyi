from typing import Self, SupportsIndex, final

@final
class Bid:
    def __new__(cls, value: SupportsIndex) -> Self: ...
    @property
    def value(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

CALL: Bid
ROB: Bid
DOUBLE: Bid
SUPER_DOUBLE: Bid
