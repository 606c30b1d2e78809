from collections.abc import Iterable
from typing import Literal, Self, TypedDict, Unpack, final, type_check_only

from ddz_core.base.enums import Kind

PRESETS: tuple[str, ...]

@type_check_only
class _Changes(TypedDict, total=False):
    plane_kickers: Literal["two", "each"]
    max_equal_kickers: int
    adjacent_kickers: bool
    joker_kickers: bool
    quad_as_pairs: bool
    banned: Iterable[str]
    bidding: Literal["once", "auction", "rob"]
    springs: bool
    doubling: bool
    super_double: bool
    shuffle: bool

@final
class Rules:
    def __new__(
        cls,
        *,
        plane_kickers: Literal["two", "each"] = "two",
        max_equal_kickers: int = 1,
        adjacent_kickers: bool = False,
        joker_kickers: bool = False,
        quad_as_pairs: bool = False,
        banned: Iterable[str] = (),
        bidding: Literal["once", "auction", "rob"] = "once",
        springs: bool = True,
        doubling: bool = False,
        super_double: bool = False,
        shuffle: bool = True,
    ) -> Self: ...
    @classmethod
    def named(cls, name: str) -> Rules: ...
    def without(self, *kinds: str) -> Rules: ...
    def replace(self, **changes: Unpack[_Changes]) -> Rules: ...
    @property
    def plane_kickers(self) -> Literal["two", "each"]: ...
    @property
    def max_equal_kickers(self) -> int: ...
    @property
    def adjacent_kickers(self) -> bool: ...
    @property
    def joker_kickers(self) -> bool: ...
    @property
    def quad_as_pairs(self) -> bool: ...
    @property
    def banned(self) -> tuple[Kind, ...]: ...
    @property
    def bidding(self) -> Literal["once", "auction", "rob"]: ...
    @property
    def springs(self) -> bool: ...
    @property
    def doubling(self) -> bool: ...
    @property
    def super_double(self) -> bool: ...
    @property
    def shuffle(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
