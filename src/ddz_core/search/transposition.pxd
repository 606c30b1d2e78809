# The transposition table: solved positions, which all threads share, within a fixed budget of memory.
#
# Entries are appended to one array and chained by the hash of their bucket. A thread writes a whole entry before
# it publishes the entry's number, and no entry changes while a search runs, so none can be read torn. The
# array grows, or sheds its cheaper half, only while all threads are stopped.
#
# Beside it are the proof numbers of positions that were left open. They only steer the search, so a short hash will do.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

from ddz_core.base.cards cimport highest_bit
from ddz_core.base.checks cimport check, static_check
from ddz_core.base.system cimport CACHE_LINE, increment, prefer_huge_pages, prefetch, read32, read64, replace, write64
from ddz_core.eval.node cimport OPEN
from ddz_core.eval.shortcuts cimport DOMINANCE
from ddz_core.search.keys cimport Key, bucket_hash, same_bucket, stands_no_lower
from ddz_core.search.proof_numbers cimport ProofNumber, pack_number, unpack_number

cdef enum:
    KEY_BYTES = 48  # an entry is a Key, whose fields keys.pxd lists
    HEAD_BYTES = 4  # the number of a chain's first entry
    SLOT_BYTES = 8  # 32 bits of a position's hash, and 16 for each side's proof number
    HEADS_AN_ENTRY = 2
    ENTRIES_A_SLOT = 2
    BYTES_AN_ENTRY = KEY_BYTES + HEADS_AN_ENTRY * HEAD_BYTES + SLOT_BYTES // ENTRIES_A_SLOT

cdef enum:
    FIRST_CAPACITY = 1 << 10
    MAX_CAPACITY = 1 << 30
    GROWTH = 4  # the factor of each step from the one to the other
    WORK_SAMPLES = 1024  # entries, for the median of their work
    RELINK_STEP = 1 << 17  # entries; a few milliseconds

# An entry's `result` is the side that wins, plus twice its work: the logarithm of the nodes that it took.
cdef struct TranspositionTable:
    Key* entries  # from 1, since 0 ends a chain
    uint32_t* heads
    uint64_t* numbers
    uint32_t capacity
    uint32_t max_capacity
    uint32_t relinked  # while the chains are being made again: the old entries from here
    uint32_t unlinked  # to here are yet to be looked at,
    int min_work  # and those of less work are dropped
    char padding[CACHE_LINE]  # keeps the words that all threads write away from those that they read
    uint32_t count
    uint32_t numbers_written  # since the table grew; not counted once it can grow no more
    char more_padding[CACHE_LINE]


cdef inline void check_sizes(const TranspositionTable* table) noexcept nogil:
    """The budget of memory rests on these. Nothing calls it: the compiler does the checking."""
    static_check(sizeof(table.entries[0]) == KEY_BYTES)
    static_check(sizeof(table.heads[0]) == HEAD_BYTES)
    static_check(sizeof(table.numbers[0]) == SLOT_BYTES)


cdef inline uint32_t* head_of(const TranspositionTable* table, uint64_t bucket) noexcept nogil:
    return &table.heads[(bucket >> 32) * (HEADS_AN_ENTRY * table.capacity) >> 32]


