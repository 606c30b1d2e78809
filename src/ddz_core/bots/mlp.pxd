# The shape that the bot's three networks share, in integers, on which all CPUs agree.
#
# An input is a list of rows to add up. The items of one input, such as the legal moves, share the sum of its common
# rows and each add their own. A head, chosen by the situation, takes an item's sum through two more layers.

from libc.stdint cimport int16_t, uint16_t
from libc.string cimport memcpy

from ddz_core.base.simd cimport Words, add_words, load, multiply, rectify

cdef enum:
    BLOCK_WORDS = 8  # as many as stay in registers
    SUM_WORDS = 2 * BLOCK_WORDS
    SUM_WIDTH = 16 * SUM_WORDS
    HEAD_WORDS = 2
    HEAD_WIDTH = 16 * HEAD_WORDS
    HEAD_OUTPUTS = 8
    ONE = 1024  # in rows, biases and outputs
    MATRIX_ONE = 512

ctypedef uint16_t Row

cdef struct Head:
    int16_t hidden[HEAD_WIDTH][SUM_WIDTH]
    int16_t output[HEAD_OUTPUTS][HEAD_WIDTH]
    int16_t bias[SUM_WIDTH]
    int16_t hidden_bias[HEAD_WIDTH]
    int16_t output_bias[32]  # padded to a cache line

# In memory and in the file, the rows follow the heads.
cdef struct Mlp:
    const Head* heads
    const int16_t* rows

cdef struct Sum:
    int16_t at[SUM_WIDTH]


cdef inline void add_rows(
    Sum* out, const int16_t* start, const Mlp* mlp, const Row* first, const Row* end
) noexcept nogil:
    cdef Words words[BLOCK_WORDS]
    cdef const Row* row
    cdef int block, first_unit, at
    for block in range(SUM_WORDS // BLOCK_WORDS):
        first_unit, row = 16 * BLOCK_WORDS * block, first
        for at in range(BLOCK_WORDS):
            words[at] = load(start + first_unit + 16 * at)
        while row != end:
            for at in range(BLOCK_WORDS):
                words[at] = add_words(words[at], load(mlp.rows + SUM_WIDTH * row[0] + first_unit + 16 * at))
            row += 1
        memcpy(out.at + first_unit, words, sizeof(words))


cdef inline void run_head(int* outputs, int count, const Head* head, const Sum* total) noexcept nogil:
    """Writes the first `count` outputs."""
    cdef Words words[SUM_WORDS]
    cdef Words hidden[HEAD_WORDS]
    cdef int16_t products[16]
    cdef int at
    for at in range(SUM_WORDS):
        words[at] = rectify(load(total.at + 16 * at))
    for at in range(HEAD_WORDS):
        hidden[at] = rectify(
            add_words(multiply(words, SUM_WORDS, head.hidden[16 * at], 16), load(head.hidden_bias + 16 * at))
        )
    words[0] = multiply(hidden, HEAD_WORDS, head.output[0], (count + 3) // 4 * 4)
    memcpy(products, words, sizeof(products))
    for at in range(count):
        outputs[at] = products[at] + head.output_bias[at]
