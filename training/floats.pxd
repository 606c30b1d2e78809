# The loops of gradient descent, which the compiler turns into vector instructions.

cdef inline float dot(const float* a, const float* b, int size) noexcept nogil:
    cdef float total = 0
    cdef int at
    for at in range(size):
        total += a[at] * b[at]
    return total


cdef inline void add_times(float* to, const float* values, float factor, int size) noexcept nogil:
    cdef int at
    for at in range(size):
        to[at] += factor * values[at]
