# The table of solved positions, which all threads share, within a fixed budget of memory.
#
# Entries are appended to one array and chained by the hash of their form. A thread writes a whole entry before
# it publishes the entry's number, and no entry changes while a search runs, so none can be read torn. The
# array grows, or sheds its cheaper half, only while all threads are stopped.
#
# Beside it are the costs of positions that were left open. They only steer the search, so a short hash will do.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

from ddz_core.base.cards cimport highest_bit
from ddz_core.eval.static_eval cimport OPEN
from ddz_core.search.keys cimport Key, hash_of_form, same_form, stands_no_lower
from ddz_core.search.proof_numbers cimport Cost, pack_cost, unpack_cost
from ddz_core.eval.shortcuts cimport DOMINANCE
from ddz_core.base.system cimport (
    increment, prefer_huge_pages, prefetch, read32, read64, replace, write64,
)

cdef enum:
    BYTES_AN_ENTRY = 40 + 2 * 4 + 8 // 2  # with its share of the chains' heads and of the costs
    FIRST_CAPACITY = 1 << 10
    MAX_CAPACITY = 1 << 30
    RELINK_STEP = 1 << 17  # entries; a few milliseconds

# An entry's `result` is the side that wins, plus twice its worth: the logarithm of the nodes that it took.
cdef struct Table:
    Key* entries  # from 1, since 0 ends a chain
    uint32_t* heads
    uint64_t* costs
    uint32_t capacity
    uint32_t max_capacity
    uint32_t relinked  # while the chains are being made again: the old entries from here
    uint32_t unlinked  # to here are yet to be looked at,
    int least_worth  # and those of less worth are dropped
    char padding[64]  # keeps the words that all threads write away from those that they read
    uint32_t count
    uint32_t costs_written  # since the table grew; not counted once it can grow no more
    char more_padding[64]


cdef inline uint32_t* head_of(const Table* table, uint64_t form) noexcept nogil:
    return &table.heads[(form >> 32) * (2 * table.capacity) >> 32]


