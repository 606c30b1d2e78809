# Assertions on the kernels' invariants. Cython's own `assert` can't raise from a `noexcept` function.

cdef extern from "base/checks.h" nogil:
    # Aborts the checked build unless the condition holds. It must have no side effect.
    void check "ddz_check" (bint condition)

    # Stops any build unless the condition holds, which must be a constant. It compiles to nothing.
    void static_check "ddz_static_check" (bint condition)
