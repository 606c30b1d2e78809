/* Bit counting on 64-bit words, by the compiler's intrinsics. */
#ifndef DDZ_BITS_H
#define DDZ_BITS_H

#include <stdint.h>

#ifdef _MSC_VER
#ifndef _WIN64
#error "ddz needs a 64-bit Python on Windows"
#endif
#include <intrin.h>
static inline int ddz_lowest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int)bit;
}
static inline int ddz_highest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanReverse64(&bit, word);
    return (int)bit;
}
#else
#define ddz_lowest_bit(word) __builtin_ctzll(word)
#define ddz_highest_bit(word) (63 ^ __builtin_clzll(word))
#endif

/* How many ranks a set has: its bits are each the lowest of a group of four, and at most 15. */
#ifdef __POPCNT__
#define ddz_count_ranks(ranks) __builtin_popcountll(ranks)
#elif defined(_MSC_VER) && defined(__AVX2__)
#define ddz_count_ranks(ranks) ((int)__popcnt64(ranks))
#else
#define ddz_count_ranks(ranks) ((int)((ranks) * 0x1111111111111111ULL >> 60))
#endif

#endif
