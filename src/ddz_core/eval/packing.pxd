# Networks as their files hold them, one after the other. Each has its heads as 16-bit numbers, little-endian; then a
# byte for each row, its *step*; and then for each row whose step isn't 0 its numbers, as signed bytes that count steps.
# Most rows never occur in a game, and take no more than their step.
#
# A *shape* is the count of a network's numbers in heads, of its rows, and of the numbers in a row.

from libc.stdint cimport int8_t, int16_t, uint8_t, uintptr_t
from libc.stdlib cimport calloc

from ddz_core.base.system cimport prefer_huge_pages


cdef inline tuple packed_sizes(list shapes):
    """The fewest bytes and the most."""
    fewest = sum([2 * heads + rows for heads, rows, _ in shapes])
    return fewest, fewest + sum([rows * width for _, rows, width in shapes])


cdef inline const uint8_t* take(const uint8_t** packed, const uint8_t* end, Py_ssize_t count) except NULL:
    if end - packed[0] < count:
        raise ValueError("there are fewer bytes than the networks have")
    packed[0] += count
    return packed[0] - count


cdef inline const int16_t* unpack_networks(void** block, bytes packed, list shapes) except NULL:
    """Each network's heads and then its rows, from the start of a cache line in a new block, which the caller frees."""
    cdef const uint8_t* rest = packed
    cdef const uint8_t* end = rest + len(packed)
    cdef const uint8_t* numbers
    cdef const uint8_t* steps
    cdef int heads, rows, width, row, step, at
    cdef size_t size = sum([2 * (shape[0] + shape[1] * shape[2]) for shape in shapes]) + 63
    block[0] = calloc(size, 1)
    if not block[0]:
        raise MemoryError("no memory for the networks")
    prefer_huge_pages(block[0], size)
    cdef int16_t* first = <int16_t*>((<uintptr_t>block[0] + 63) // 64 * 64)
    cdef int16_t* out = first
    for heads, rows, width in shapes:
        numbers, steps = take(&rest, end, 2 * heads + rows), rest - rows
        for at in range(heads):
            out[at] = <int16_t>(numbers[2 * at] | numbers[2 * at + 1] << 8)
        out += heads
        for row in range(rows):
            step = steps[row]
            if step:
                numbers = take(&rest, end, width)
                for at in range(width):
                    out[at] = step * <int8_t>numbers[at]
            out += width
    if rest != end:
        raise ValueError("there are more bytes than the networks have")
    return first
