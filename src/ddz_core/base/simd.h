/* Small vectors of integers: by AVX2 and BMI2 where the build has them, else by plain loops.
   Both give the same results, to the bit. simd.pxd says what each operation does. */
#ifndef DDZ_SIMD_H
#define DDZ_SIMD_H

#include <stdint.h>

#include "base/bits.h"

/* `_pext_u64` is BMI2's, and for 64-bit code only. MSVC has no separate switch for it. */
/* GCC 12 miscompiles the blend under -funsigned-char. */
#if !defined(__CHAR_UNSIGNED__) && defined(__AVX2__) && \
    (defined(__x86_64__) && defined(__BMI2__) || defined(_M_X64) && !defined(__clang__))
#include <immintrin.h>

typedef __m128i ddz_lanes;
typedef __m256i ddz_words;

#define ddz_pext_ranks(word, ranks) _pext_u64(word, (ranks) * 15)
#define ddz_fill(value) _mm_set1_epi8((char)(value))
#define ddz_plus _mm_add_epi8
#define ddz_minus _mm_sub_epi8
#define ddz_larger _mm_max_epi8
#define ddz_smaller _mm_min_epi8
#define ddz_from_below(lanes) _mm_slli_si128(lanes, 1)
#define DDZ_INDEX _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define DDZ_DOWN(lanes, by) _mm_shuffle_epi8(lanes, _mm_min_epi8(_mm_add_epi8(DDZ_INDEX, ddz_fill(by)), ddz_fill(15)))
#define ddz_from_above(lanes) DDZ_DOWN(lanes, 1)
#define ddz_lane(lanes, index) ((int8_t)_mm_cvtsi128_si32(_mm_shuffle_epi8(lanes, _mm_cvtsi32_si128(index))))
#define ddz_where(test, yes, no) _mm_blendv_epi8(yes, no, _mm_cmpeq_epi8(test, _mm_setzero_si128()))
#define ddz_ones_above(index) _mm_abs_epi8(_mm_cmpgt_epi8(DDZ_INDEX, ddz_fill(index)))

static inline ddz_lanes ddz_spread(uint64_t word) {
    __m128i low = _mm_cvtsi64_si128((int64_t)word);
    return _mm_and_si128(_mm_unpacklo_epi8(low, _mm_srli_epi64(low, 4)), ddz_fill(15));
}
static inline ddz_lanes ddz_sum_upwards(ddz_lanes lanes) {
    lanes = ddz_plus(lanes, _mm_slli_si128(lanes, 1));
    lanes = ddz_plus(lanes, _mm_slli_si128(lanes, 2));
    lanes = ddz_plus(lanes, _mm_slli_si128(lanes, 4));
    return ddz_plus(lanes, _mm_slli_si128(lanes, 8));
}
static inline ddz_lanes ddz_max_upwards(ddz_lanes lanes) {
    lanes = ddz_larger(lanes, _mm_slli_si128(lanes, 1));
    lanes = ddz_larger(lanes, _mm_slli_si128(lanes, 2));
    lanes = ddz_larger(lanes, _mm_slli_si128(lanes, 4));
    return ddz_larger(ddz_larger(lanes, _mm_slli_si128(lanes, 8)), _mm_setzero_si128());
}
static inline ddz_lanes ddz_min_downwards(ddz_lanes lanes) {
    lanes = ddz_smaller(lanes, DDZ_DOWN(lanes, 1));
    lanes = ddz_smaller(lanes, DDZ_DOWN(lanes, 2));
    lanes = ddz_smaller(lanes, DDZ_DOWN(lanes, 4));
    return ddz_smaller(lanes, DDZ_DOWN(lanes, 8));
}
static inline int ddz_least(ddz_lanes lanes) {
    lanes = _mm_xor_si128(lanes, ddz_fill(-128));
    return (_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(lanes, _mm_srli_epi16(lanes, 8)))) & 255) - 128;
}

#define ddz_load(values) _mm256_loadu_si256((const __m256i *)(values))
#define ddz_add_words _mm256_add_epi16
#define ddz_rectify(words) _mm256_max_epi16(words, _mm256_setzero_si256())

static inline __m128i ddz_four_dots(const ddz_words *words, int count, const int16_t *rows) {
    __m256i sums[4], both;
    for (int row = 0; row < 4; row++) {
        sums[row] = _mm256_setzero_si256();
        for (int at = 0; at < count; at++)
            sums[row] = _mm256_add_epi32(sums[row], _mm256_madd_epi16(words[at], ddz_load(rows + 16 * (row * count + at))));
    }
    both = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    return _mm_srai_epi32(_mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1)), 9);
}
static inline ddz_words ddz_multiply(const ddz_words *words, int count, const int16_t *rows, int outputs) {
    __m128i dots[4];
    for (int group = 0; group < 4; group++)
        dots[group] = 4 * group < outputs ? ddz_four_dots(words, count, rows + 64 * count * group) : _mm_setzero_si128();
    return _mm256_set_m128i(_mm_packs_epi32(dots[2], dots[3]), _mm_packs_epi32(dots[0], dots[1]));
}

