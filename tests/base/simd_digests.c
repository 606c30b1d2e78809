/* Prints a digest of what each operation of base/simd.h gives on seeded input. Every target must print the same. */
#include <stdio.h>
#include <string.h>

#include "base/simd.h"

enum { ROUNDS = 4000, COUNT = 8 };

static uint64_t state, digest;

static uint64_t next_word(void) {
    uint64_t word = state += 0x9E3779B97F4A7C15ULL;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL;
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL;
    return word ^ word >> 31;
}

/* Of any size: large numbers wrap and saturate, and small ones tie and are often 0. */
static void some_numbers(int16_t *out, int count, int bits) {
    int shift = 16 - bits + (int)(next_word() % (unsigned)bits);
    for (int at = 0; at < count; at++) out[at] = (int16_t)((int16_t)next_word() >> shift);
}

static ddz_lanes some_lanes(void) {
    int16_t numbers[16];
    int8_t bytes[16];
    ddz_lanes lanes;
    some_numbers(numbers, 16, 8);
    for (int at = 0; at < 16; at++) bytes[at] = (int8_t)numbers[at];
    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

static void absorb(const void *result, size_t size) {
    for (size_t at = 0; at < size; at++) digest = (digest ^ ((const uint8_t *)result)[at]) * 0x100000001B3ULL;
}

#define TRY(inputs, type, call) \
    state = digest = 0; \
    for (int round = 0; round < ROUNDS; round++) { \
        inputs; \
        type result = call; \
        absorb(&result, sizeof result); \
    } \
    printf("%s %016llx\n", #call, (unsigned long long)digest)

int main(void) {
    static int16_t rows[16 * 16 * COUNT], values[16 * COUNT];
    ddz_words words[COUNT];
    ddz_lanes a, b, c;
    uint64_t word;

#define LANES a = some_lanes(), b = some_lanes(), c = some_lanes(), word = next_word()
    TRY(LANES, ddz_lanes, ddz_fill(round % 256 - 128));
    TRY(LANES, ddz_lanes, ddz_spread(word));
    TRY(LANES, ddz_lanes, ddz_ones_above(round % 17 - 1));
    TRY(LANES, int, ddz_lane(a, round % 16));
    TRY(LANES, int, ddz_least(a));
    TRY(LANES, ddz_lanes, ddz_plus(a, b));
    TRY(LANES, ddz_lanes, ddz_minus(a, b));
    TRY(LANES, ddz_lanes, ddz_larger(a, b));
    TRY(LANES, ddz_lanes, ddz_smaller(a, b));
    TRY(LANES, ddz_lanes, ddz_where(a, b, c));
    TRY(LANES, ddz_lanes, ddz_from_below(a));
    TRY(LANES, ddz_lanes, ddz_from_above(a));
    TRY(LANES, ddz_lanes, ddz_sum_upwards(a));
    TRY(LANES, ddz_lanes, ddz_max_upwards(a));
    TRY(LANES, ddz_lanes, ddz_min_downwards(a));

#define WORDS \
    some_numbers(values, 16 * COUNT, 16); \
    if (round % 64 == 0) some_numbers(rows, 16 * 16 * COUNT, 16); \
    for (int at = 0; at < COUNT; at++) words[at] = ddz_load(values + 16 * at)
    TRY(WORDS, ddz_words, ddz_add_words(words[0], words[1]));
    TRY(WORDS, ddz_words, ddz_rectify(words[0]));
    TRY(WORDS, ddz_words, ddz_multiply(words, 1 + round / 4 % COUNT, rows, 4 + round % 4 * 4));

    /* Every set of ranks, against the definition. */
    for (int set = 0; set < 1 << 16; set++) {
        uint64_t ranks = 0, wanted = 0;
        word = next_word();
        for (int rank = 15; rank >= 0; rank--)
            if (set >> rank & 1) ranks |= 1ULL << 4 * rank, wanted = wanted << 4 | (word >> 4 * rank & 15);
        if (ddz_pext_ranks(word, ranks) != wanted) return printf("ddz_pext_ranks is wrong on %x\n", set), 1;
    }
    return 0;
}
