# What self-play hands to the learner.

from ddz_core.eval.features cimport Features

# A position and its targets. Proof sizes are natural logarithms, and each is for the case that its side wins.
cdef struct Sample:
    Features features
    float own_proof
    float other_proof
    float chance  # that the mover's side wins