#else

typedef struct { int8_t at[16]; } ddz_lanes;
typedef struct { int16_t at[16]; } ddz_words;

#define DDZ_EACH(type, item, value) \
    type out; \
    for (int i = 0; i < 16; i++) out.at[i] = (item)(value); \
    return out
#define DDZ_LANES(value) DDZ_EACH(ddz_lanes, int8_t, value)
#define DDZ_WORDS(value) DDZ_EACH(ddz_words, int16_t, value)
#define DDZ_MAX(a, b) ((a) > (b) ? (a) : (b))
#define DDZ_MIN(a, b) ((a) < (b) ? (a) : (b))

static inline uint64_t ddz_pext_ranks(uint64_t word, uint64_t ranks) {
    uint64_t out = 0;
    for (int shift = 0; ranks; ranks &= ranks - 1, shift += 4) out |= (word >> ddz_lowest_bit(ranks) & 15) << shift;
    return out;
}
static inline ddz_lanes ddz_fill(int value) { DDZ_LANES(value); }
static inline ddz_lanes ddz_plus(ddz_lanes a, ddz_lanes b) { DDZ_LANES(a.at[i] + b.at[i]); }
static inline ddz_lanes ddz_minus(ddz_lanes a, ddz_lanes b) { DDZ_LANES(a.at[i] - b.at[i]); }
static inline ddz_lanes ddz_larger(ddz_lanes a, ddz_lanes b) { DDZ_LANES(DDZ_MAX(a.at[i], b.at[i])); }
static inline ddz_lanes ddz_smaller(ddz_lanes a, ddz_lanes b) { DDZ_LANES(DDZ_MIN(a.at[i], b.at[i])); }
static inline ddz_lanes ddz_from_below(ddz_lanes a) { DDZ_LANES(i ? a.at[i - 1] : 0); }
static inline ddz_lanes ddz_from_above(ddz_lanes a) { DDZ_LANES(a.at[DDZ_MIN(i + 1, 15)]); }
static inline int ddz_lane(ddz_lanes a, int index) { return a.at[index]; }
static inline ddz_lanes ddz_where(ddz_lanes test, ddz_lanes a, ddz_lanes b) { DDZ_LANES(test.at[i] ? a.at[i] : b.at[i]); }
static inline ddz_lanes ddz_ones_above(int index) { DDZ_LANES(i > index); }
static inline ddz_lanes ddz_spread(uint64_t word) { DDZ_LANES(word >> 4 * i & 15); }
static inline ddz_lanes ddz_sum_upwards(ddz_lanes a) { int sum = 0; DDZ_LANES(sum += a.at[i]); }
static inline ddz_lanes ddz_max_upwards(ddz_lanes a) { int most = 0; DDZ_LANES(most = DDZ_MAX(most, a.at[i])); }
static inline ddz_lanes ddz_min_downwards(ddz_lanes a) {
    for (int i = 14; i >= 0; i--) a.at[i] = DDZ_MIN(a.at[i], a.at[i + 1]);
    return a;
}
static inline int ddz_least(ddz_lanes a) { return ddz_min_downwards(a).at[0]; }

static inline ddz_words ddz_load(const int16_t *values) { DDZ_WORDS(values[i]); }
static inline ddz_words ddz_add_words(ddz_words a, ddz_words b) { DDZ_WORDS(a.at[i] + b.at[i]); }
static inline ddz_words ddz_rectify(ddz_words a) { DDZ_WORDS(DDZ_MAX(a.at[i], 0)); }

static inline int ddz_dot(const ddz_words *words, int count, const int16_t *row) {
    uint32_t sum = 0; /* wraps, as the vector instructions do */
    for (int word = 0; word < count; word++)
        for (int i = 0; i < 16; i++) sum += (uint32_t)(words[word].at[i] * row[16 * word + i]);
    return DDZ_MAX(INT16_MIN, DDZ_MIN(INT16_MAX, (int32_t)sum >> 9));
}
static inline ddz_words ddz_multiply(const ddz_words *words, int count, const int16_t *rows, int outputs) {
    DDZ_WORDS(i < outputs ? ddz_dot(words, count, rows + 16 * count * i) : 0);
}

#endif
#endif
