/* The vector operations in SSE2, which every x86-64 CPU has. */

#include "base/simd_x86.h"

typedef struct { __m128i low, high; } ddz_words;

/* SSE2 orders only unsigned bytes. These two map signed ones to unsigned and back, in the same order or reversed. */
#define DDZ_RISING(lanes) _mm_xor_si128(lanes, ddz_fill(-128))
#define DDZ_FALLING(lanes) _mm_xor_si128(lanes, ddz_fill(127))

#define ddz_larger(a, b) DDZ_RISING(_mm_max_epu8(DDZ_RISING(a), DDZ_RISING(b)))
#define ddz_smaller(a, b) DDZ_RISING(_mm_min_epu8(DDZ_RISING(a), DDZ_RISING(b)))
#define ddz_ones_above(index) _mm_and_si128(_mm_cmpgt_epi8(DDZ_INDEX, ddz_fill(index)), ddz_fill(1))
#define ddz_least(lanes) ((int)(int8_t)_mm_cvtsi128_si32(ddz_min_downwards(lanes)))

static inline ddz_lanes ddz_from_above(ddz_lanes lanes) {
    return _mm_or_si128(_mm_srli_si128(lanes, 1), _mm_and_si128(lanes, _mm_cmpeq_epi8(DDZ_INDEX, ddz_fill(15))));
}
static inline int ddz_lane(ddz_lanes lanes, int index) {
    int8_t each[16];
    _mm_storeu_si128((__m128i *)each, lanes);
    return each[index];
}
static inline ddz_lanes ddz_where(ddz_lanes test, ddz_lanes yes, ddz_lanes no) {
    __m128i zero = _mm_cmpeq_epi8(test, _mm_setzero_si128());
    return _mm_or_si128(_mm_and_si128(zero, no), _mm_andnot_si128(zero, yes));
}
static inline ddz_lanes ddz_max_upwards(ddz_lanes lanes) {
    lanes = _mm_and_si128(lanes, _mm_cmpgt_epi8(lanes, _mm_setzero_si128()));
    lanes = _mm_max_epu8(lanes, _mm_slli_si128(lanes, 1));
    lanes = _mm_max_epu8(lanes, _mm_slli_si128(lanes, 2));
    lanes = _mm_max_epu8(lanes, _mm_slli_si128(lanes, 4));
    return _mm_max_epu8(lanes, _mm_slli_si128(lanes, 8));
}
static inline ddz_lanes ddz_min_downwards(ddz_lanes lanes) {
    lanes = DDZ_FALLING(lanes);
    lanes = _mm_max_epu8(lanes, _mm_srli_si128(lanes, 1));
    lanes = _mm_max_epu8(lanes, _mm_srli_si128(lanes, 2));
    lanes = _mm_max_epu8(lanes, _mm_srli_si128(lanes, 4));
    return DDZ_FALLING(_mm_max_epu8(lanes, _mm_srli_si128(lanes, 8)));
}

static inline ddz_words ddz_load(const int16_t *values) {
    return (ddz_words){_mm_loadu_si128((const __m128i *)values), _mm_loadu_si128((const __m128i *)(values + 8))};
}
static inline ddz_words ddz_add_words(ddz_words a, ddz_words b) {
    return (ddz_words){_mm_add_epi16(a.low, b.low), _mm_add_epi16(a.high, b.high)};
}
static inline ddz_words ddz_rectify(ddz_words words) {
    return (ddz_words){_mm_max_epi16(words.low, _mm_setzero_si128()), _mm_max_epi16(words.high, _mm_setzero_si128())};
}

static inline __m128i ddz_add_products(__m128i sums, ddz_words words, const int16_t *row) {
    ddz_words weights = ddz_load(row);
    sums = _mm_add_epi32(sums, _mm_madd_epi16(weights.low, words.low));
    return _mm_add_epi32(sums, _mm_madd_epi16(weights.high, words.high));
}
static inline __m128i ddz_four_dots(const ddz_words *words, int count, const int16_t *rows) {
    __m128i a = _mm_setzero_si128(), b = a, c = a, d = a;
    for (int at = 0; at < count; at++) {
        a = ddz_add_products(a, words[at], rows + 16 * at);
        b = ddz_add_products(b, words[at], rows + 16 * (count + at));
        c = ddz_add_products(c, words[at], rows + 16 * (2 * count + at));
        d = ddz_add_products(d, words[at], rows + 16 * (3 * count + at));
    }
    a = _mm_add_epi32(_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
    c = _mm_add_epi32(_mm_unpacklo_epi32(c, d), _mm_unpackhi_epi32(c, d));
    return _mm_srai_epi32(_mm_add_epi32(_mm_unpacklo_epi64(a, c), _mm_unpackhi_epi64(a, c)), 9);
}
static inline ddz_words ddz_multiply(const ddz_words *words, int count, const int16_t *rows, int outputs) {
    __m128i dots[4];
    for (int group = 0; group < 4; group++)
        dots[group] = 4 * group < outputs ? ddz_four_dots(words, count, rows + 64 * count * group) : _mm_setzero_si128();
    return (ddz_words){_mm_packs_epi32(dots[0], dots[1]), _mm_packs_epi32(dots[2], dots[3])};
}
