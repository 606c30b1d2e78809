/* The vector operations as plain loops: for any CPU, and the reference for the others. */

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
