# A rule set at the border with Python.

cimport cython

from ddz_core.plays.moves cimport PlayRules

# The ways to bid.
cdef enum:
    ONCE
    AUCTION
    ROBBING


@cython.final
cdef class Rules:
    cdef PlayRules switches
    cdef int bidding_kind
    cdef readonly bint springs
    cdef readonly bint doubling
    cdef readonly bint super_double
    cdef readonly bint shuffle


# A Rules, or the preset of that name.
cdef Rules rules_of(object rules)

# The preset with the same kicker switches, or None.
cdef str preset_name(const PlayRules* switches)


cdef enum:
    KICKER_RULE_SETS = 64


cdef inline int kicker_key(const PlayRules* switches) noexcept nogil:
    """The five kicker switches as one number below KICKER_RULE_SETS."""
    return (
        (switches.max_equal_kickers - 1) << 4 | switches.kicker_each << 3 | switches.adjacent_kickers << 2
        | switches.joker_kickers << 1 | switches.quad_as_pairs
    )


cdef inline PlayRules loosest(bint kicker_each) noexcept nogil:
    """The rules that allow the most. Every play is legal under one of the two."""
    return PlayRules(
        banned=0, kicker_each=kicker_each, max_equal_kickers=4, adjacent_kickers=True, joker_kickers=True,
        quad_as_pairs=True,
    )
