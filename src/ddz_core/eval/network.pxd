# The evaluator: a small network in integers. Its predictions only choose what the search looks at first.

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy

from ddz_core.base.checks cimport check
from ddz_core.base.simd cimport Words, add_words, load, multiply, rectify
from ddz_core.eval.features cimport ROWS, SITUATIONS, Features

cdef enum:
    WIDTH_WORDS = 8
    WIDTH = 16 * WIDTH_WORDS
    HIDDEN = 16
    OUTPUTS = 4  # the last is unused, and only fills a vector
    UNIT = 256  # what stands for 1 in rows, biases and outputs; in the two matrices it is twice this

cdef struct Layers:
    int16_t hidden[HIDDEN][WIDTH]
    int16_t output[OUTPUTS][HIDDEN]
    int16_t bias[WIDTH]
    int16_t hidden_bias[HIDDEN]
    int16_t output_bias[16]

# The evaluator has NETWORKS of these in a row, and a pointer to the first stands for all.
cdef struct Network:
    Layers layers[SITUATIONS]
    int16_t rows[ROWS][WIDTH]

# All in binary logarithms, times UNIT.
cdef struct Prediction:
    int own_proof  # the size of the proof if the mover's side wins
    int other_proof  # and if the other side does
    int odds  # that the mover's side wins


cdef inline Prediction forward(const Network* networks, const Features* features) noexcept nogil:
    cdef const Network* network = &networks[features.network]
    cdef const Layers* layers = &network.layers[features.situation]
    cdef const int16_t* row
    cdef Words sums[WIDTH_WORDS]
    cdef Words hidden
    cdef int16_t outputs[16]
    cdef int feature, at
    for at in range(WIDTH_WORDS):
        sums[at] = load(layers.bias + 16 * at)
    for feature in range(features.count):
        check(features.rows[feature] < ROWS)
        row = network.rows[features.rows[feature]]
        for at in range(WIDTH_WORDS):
            sums[at] = add_words(sums[at], load(row + 16 * at))
    for at in range(WIDTH_WORDS):
        sums[at] = rectify(sums[at])
    hidden = rectify(add_words(multiply(sums, WIDTH_WORDS, layers.hidden[0], HIDDEN), load(layers.hidden_bias)))
    hidden = add_words(multiply(&hidden, 1, layers.output[0], OUTPUTS), load(layers.output_bias))
    memcpy(outputs, &hidden, sizeof(outputs))
    return Prediction(outputs[0], outputs[1], outputs[2])


cdef inline uint64_t power_of_two(int exponent) noexcept nogil:
    """UNIT * 2 ** (exponent / UNIT), to within 0.5%, for an exponent of 0 to 54 * UNIT."""
    cdef int fraction = exponent % UNIT
    return <uint64_t>(UNIT + (fraction * (168 * UNIT + 88 * fraction) >> 16)) << (exponent // UNIT)


cdef inline double chance_of(int odds) noexcept nogil:
    """One division of whole numbers, so the result is the same on every machine."""
    cdef uint64_t ratio = power_of_two(min(abs_of(odds), 30 * UNIT))
    return <double>(ratio if odds >= 0 else <uint64_t>UNIT) / <double>(ratio + UNIT)


cdef inline int abs_of(int number) noexcept nogil:
    return max(number, -number)