cdef inline uint64_t* costs_of(const Table* table, uint64_t name) noexcept nogil:
    return &table.costs[(name >> 32) * (table.capacity // 2) >> 32]


cdef inline void prepare_lookup(const Table* table, uint64_t form, uint64_t name) noexcept nogil:
    prefetch(head_of(table, form))
    prefetch(costs_of(table, name))


cdef inline void prepare_entry(const Table* table, uint64_t form) noexcept nogil:
    """The second step, once the head of the chain has had time to arrive."""
    prefetch(&table.entries[read32(head_of(table, form))])


cdef inline int known_winner(const Table* table, const Key* key, uint64_t form, int shortcuts) noexcept nogil:
    """A side, or OPEN."""
    cdef uint32_t number = read32(head_of(table, form))
    cdef const Key* entry
    cdef bint no_lower, no_higher
    while number:
        entry = &table.entries[number]
        if same_form(entry, key):
            no_lower, no_higher = stands_no_lower(key, entry), stands_no_lower(entry, key)
            if (no_higher if entry.result & 1 else no_lower) and (shortcuts & DOMINANCE or no_lower == no_higher):
                return entry.result & 1
        number = entry.older
    return OPEN


cdef inline void remember_winner(Table* table, const Key* key, uint64_t form, int side, uint64_t nodes) noexcept nogil:
    """Does nothing if the table is full."""
    cdef uint32_t number = increment(&table.count)
    cdef uint32_t* head = head_of(table, form)
    if number >= table.capacity:
        return
    cdef Key* entry = &table.entries[number]
    entry[0] = key[0]
    entry.result = side + 2 * highest_bit(nodes | 1)
    entry.older = read32(head)
    while not replace(head, entry.older, number):
        entry.older = read32(head)


cdef inline bint recall_costs(const Table* table, uint64_t name, Cost* costs) noexcept nogil:
    cdef uint64_t word = read64(costs_of(table, name))
    if word >> 32 != <uint32_t>name | 1:
        return False
    costs[0] = unpack_cost(word >> 16)
    costs[1] = unpack_cost(word)
    return True


cdef inline void remember_costs(Table* table, uint64_t name, const Cost* costs) noexcept nogil:
    write64(costs_of(table, name), (name | 1) << 32 | pack_cost(costs[0]) << 16 | pack_cost(costs[1]))
    if table.capacity < table.max_capacity:
        increment(&table.costs_written)


cdef inline bint is_linked(const Table* table) noexcept nogil:
    """Whether the table may be used, though it may be full."""
    return table.capacity and table.relinked == table.unlinked


cdef inline bint has_room(const Table* table) noexcept nogil:
    """For entries, and for costs: a search that forgets those goes round in circles, and solves little."""
    return is_linked(table) and max(read32(&table.count), read32(&table.costs_written)) < table.capacity


# What follows is for one thread, while no search runs.

cdef inline void clear_table(Table* table) noexcept nogil:
    """Give all memory back. The struct must be zeroed or in use."""
    cdef uint32_t max_capacity = table.max_capacity
    free(table.entries)
    free(table.heads)
    free(table.costs)
    memset(table, 0, sizeof(Table))
    table.max_capacity = max_capacity


cdef inline void* zeroed(size_t size) noexcept nogil:
    cdef void* block = calloc(size, 1)
    if block:
        prefer_huge_pages(block, size)
    return block


cdef inline bint grow(Table* table) noexcept nogil:
    cdef size_t capacity = min(max(4 * <uint64_t>table.capacity, <uint64_t>FIRST_CAPACITY), table.max_capacity)
    cdef Key* entries = <Key*>realloc(table.entries, capacity * sizeof(Key))
    if not entries:
        return False
    prefer_huge_pages(entries, capacity * sizeof(Key))
    table.entries = entries
    table.capacity = capacity
    free(table.costs)
    table.costs = <uint64_t*>zeroed(capacity // 2 * sizeof(uint64_t))
    return table.costs != NULL


cdef inline int median_worth(const Table* table) noexcept nogil:
    """Of a sample of a full table."""
    cdef int counts[128]
    cdef int sample, worth = 0, seen = 0
    memset(counts, 0, sizeof(counts))
    for sample in range(1024):
        counts[table.entries[1 + <uint64_t>sample * (table.capacity - 1) // 1024].result >> 1] += 1
    while seen + counts[worth] < 512:
        seen += counts[worth]
        worth += 1
    return worth


cdef inline void relink_some(Table* table) noexcept nogil:
    cdef uint32_t end = min(table.relinked + RELINK_STEP, table.unlinked), number
    cdef uint32_t* head
    cdef Key entry
    for number in range(table.relinked, end):
        entry = table.entries[number]
        if entry.result >> 1 < table.least_worth:
            continue
        if table.least_worth:
            entry.result -= 2  # so that what earlier solves left behind goes in the end
        head = head_of(table, hash_of_form(&entry))
        entry.older = head[0]
        head[0] = table.count
        table.entries[table.count] = entry
        table.count += 1
    table.relinked = end


cdef inline bint make_some_room(Table* table) noexcept nogil:
    """One short step towards `has_room`, so that limits are heeded. False, and empty, if there is no memory."""
    cdef bint fits = True
    if table.relinked == table.unlinked:
        table.unlinked = max(min(table.count, table.capacity), 1)
        table.relinked = table.count = 1
        table.least_worth = table.costs_written = 0
        free(table.heads)
        if table.capacity < table.max_capacity:
            fits = grow(table)
        else:
            table.least_worth = median_worth(table) + 1
        table.heads = <uint32_t*>zeroed(2 * <size_t>table.capacity * sizeof(uint32_t)) if fits else NULL
        if not table.heads:
            clear_table(table)
            return False
    relink_some(table)
    return True
