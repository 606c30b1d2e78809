# cython: binding=False, embedsignature=True, embedsignature.format=clinic
# (Cython's own kind of method takes any object for `self`, and reads its memory)
"""`Rules` and the presets."""

cimport cython

from ddz_core.plays.moves cimport PASS, SINGLE, PlayRules, allows

from ddz_core.base.arguments import choice, flag, integer, wrong_type
from ddz_core.base.constructors import name_in_call_errors
from ddz_core.base.enums import KINDS
from ddz_core.base.errors import ArgumentError, Subject, Wanted
from ddz_core.base.pickling import reduced
from ddz_core.plays.errors import PlayReason

cdef tuple PLANE_KICKERS = ("two", "each")
cdef tuple BIDDING = ("once", "auction", "rob")
cdef tuple FIELDS = (
    "plane_kickers", "max_equal_kickers", "adjacent_kickers", "joker_kickers", "quad_as_pairs", "banned",
    "bidding", "springs", "doubling", "super_double", "shuffle",
)


@cython.final
cdef class Rules:
    """Rules(*, plane_kickers='two', max_equal_kickers=1, adjacent_kickers=False, joker_kickers=False, \
quad_as_pairs=False, banned=(), bidding='once', springs=True, doubling=False, super_double=False, \
shuffle=True)\n--\n
    A rule set. The defaults are those of the preset "house".

    plane_kickers: "two" however long the plane is, or one for "each" triple.
    max_equal_kickers: the most single kickers of one rank, 1 to 4.
    adjacent_kickers: whether three or more single kickers may have a rank that would lengthen the plane.
    joker_kickers: whether both jokers may be kickers of one play.
    quad_as_pairs: whether four of a rank may be two kicker pairs.
    banned: kinds that may not be played; any but "single". A Chinese name will do, and may cover several.
    bidding: each player bids points "once", or in an "auction"; or one calls, and the others may "rob" (抢地主).
    springs: whether a spring doubles the stake.
    doubling: whether each player may double once the landlord has the kitty (加倍).
    super_double: whether a player may then also make it four times (超级加倍). It needs `doubling`.
    shuffle: False deals from a deck that is hardly shuffled (不洗牌), where bombs are the rule.
    """

    def __cinit__(
        self, *, plane_kickers="two", max_equal_kickers=1, adjacent_kickers=False, joker_kickers=False,
        quad_as_pairs=False, banned=(), bidding="once", springs=True, doubling=False, super_double=False, shuffle=True,
    ):
        self.switches.kicker_each = choice(plane_kickers, "plane_kickers", PLANE_KICKERS)
        self.switches.max_equal_kickers = integer(max_equal_kickers, "max_equal_kickers", 1, 4)
        self.switches.adjacent_kickers = flag(adjacent_kickers, "adjacent_kickers")
        self.switches.joker_kickers = flag(joker_kickers, "joker_kickers")
        self.switches.quad_as_pairs = flag(quad_as_pairs, "quad_as_pairs")
        self.switches.banned = ban_bits(banned)
        self.bidding_kind = choice(bidding, "bidding", BIDDING)
        self.springs = flag(springs, "springs")
        self.doubling = flag(doubling, "doubling")
        self.super_double = flag(super_double, "super_double")
        self.shuffle = flag(shuffle, "shuffle")
        if self.super_double and not self.doubling:
            raise ArgumentError(PlayReason.SUPER_DOUBLE_ALONE())

    @classmethod
    def named(cls, name):
        """The preset of this name: one of `ddz.PRESETS`."""
        return presets[PRESETS[choice(name, Subject.PRESET, PRESETS)]]

    def without(self, *kinds):
        """These rules with more kinds banned. A kind may have its Chinese name."""
        return self.replace(banned=self.banned + kinds)

    def replace(self, **changes):
        """These rules with some of the constructor's arguments changed."""
        return Rules(**(fields_of(self) | changes))

    @property
    def plane_kickers(self):
        return PLANE_KICKERS[self.switches.kicker_each]

    @property
    def max_equal_kickers(self):
        return self.switches.max_equal_kickers

    @property
    def adjacent_kickers(self):
        return <bint>self.switches.adjacent_kickers

    @property
    def joker_kickers(self):
        return <bint>self.switches.joker_kickers

    @property
    def quad_as_pairs(self):
        return <bint>self.switches.quad_as_pairs

    @property
    def banned(self):
        """The banned kinds, in action-id order."""
        return tuple([KINDS[kind] for kind in range(PASS) if not allows(&self.switches, kind)])

    @property
    def bidding(self):
        return BIDDING[self.bidding_kind]

    def __eq__(self, other):
        return key_of(self) == key_of(other) if isinstance(other, Rules) else NotImplemented

    def __hash__(self):
        return key_of(self)

    def __str__(self):
        name = preset_name(&self.switches)
        if name is None or presets[name].without(*self.banned) != self:
            return repr(self)
        return f"{name} without {', '.join(self.banned)}" if self.banned else name

    def __repr__(self):
        name = preset_name(&self.switches)
        if presets.get(name) == self:
            return f'ddz.Rules.named("{name}")'
        defaults = fields_of(presets["house"])
        changes = [f"{field}={value!r}" for field, value in fields_of(self).items() if value != defaults[field]]
        return f"ddz.Rules({', '.join(changes)})".replace("'", '"')

    def __reduce__(self):
        fields = fields_of(self)
        if self.super_double or not self.shuffle:
            return reduced("Rules", fields, version=3)
        del fields["super_double"], fields["shuffle"]
        if self.doubling or self.bidding_kind == ROBBING:
            return reduced("Rules", fields, version=2)
        del fields["doubling"]
        return reduced("Rules", fields)