cdef inline uint64_t* numbers_slot(const TranspositionTable* table, uint64_t hash) noexcept nogil:
    return &table.numbers[(hash >> 32) * (table.capacity // ENTRIES_A_SLOT) >> 32]


cdef inline void prefetch_bucket(const TranspositionTable* table, uint64_t bucket, uint64_t hash) noexcept nogil:
    prefetch(head_of(table, bucket))
    prefetch(numbers_slot(table, hash))


cdef inline void prefetch_entry(const TranspositionTable* table, uint64_t bucket) noexcept nogil:
    """The second step, once the head of the chain has had time to arrive."""
    prefetch(&table.entries[read32(head_of(table, bucket))])


cdef inline int probe(const TranspositionTable* table, const Key* key, uint64_t bucket, int shortcuts) noexcept nogil:
    """A side, or OPEN."""
    cdef uint32_t number = read32(head_of(table, bucket))
    cdef const Key* entry
    cdef bint no_lower, no_higher
    check(is_linked(table))
    while number:
        check(number < table.capacity)
        entry = &table.entries[number]
        if same_bucket(entry, key):
            no_lower, no_higher = stands_no_lower(key, entry), stands_no_lower(entry, key)
            if (no_higher if entry.result & 1 else no_lower) and (shortcuts & DOMINANCE or no_lower == no_higher):
                return entry.result & 1
        number = entry.next
    return OPEN


cdef inline void store(
    TranspositionTable* table, const Key* key, uint64_t bucket, int side, uint64_t nodes
) noexcept nogil:
    """Does nothing if the table is full."""
    check(side == 0 or side == 1)
    cdef uint32_t number = increment(&table.count)
    cdef uint32_t* head = head_of(table, bucket)
    if number >= table.capacity:
        return
    cdef Key* entry = &table.entries[number]
    entry[0] = key[0]
    entry.result = side + 2 * highest_bit(nodes | 1)
    entry.next = read32(head)
    while not replace(head, entry.next, number):
        entry.next = read32(head)


cdef inline bint probe_numbers(const TranspositionTable* table, uint64_t hash, ProofNumber* numbers) noexcept nogil:
    cdef uint64_t word = read64(numbers_slot(table, hash))
    if word >> 32 != <uint32_t>hash | 1:
        return False
    numbers[0] = unpack_number(word >> 16)
    numbers[1] = unpack_number(word)
    return True


cdef inline void store_numbers(TranspositionTable* table, uint64_t hash, const ProofNumber* numbers) noexcept nogil:
    write64(numbers_slot(table, hash), (hash | 1) << 32 | pack_number(numbers[0]) << 16 | pack_number(numbers[1]))
    if table.capacity < table.max_capacity:
        increment(&table.numbers_written)


cdef inline bint is_linked(const TranspositionTable* table) noexcept nogil:
    """Whether the table may be used, though it may be full."""
    return table.capacity and table.relinked == table.unlinked


cdef inline bint has_room(const TranspositionTable* table) noexcept nogil:
    """For entries, and for numbers: a search that forgets those goes round in circles, and solves little."""
    return is_linked(table) and max(read32(&table.count), read32(&table.numbers_written)) < table.capacity


# What follows is for one thread, while no search runs.

cdef inline void clear_table(TranspositionTable* table) noexcept nogil:
    """Give all memory back. The struct must be zeroed or in use."""
    cdef uint32_t max_capacity = table.max_capacity
    free(table.entries)
    free(table.heads)
    free(table.numbers)
    memset(table, 0, sizeof(TranspositionTable))
    table.max_capacity = max_capacity


cdef inline void empty_table(TranspositionTable* table) noexcept nogil:
    """As `clear_table`, but a table that never grew keeps its memory."""
    cdef uint32_t number
    if table.capacity != FIRST_CAPACITY or not has_room(table):
        clear_table(table)
        return
    for number in range(1, table.count):
        head_of(table, bucket_hash(&table.entries[number]))[0] = 0
    if table.numbers_written:
        memset(table.numbers, 0, FIRST_CAPACITY // ENTRIES_A_SLOT * SLOT_BYTES)
    table.count, table.numbers_written = 1, 0


cdef inline void* zeroed(size_t size) noexcept nogil:
    cdef void* block = calloc(size, 1)
    if block:
        prefer_huge_pages(block, size)
    return block


cdef inline bint grow(TranspositionTable* table) noexcept nogil:
    cdef size_t capacity = min(max(GROWTH * <uint64_t>table.capacity, <uint64_t>FIRST_CAPACITY), table.max_capacity)
    cdef Key* entries = <Key*>realloc(table.entries, capacity * sizeof(Key))
    if not entries:
        return False
    prefer_huge_pages(entries, capacity * sizeof(Key))
    table.entries = entries
    table.capacity = capacity
    free(table.numbers)
    table.numbers = <uint64_t*>zeroed(capacity // ENTRIES_A_SLOT * SLOT_BYTES)
    return table.numbers != NULL


cdef inline int median_work(const TranspositionTable* table) noexcept nogil:
    """Of a sample of a full table."""
    cdef int counts[128]
    cdef int sample, work = 0, seen = 0
    memset(counts, 0, sizeof(counts))
    for sample in range(WORK_SAMPLES):
        counts[table.entries[1 + <uint64_t>sample * (table.capacity - 1) // WORK_SAMPLES].result >> 1] += 1
    while seen + counts[work] < WORK_SAMPLES // 2:
        seen += counts[work]
        work += 1
    return work


cdef inline void relink_some(TranspositionTable* table) noexcept nogil:
    cdef uint32_t end = min(table.relinked + RELINK_STEP, table.unlinked), number
    cdef uint32_t* head
    cdef Key entry
    for number in range(table.relinked, end):
        entry = table.entries[number]
        if entry.result >> 1 < table.min_work:
            continue
        if table.min_work:
            entry.result -= 2  # so that what earlier solves left behind goes in the end
        head = head_of(table, bucket_hash(&entry))
        entry.next = head[0]
        head[0] = table.count
        table.entries[table.count] = entry
        table.count += 1
    table.relinked = end


cdef inline bint make_some_room(TranspositionTable* table) noexcept nogil:
    """One step towards `has_room`, short so that a time limit is heeded. False, and empty, if there is no memory."""
    cdef bint fits = True
    if table.relinked == table.unlinked:
        table.unlinked = max(min(table.count, table.capacity), 1)
        table.relinked = table.count = 1
        table.min_work = table.numbers_written = 0
        free(table.heads)
        if table.capacity < table.max_capacity:
            fits = grow(table)
        else:
            table.min_work = median_work(table) + 1
        table.heads = <uint32_t*>zeroed(<size_t>table.capacity * HEADS_AN_ENTRY * HEAD_BYTES) if fits else NULL
        if not table.heads:
            clear_table(table)
            return False
    relink_some(table)
    return True
