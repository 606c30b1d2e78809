# Random numbers (SplitMix64), and cards drawn with them. The deal that a seed gives is stored data, so
# nothing here may change what it returns.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ddz_core.base.cards cimport DECK_SIZE, RANK_COUNT, Cards, card, count_of

cdef struct Rng:
    uint64_t state

# Cards to draw from, a rank each.
cdef struct Pile:
    uint8_t ranks[DECK_SIZE + 4]  # `fill_pile` writes four at a time
    int size


cdef inline uint64_t next_word(Rng* rng) noexcept nogil:
    rng.state += 0x9E3779B97F4A7C15ULL
    cdef uint64_t word = (rng.state ^ rng.state >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31


cdef inline Rng seeded(uint64_t seed, uint64_t stream) noexcept nogil:
    """One of a seed's generators. Those of near seeds or streams are unrelated."""
    cdef Rng rng = Rng(seed)
    rng = Rng(next_word(&rng) + stream)
    return Rng(next_word(&rng))


cdef inline uint32_t below(Rng* rng, uint32_t limit) noexcept nogil:
    """One of 0 to `limit` - 1, each exactly as likely, by Lemire's method. `limit` must be positive."""
    cdef uint64_t scaled = (next_word(rng) >> 32) * limit
    while <uint32_t>scaled < limit and <uint32_t>scaled < <uint32_t>(~limit + 1) % limit:
        scaled = (next_word(rng) >> 32) * limit
    return scaled >> 32


cdef inline void fill_pile(Pile* pile, Cards cards) noexcept nogil:
    cdef int rank
    pile.size = 0
    for rank in range(RANK_COUNT):
        memset(&pile.ranks[pile.size], rank, 4)
        pile.size += count_of(cards, rank)


cdef inline Cards draw(Pile* pile, int count, Rng* rng) noexcept nogil:
    """Takes `count` cards out of a pile that has so many. Its last card fills each gap."""
    cdef Cards cards = 0
    cdef Rng local = rng[0]  # stays in a register, though the pile's bytes could alias it
    cdef int _drawn, at, size = pile.size
    for _drawn in range(count):
        at = below(&local, size)
        cards += card(pile.ranks[at])
        size -= 1
        pile.ranks[at] = pile.ranks[size]
    pile.size = size
    rng[0] = local
    return cards
