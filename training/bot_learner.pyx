"""One of the bot's networks in floating point, and stochastic gradient descent on it."""

cimport cython
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from ddz_core.base.system cimport prefetch
from ddz_core.bots.mlp cimport HEAD_OUTPUTS, HEAD_WIDTH, MATRIX_ONE, ONE, SUM_WIDTH, Row
from examples cimport MAX_ITEMS, Example
from floats cimport add_times, dot
from losses cimport Outputs, belief_loss, critic_loss, policy_loss

import numpy as np

from ddz_core.bots.networks import SHAPES

cdef float GAIN = 4  # on the last layer, so that all layers need weights of about one size
cdef float ROW_RATE = 3  # how much faster the rows learn than the heads, which every example moves

# The networks, in the order of SHAPES.
cdef enum:
    POLICY
    CRITIC
    BELIEF

# The same layout as the integer head's.
cdef struct Head:
    float hidden[HEAD_WIDTH][SUM_WIDTH]
    float output[HEAD_OUTPUTS][HEAD_WIDTH]
    float bias[SUM_WIDTH]
    float hidden_bias[HEAD_WIDTH]
    float output_bias[32]

cdef enum:
    HALF = 64  # as many floats as stay in registers


cdef inline void gather(
    float* out, const float* start, const float* rows, const Row* first, const Row* end
) noexcept nogil:
    cdef float total[HALF]
    cdef const Row* row
    cdef int half, at
    for half in range(2):
        for at in range(HALF):
            total[at] = start[HALF * half + at]
        row = first
        while row != end:
            for at in range(HALF):
                total[at] += rows[SUM_WIDTH * row[0] + HALF * half + at]
            row += 1
        for at in range(HALF):
            out[HALF * half + at] = total[at]


cdef inline void scatter(float* rows, const Row* row, const Row* end, const float* slopes, float rate) noexcept nogil:
    cdef float step[SUM_WIDTH]
    cdef int at
    for at in range(SUM_WIDTH):
        step[at] = -ROW_RATE * rate * slopes[at]
    while row != end:
        for at in range(SUM_WIDTH):
            rows[SUM_WIDTH * row[0] + at] += step[at]
        row += 1


