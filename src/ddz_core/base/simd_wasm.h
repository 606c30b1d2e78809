/* The vector operations in WebAssembly's SIMD. */

#include <wasm_simd128.h>

typedef v128_t ddz_lanes;
typedef struct { v128_t low, high; } ddz_words;

/* Sixteen bytes in a row from `low` and then `high`, from the byte `at`. Against zeros, it is one shift on any CPU. */
#define DDZ_WINDOW(low, high, at) \
    wasm_i8x16_shuffle(low, high, at, at + 1, at + 2, at + 3, at + 4, at + 5, at + 6, at + 7, at + 8, at + 9, at + 10, \
                       at + 11, at + 12, at + 13, at + 14, at + 15)
#define DDZ_UP(lanes, by) DDZ_WINDOW(ddz_fill(0), lanes, 16 - by)
/* The highest lane stands in for those above it. */
#define DDZ_AT(index) ((index) < 15 ? (index) : 15)
#define DDZ_DOWN(lanes, by) \
    wasm_i8x16_shuffle(lanes, lanes, by, by + 1, by + 2, by + 3, by + 4, by + 5, by + 6, by + 7, DDZ_AT(by + 8), \
                       DDZ_AT(by + 9), DDZ_AT(by + 10), DDZ_AT(by + 11), DDZ_AT(by + 12), DDZ_AT(by + 13), 15, 15)
#define DDZ_INDEX wasm_i8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

#define ddz_fill(value) wasm_i8x16_splat((int8_t)(value))
#define ddz_plus wasm_i8x16_add
#define ddz_minus wasm_i8x16_sub
#define ddz_larger wasm_i8x16_max
#define ddz_smaller wasm_i8x16_min
#define ddz_ones_above(index) wasm_v128_and(wasm_i8x16_gt(DDZ_INDEX, ddz_fill(index)), ddz_fill(1))
#define ddz_lane(lanes, index) ((int)wasm_i8x16_extract_lane(wasm_i8x16_swizzle(lanes, ddz_fill(index)), 0))
#define ddz_where(test, yes, no) wasm_v128_bitselect(no, yes, wasm_i8x16_eq(test, ddz_fill(0)))
#define ddz_least(lanes) ((int)wasm_i8x16_extract_lane(ddz_min_downwards(lanes), 0))

static inline ddz_lanes ddz_from_below(ddz_lanes lanes) { return DDZ_UP(lanes, 1); }
static inline ddz_lanes ddz_from_above(ddz_lanes lanes) { return DDZ_DOWN(lanes, 1); }
static inline ddz_lanes ddz_spread(uint64_t word) {
    v128_t low = wasm_u64x2_splat(word), high = wasm_u64x2_shr(low, 4);
    v128_t bytes = wasm_i8x16_shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    return wasm_v128_and(bytes, ddz_fill(15));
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

static inline ddz_words ddz_load(const int16_t *values) {
    return (ddz_words){wasm_v128_load(values), wasm_v128_load(values + 8)};
}
static inline ddz_words ddz_add_words(ddz_words a, ddz_words b) {
    return (ddz_words){wasm_i16x8_add(a.low, b.low), wasm_i16x8_add(a.high, b.high)};
}
static inline ddz_words ddz_rectify(ddz_words words) {
    return (ddz_words){wasm_i16x8_max(words.low, ddz_fill(0)), wasm_i16x8_max(words.high, ddz_fill(0))};
}

static inline v128_t ddz_add_products(v128_t sums, ddz_words words, const int16_t *row) {
    ddz_words weights = ddz_load(row);
    sums = wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(weights.low, words.low));
    return wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(weights.high, words.high));
}
/* The sums of each two neighbours: those of `a`, and then those of `b`. */
static inline v128_t ddz_add_pairs(v128_t a, v128_t b) {
    return wasm_i32x4_add(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), wasm_i32x4_shuffle(a, b, 1, 3, 5, 7));
}
static inline v128_t ddz_four_dots(const ddz_words *words, int count, const int16_t *rows) {
    v128_t a = ddz_fill(0), b = a, c = a, d = a;
    for (int at = 0; at < count; at++) {
        a = ddz_add_products(a, words[at], rows + 16 * at);
        b = ddz_add_products(b, words[at], rows + 16 * (count + at));
        c = ddz_add_products(c, words[at], rows + 16 * (2 * count + at));
        d = ddz_add_products(d, words[at], rows + 16 * (3 * count + at));
    }
    return wasm_i32x4_shr(ddz_add_pairs(ddz_add_pairs(a, b), ddz_add_pairs(c, d)), 9);
}
static inline ddz_words ddz_multiply(const ddz_words *words, int count, const int16_t *rows, int outputs) {
    v128_t dots[4];
    for (int group = 0; group < 4; group++)
        dots[group] = 4 * group < outputs ? ddz_four_dots(words, count, rows + 64 * count * group) : ddz_fill(0);
    return (ddz_words){wasm_i16x8_narrow_i32x4(dots[0], dots[1]), wasm_i16x8_narrow_i32x4(dots[2], dots[3])};
}
