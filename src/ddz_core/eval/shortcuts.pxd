# A bit for each rule that prunes the search, so that tests and benchmarks can switch it off.

cdef enum:
    EQUIVALENT_CARDS = 1  # pruning.pxd
    LOWEST_KICKERS = 2
    RELATIVE_RANKS = 4  # keys.pxd
    DOMINANCE = 8
    RACE = 16  # bounds.pxd
    CONTROL = 32
    RESERVE = 64
    FEWEST_PLAYS = 128  # sure_wins.pxd
    LAST_PLAY = 256
    OWN_BOMBS = 512
    SPARE_KICKERS = 1024  # pruning.pxd
    RELAXED_MOVES = 2048  # relaxation.pxd
    LOCKED_BOMBS = 4096  # sure_wins.pxd
    IDLE_PARTNER = 8192
    NO_SPARE_PLAY = 16384
    RUN_OUT = 32768  # run_outs.pxd
    FEEDING = 65536
    ALL_SHORTCUTS = 131071
