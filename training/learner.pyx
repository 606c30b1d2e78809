"""The evaluator's network in floating point, and plain stochastic gradient descent on it."""

cimport cython
from libc.math cimport expf, fabsf
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from ddz_core.base.system cimport prefetch
from ddz_core.eval.features cimport ROWS, SITUATIONS
from ddz_core.eval.network cimport HIDDEN, OUTPUTS, UNIT, WIDTH
from floats cimport add_times, dot
from samples cimport Sample

import numpy as np

cdef float SCALE = 4  # natural logarithms to one unit of output
cdef float MAX_ERROR = 4

# The same layout as the integer network's.
cdef struct Layers:
    float bias[WIDTH]
    float hidden[HIDDEN][WIDTH]
    float hidden_bias[HIDDEN]
    float output[OUTPUTS][HIDDEN]
    float output_bias[16]

cdef struct Network:
    float rows[ROWS][WIDTH]
    Layers layers[SITUATIONS]


cdef inline float clamped(float error) noexcept nogil:
    return min(max(error, -MAX_ERROR), MAX_ERROR)


cdef inline void descend(Network* network, const Sample* sample, float rate, double* errors) noexcept nogil:
    cdef Layers* layers = &network.layers[sample.features.situation]
    cdef float sums[WIDTH]
    cdef float sum_slopes[WIDTH]
    cdef float hidden[HIDDEN]
    cdef float hidden_slopes[HIDDEN]
    cdef float slopes[3]
    cdef int at
    memcpy(sums, layers.bias, sizeof(sums))
    for at in range(sample.features.count):
        add_times(sums, network.rows[sample.features.rows[at]], 1, WIDTH)
    for at in range(WIDTH):
        sums[at] = max(sums[at], <float>0)
    for at in range(HIDDEN):
        hidden[at] = max(layers.hidden_bias[at] + dot(layers.hidden[at], sums, WIDTH), <float>0)
    for at in range(3):
        slopes[at] = SCALE * (layers.output_bias[at] + dot(layers.output[at], hidden, HIDDEN))

    # A side's proof counts as much as the side is likely to have one.
    slopes[0] = (sample.chance + 0.01) * clamped(slopes[0] - sample.own_proof)
    slopes[1] = (1.01 - sample.chance) * clamped(slopes[1] - sample.other_proof)
    slopes[2] = MAX_ERROR * (1 / (1 + expf(-max(slopes[2], -50))) - sample.chance)
    errors[0] += fabsf(slopes[0]) + fabsf(slopes[1])
    errors[1] += fabsf(slopes[2]) / MAX_ERROR

    memset(hidden_slopes, 0, sizeof(hidden_slopes))
    memset(sum_slopes, 0, sizeof(sum_slopes))
    for at in range(3):
        add_times(hidden_slopes, layers.output[at], slopes[at], HIDDEN)
        add_times(layers.output[at], hidden, -rate * slopes[at], HIDDEN)
        layers.output_bias[at] -= rate * slopes[at]
    for at in range(HIDDEN):
        if hidden[at] > 0:
            add_times(sum_slopes, layers.hidden[at], hidden_slopes[at], WIDTH)
            add_times(layers.hidden[at], sums, -rate * hidden_slopes[at], WIDTH)
            layers.hidden_bias[at] -= rate * hidden_slopes[at]
    for at in range(WIDTH):
        sum_slopes[at] *= <float>(sums[at] > 0)
    add_times(layers.bias, sum_slopes, -rate, WIDTH)
    for at in range(sample.features.count):
        add_times(network.rows[sample.features.rows[at]], sum_slopes, -rate, WIDTH)


@cython.final
cdef class Learner:
    """A network that starts from the NumPy generator's random numbers."""

    cdef object numbers
    cdef object scales  # from each number to its integer
    cdef Network* network

    def __cinit__(self, generator):
        self.numbers = aligned(sizeof(Network) // sizeof(float))
        self.scales = np.full_like(self.numbers, UNIT)
        cdef float[::1] view = self.numbers
        self.network = <Network*>&view[0]
        rows, _bias, hidden, hidden_bias, output, _output_bias = parts_of(self.numbers)
        rows[:] = generator.normal(0, 0.04, rows.shape)
        hidden[:] = generator.normal(0, WIDTH ** -0.5, hidden.shape)
        hidden_bias[:] = 0.3
        output[:] = generator.normal(0, 0.1, output.shape)
        _rows, _bias, hidden, _hidden_bias, output, output_bias = parts_of(self.scales)
        hidden *= 2
        output *= 2 * SCALE / np.log(2)
        output_bias *= SCALE / np.log(2)

    def learn(self, const uint8_t[:, ::1] samples not None, const int64_t[::1] picks not None, float rate):
        """One step for each pick among the rows. Returns the mean errors of the proofs and of the chance."""
        cdef double[2] errors = [0, 0]
        cdef Py_ssize_t at
        cdef size_t line
        if samples.shape[1] != sizeof(Sample) or not 0 <= np.min(picks) <= np.max(picks) < samples.shape[0]:
            raise ValueError("the picks are not rows of samples")
        with nogil:
            for at in range(picks.shape[0]):
                for line in range(0, sizeof(Sample), 60):
                    prefetch(&samples[picks[min(at + 2, picks.shape[0] - 1)], line])
                descend(self.network, <const Sample*>&samples[picks[at], 0], rate, errors)
        return errors[0] / picks.shape[0], errors[1] / picks.shape[0]

    def weights(self):
        """The bytes of the integer network."""
        return np.rint(self.numbers * self.scales).clip(-32767, 32767).astype(np.int16).tobytes()


cdef object aligned(Py_ssize_t count):
    """Zeroed floats that start on a cache line."""
    block = np.zeros(count + 16, np.float32)
    return block[-block.ctypes.data % 64 // 4:][:count]


cdef list parts_of(object numbers):
    """Views of the rows, and of each field of all the layers."""
    layers = numbers[ROWS * WIDTH:].reshape(SITUATIONS, -1)
    return [numbers[:ROWS * WIDTH], *np.split(layers, np.cumsum([WIDTH, HIDDEN * WIDTH, HIDDEN, OUTPUTS * HIDDEN]), 1)]