name_in_call_errors(Rules)


cdef tuple kinds_meant(object name):
    """The kinds that a name in another language covers, or else the name itself."""
    if not isinstance(name, str) or name.isascii():
        return (name,)
    from ddz_core.plays.kind_names import kinds_named

    return kinds_named(name) or (name,)


cdef int ban_bits(object kinds) except -1:
    cdef int bits = 0
    if isinstance(kinds, str) or not hasattr(kinds, "__iter__"):
        raise wrong_type("banned", Wanted.KINDS, kinds)
    for name in kinds:
        for kind in kinds_meant(name):
            if isinstance(kind, str) and kind in (KINDS[SINGLE], KINDS[PASS]):
                raise ArgumentError(PlayReason.CANT_BE_BANNED(kind=KINDS[KINDS.index(kind)]))
            bits |= 1 << SINGLE + 1 + choice(kind, Subject.BANNED_KIND, KINDS[SINGLE + 1:PASS])
    return bits


cdef dict fields_of(Rules rules):
    """The constructor's arguments, as built-in types."""
    fields = {field: getattr(rules, field) for field in FIELDS}
    fields["banned"] = tuple([kind.value for kind in rules.banned])
    return fields


cdef int key_of(Rules rules) noexcept:
    cdef int play_key = rules.switches.banned * KICKER_RULE_SETS + kicker_key(&rules.switches)
    cdef int game_key = rules.shuffle << 5 | rules.super_double << 4 | rules.doubling << 3 | rules.bidding_kind << 1
    return play_key << 6 | game_key | rules.springs


cdef dict presets = {"house": Rules(), "pagat": Rules(plane_kickers="each")}
presets["standard"] = presets["pagat"].replace(max_equal_kickers=3)
presets["loose"] = presets["pagat"].replace(
    max_equal_kickers=4, adjacent_kickers=True, joker_kickers=True, quad_as_pairs=True
)
presets["douzero"] = presets["loose"].replace(quad_as_pairs=False)

PRESETS = tuple(presets)


cdef Rules rules_of(object rules):
    if isinstance(rules, Rules):
        return <Rules>rules
    if not isinstance(rules, str):
        raise wrong_type("rules", Wanted.RULES, rules)
    preset = presets.get(rules)
    return <Rules>preset if preset is not None else Rules.named(rules)


cdef str preset_name(const PlayRules* switches):
    for name, preset in presets.items():
        if kicker_key(&(<Rules>preset).switches) == kicker_key(switches):
            return name
    return None
