"""Seeds that follow from other seeds."""

from hashlib import blake2b


def derived(seed: int, *purpose: object) -> int:
    """The same on every platform, and no clue to `seed`. It has 53 bits, which any JSON reader keeps."""
    text = " ".join(map(str, (seed, *purpose)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little") >> 11


def deal_seed(seed: int, number: int) -> int:
    """The seed of a match's deal, counted from 0. The first is the match's own, so that any deal can be run alone."""
    return derived(seed, "deal", number) if number else seed
