/* The vector operations in NEON, which every ARM64 CPU has. */

#include <arm_neon.h>

typedef int8x16_t ddz_lanes;
typedef struct { int16x8_t low, high; } ddz_words;

/* GCC takes the overflow of signed vectors for undefined, so what may wrap is done unsigned. */
#define DDZ_WRAPPING(operation, bits, a, b) \
    vreinterpretq_s##bits##_u##bits( \
        operation##_u##bits(vreinterpretq_u##bits##_s##bits(a), vreinterpretq_u##bits##_s##bits(b)))
#define DDZ_UP(lanes, by) vextq_s8(vdupq_n_s8(0), lanes, 16 - (by))
#define DDZ_DOWN(lanes, by) vextq_s8(lanes, vdupq_n_s8(INT8_MAX), by)

#define ddz_fill(value) vdupq_n_s8((int8_t)(value))
#define ddz_plus(a, b) DDZ_WRAPPING(vaddq, 8, a, b)
#define ddz_minus(a, b) DDZ_WRAPPING(vsubq, 8, a, b)
#define ddz_larger vmaxq_s8
#define ddz_smaller vminq_s8
#define ddz_from_below(lanes) DDZ_UP(lanes, 1)
#define ddz_lane(lanes, index) ((int)vget_lane_s8(vqtbl1_s8(lanes, vdup_n_u8((uint8_t)(index))), 0))
#define ddz_where(test, yes, no) vbslq_s8(vceqzq_s8(test), no, yes)
#define ddz_least(lanes) ((int)vminvq_s8(lanes))

static inline ddz_lanes ddz_from_above(ddz_lanes lanes) { return vextq_s8(lanes, vdupq_laneq_s8(lanes, 15), 1); }
static inline ddz_lanes ddz_ones_above(int index) {
    static const int8_t places[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vreinterpretq_s8_u8(vshrq_n_u8(vcgtq_s8(vld1q_s8(places), ddz_fill(index)), 7));
}
static inline ddz_lanes ddz_spread(uint64_t word) {
    uint8x16_t bytes = vreinterpretq_u8_u64(vdupq_n_u64(word));
    return vreinterpretq_s8_u8(vzip1q_u8(vandq_u8(bytes, vdupq_n_u8(15)), vshrq_n_u8(bytes, 4)));
}
static inline ddz_lanes ddz_sum_upwards(ddz_lanes lanes) {
    lanes = ddz_plus(lanes, DDZ_UP(lanes, 1));
    lanes = ddz_plus(lanes, DDZ_UP(lanes, 2));
    lanes = ddz_plus(lanes, DDZ_UP(lanes, 4));
    return ddz_plus(lanes, DDZ_UP(lanes, 8));
}
static inline ddz_lanes ddz_max_upwards(ddz_lanes lanes) {
    lanes = ddz_larger(lanes, DDZ_UP(lanes, 1));
    lanes = ddz_larger(lanes, DDZ_UP(lanes, 2));
    lanes = ddz_larger(lanes, DDZ_UP(lanes, 4));
    return ddz_larger(lanes, DDZ_UP(lanes, 8)); /* the lowest lane has brought 0 to all */
}
static inline ddz_lanes ddz_min_downwards(ddz_lanes lanes) {
    lanes = ddz_smaller(lanes, DDZ_DOWN(lanes, 1));
    lanes = ddz_smaller(lanes, DDZ_DOWN(lanes, 2));
    lanes = ddz_smaller(lanes, DDZ_DOWN(lanes, 4));
    return ddz_smaller(lanes, DDZ_DOWN(lanes, 8));
}

static inline ddz_words ddz_load(const int16_t *values) { return (ddz_words){vld1q_s16(values), vld1q_s16(values + 8)}; }
static inline ddz_words ddz_add_words(ddz_words a, ddz_words b) {
    return (ddz_words){DDZ_WRAPPING(vaddq, 16, a.low, b.low), DDZ_WRAPPING(vaddq, 16, a.high, b.high)};
}
static inline ddz_words ddz_rectify(ddz_words words) {
    return (ddz_words){vmaxq_s16(words.low, vdupq_n_s16(0)), vmaxq_s16(words.high, vdupq_n_s16(0))};
}

static inline int32x4_t ddz_add_products(int32x4_t sums, ddz_words words, const int16_t *row) {
    ddz_words weights = ddz_load(row);
    sums = vmlal_s16(sums, vget_low_s16(words.low), vget_low_s16(weights.low));
    sums = vmlal_high_s16(sums, words.low, weights.low);
    sums = vmlal_s16(sums, vget_low_s16(words.high), vget_low_s16(weights.high));
    return vmlal_high_s16(sums, words.high, weights.high);
}
static inline int16x4_t ddz_four_dots(const ddz_words *words, int count, const int16_t *rows) {
    int32x4_t a = vdupq_n_s32(0), b = a, c = a, d = a;
    for (int at = 0; at < count; at++) {
        a = ddz_add_products(a, words[at], rows + 16 * at);
        b = ddz_add_products(b, words[at], rows + 16 * (count + at));
        c = ddz_add_products(c, words[at], rows + 16 * (2 * count + at));
        d = ddz_add_products(d, words[at], rows + 16 * (3 * count + at));
    }
    return vqshrn_n_s32(vpaddq_s32(vpaddq_s32(a, b), vpaddq_s32(c, d)), 9);
}
static inline ddz_words ddz_multiply(const ddz_words *words, int count, const int16_t *rows, int outputs) {
    int16x4_t dots[4];
    for (int group = 0; group < 4; group++)
        dots[group] = 4 * group < outputs ? ddz_four_dots(words, count, rows + 64 * count * group) : vdup_n_s16(0);
    return (ddz_words){vcombine_s16(dots[0], dots[1]), vcombine_s16(dots[2], dots[3])};
}
