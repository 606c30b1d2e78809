/* The vector operations in AVX2 and BMI2. */

#include <immintrin.h>

#include "base/simd_x86.h"

typedef __m256i ddz_words;

#define ddz_pext_ranks(word, ranks) _pext_u64(word, (ranks) * 15)
#define ddz_larger _mm_max_epi8
#define ddz_smaller _mm_min_epi8
#define DDZ_DOWN(lanes, by) _mm_shuffle_epi8(lanes, _mm_min_epi8(_mm_add_epi8(DDZ_INDEX, ddz_fill(by)), ddz_fill(15)))
#define ddz_from_above(lanes) DDZ_DOWN(lanes, 1)
#define ddz_lane(lanes, index) ((int8_t)_mm_cvtsi128_si32(_mm_shuffle_epi8(lanes, _mm_cvtsi32_si128(index))))
#define ddz_where(test, yes, no) _mm_blendv_epi8(yes, no, _mm_cmpeq_epi8(test, _mm_setzero_si128()))
#define ddz_ones_above(index) _mm_abs_epi8(_mm_cmpgt_epi8(DDZ_INDEX, ddz_fill(index)))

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
