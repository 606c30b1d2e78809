"""Has a constructor that is called with the wrong arguments name its class, where Cython would name `__cinit__`.

Our values are built in `__cinit__`, so that none can be left unbuilt or built again. Cython checks that method's
arguments before any code of ours runs, and so the error is replaced from outside, in the type's slots.
"""

from cpython.object cimport PyObject

cdef extern from "Python.h":
    ctypedef struct Type "PyTypeObject"
    ctypedef object (*newfunc)(Type* cls, PyObject* args, PyObject* keywords)
    ctypedef object (*vectorcallfunc)(PyObject* cls, PyObject* const* args, size_t count, PyObject* names)
    ctypedef struct Type "PyTypeObject":
        newfunc tp_new
        vectorcallfunc tp_vectorcall
    Py_ssize_t PyVectorcall_NARGS(size_t count)

cdef struct Slots:
    Type* cls
    newfunc new
    vectorcallfunc call

cdef enum:
    MAX_CLASSES = 16

cdef Slots[MAX_CLASSES] originals
cdef int class_count = 0


cdef inline Slots* slots_of(Type* cls) noexcept:
    cdef Slots* slots = originals
    while slots.cls != cls:
        slots += 1
    return slots


cdef int check_call(object cls, Py_ssize_t positional, object names) except -1:
    """Raises unless such arguments fit the signature in the class's docstring."""
    from inspect import signature

    try:
        signature(cls).bind(*range(positional), **dict.fromkeys(names))
    except TypeError as error:
        raise TypeError(f"{cls.__name__}(): {error}") from None
    return 0


cdef object checked_new(Type* cls, PyObject* args, PyObject* keywords):
    try:
        return slots_of(cls).new(cls, args, keywords)
    except TypeError:
        check_call(<object><PyObject*>cls, len(<object>args), <object>keywords if keywords else ())
        raise


cdef object checked_call(PyObject* cls, PyObject* const* args, size_t count, PyObject* names):
    try:
        return slots_of(<Type*>cls).call(cls, args, count, names)
    except TypeError:
        check_call(<object>cls, PyVectorcall_NARGS(count), <object>names if names else ())
        raise


def name_in_call_errors(type cls not None):
    """For a final class whose docstring starts with its signature."""
    global class_count
    cdef Type* slots = <Type*><PyObject*>cls
    if slots.tp_new == checked_new:
        return
    if class_count == MAX_CLASSES:
        raise OverflowError("MAX_CLASSES is too small")
    originals[class_count] = Slots(slots, slots.tp_new, slots.tp_vectorcall)
    class_count += 1
    slots.tp_new = checked_new
    if slots.tp_vectorcall:
        slots.tp_vectorcall = checked_call
