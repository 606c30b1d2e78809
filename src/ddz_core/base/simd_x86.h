/* The vector operations that SSE2 and AVX2 share. */

#include <emmintrin.h>

typedef __m128i ddz_lanes;

#define ddz_fill(value) _mm_set1_epi8((char)(value))
#define ddz_plus _mm_add_epi8
#define ddz_minus _mm_sub_epi8
#define ddz_from_below(lanes) _mm_slli_si128(lanes, 1)
#define DDZ_INDEX _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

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
