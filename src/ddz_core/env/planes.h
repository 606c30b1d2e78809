/* Two ranks of a card word, which are one byte of it, as the eight entries that networks see. */
#ifndef DDZ_PLANES_H
#define DDZ_PLANES_H

#include <stdint.h>

#define DDZ_RANK(count) (count) > 0, (count) > 1, (count) > 2, (count) > 3
#define DDZ_RANKS(low, high) [(high) << 4 | (low)] = {DDZ_RANK(low), DDZ_RANK(high)}
#define DDZ_ROW(high) DDZ_RANKS(0, high), DDZ_RANKS(1, high), DDZ_RANKS(2, high), DDZ_RANKS(3, high), DDZ_RANKS(4, high)

static const int8_t ddz_two_ranks[256][8] = {DDZ_ROW(0), DDZ_ROW(1), DDZ_ROW(2), DDZ_ROW(3), DDZ_ROW(4)};

#endif
