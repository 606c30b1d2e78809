# Choices without a branch.


cdef inline int pick(bint condition, int yes, int no) noexcept nogil:
    """For a condition of 0 or 1 that can't be predicted."""
    return no ^ ((yes ^ no) & -(<int>condition))