@cython.final
cdef class BotLearner:
    """The policy (0), the critic (1) or the belief network (2), starting from the NumPy generator's numbers."""

    cdef readonly object numbers
    cdef object scales  # from each number to its integer
    cdef int network
    cdef int outputs
    cdef Head* heads
    cdef float* rows

    def __cinit__(self, int network, generator):
        heads, rows = SHAPES[network]
        count = heads * sizeof(Head) // sizeof(float) + rows * SUM_WIDTH
        block = np.zeros(count + 16, np.float32)
        self.numbers = block[-block.ctypes.data % 64 // 4:][:count]
        self.scales = np.full_like(self.numbers, ONE)
        cdef float[::1] view = self.numbers
        self.network, self.outputs = network, (1, 3, HEAD_OUTPUTS)[network]
        self.heads = <Head*>&view[0]
        self.rows = <float*>(self.heads + <int>heads)
        hidden, output, bias, hidden_bias, _output_bias = parts_of(self.numbers, heads)
        hidden[:] = generator.normal(0, SUM_WIDTH ** -0.5, hidden.shape[1])  # all heads start alike
        output[:] = generator.normal(0, 0.1, output.shape[1])
        bias[:] = generator.normal(0, 0.2, bias.shape[1])
        hidden_bias[:] = 0.2
        hidden, output, _bias, _hidden_bias, output_bias = parts_of(self.scales, heads)
        hidden[:], output[:], output_bias[:] = MATRIX_ONE, GAIN * MATRIX_ONE, GAIN * ONE

    def learn(self, const uint8_t[:, ::1] examples not None, const int64_t[::1] picks not None, float rate):
        """One step for each pick among the rows. Returns the mean loss."""
        cdef double loss = 0
        cdef Py_ssize_t at
        cdef size_t line
        if examples.shape[1] != sizeof(Example) or not 0 <= np.min(picks) <= np.max(picks) < examples.shape[0]:
            raise ValueError("the picks are not rows of examples")
        with nogil:
            for at in range(picks.shape[0]):
                for line in range(0, 384, 64):
                    prefetch(&examples[picks[min(at + 2, picks.shape[0] - 1)], line])
                loss += self.descend(<const Example*>&examples[picks[at], 0], rate)
        return loss / picks.shape[0]

    def weights(self):
        """The bytes of the integer network."""
        numbers = np.rint(self.numbers * self.scales)
        if not np.abs(numbers).max() < 1 << 15:
            raise OverflowError("a weight has outgrown 16 bits")
        return numbers.astype(np.int16).tobytes()

    cdef float descend(self, const Example* example, float rate) noexcept nogil:
        cdef Head* head = &self.heads[example.head]
        cdef const Row* rows = example.rows
        cdef float shared[SUM_WIDTH]
        cdef float sum_slopes[SUM_WIDTH]
        cdef float sums[MAX_ITEMS][SUM_WIDTH]
        cdef float hidden[MAX_ITEMS][HEAD_WIDTH]
        cdef float hidden_slopes[HEAD_WIDTH]
        cdef Outputs outputs[MAX_ITEMS]
        cdef Outputs slopes[MAX_ITEMS]
        cdef int item, at
        cdef float loss
        gather(shared, head.bias, self.rows, rows, rows + example.ends[0])
        for item in range(example.items):
            gather(sums[item], shared, self.rows, rows + example.ends[item], rows + example.ends[item + 1])
            for at in range(SUM_WIDTH):
                sums[item][at] = max(sums[item][at], <float>0)
            for at in range(HEAD_WIDTH):
                hidden[item][at] = max(head.hidden_bias[at] + dot_wide(head.hidden[at], sums[item]), <float>0)
            for at in range(self.outputs):
                outputs[item][at] = GAIN * (head.output_bias[at] + dot(head.output[at], hidden[item], HEAD_WIDTH))

        if self.network == POLICY:
            loss = policy_loss(slopes, outputs, example)
        elif self.network == CRITIC:
            loss = critic_loss(slopes, outputs, example)
        else:
            loss = belief_loss(slopes, outputs, example)

        memset(shared, 0, sizeof(shared))
        for item in range(example.items):
            memset(hidden_slopes, 0, sizeof(hidden_slopes))
            memset(sum_slopes, 0, sizeof(sum_slopes))
            for at in range(self.outputs):
                add_times(hidden_slopes, head.output[at], slopes[item][at], HEAD_WIDTH)
                add_times(head.output[at], hidden[item], -rate * slopes[item][at], HEAD_WIDTH)
                head.output_bias[at] -= rate * slopes[item][at]
            for at in range(HEAD_WIDTH):
                if hidden[item][at] > 0:
                    add_times(sum_slopes, head.hidden[at], hidden_slopes[at], SUM_WIDTH)
                    add_times(head.hidden[at], sums[item], -rate * hidden_slopes[at], SUM_WIDTH)
                    head.hidden_bias[at] -= rate * hidden_slopes[at]
            for at in range(SUM_WIDTH):
                sum_slopes[at] = sum_slopes[at] if sums[item][at] > 0 else 0
                shared[at] += sum_slopes[at]
            scatter(self.rows, rows + example.ends[item], rows + example.ends[item + 1], sum_slopes, rate)
        add_times(head.bias, shared, -rate, SUM_WIDTH)
        scatter(self.rows, rows, rows + example.ends[0], shared, rate)
        return loss


cdef inline float dot_wide(const float* a, const float* b) noexcept nogil:
    """As `dot` over a sum, in four chains that don't wait for each other."""
    cdef float totals[32]
    cdef float total = 0
    cdef int at
    for at in range(32):
        totals[at] = a[at] * b[at] + a[at + 32] * b[at + 32] + a[at + 64] * b[at + 64] + a[at + 96] * b[at + 96]
    for at in range(8):
        total += totals[at] + totals[at + 8] + totals[at + 16] + totals[at + 24]
    return total


cdef list parts_of(object numbers, int heads):
    """Views of each field of all the heads."""
    fields = numbers[:heads * sizeof(Head) // sizeof(float)].reshape(heads, -1)
    return np.split(fields, np.cumsum([HEAD_WIDTH * SUM_WIDTH, HEAD_OUTPUTS * HEAD_WIDTH, SUM_WIDTH, HEAD_WIDTH]), 1)
