/* Small vectors of integers, in the best instructions that the build has. DDZ_SCALAR asks for plain loops.
   All targets give the same results, to the bit. simd.pxd says what each operation does. */
#ifndef DDZ_SIMD_H
#define DDZ_SIMD_H

#include <stdint.h>

#if defined(DDZ_SCALAR)
#include "base/simd_scalar.h"
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64) || defined(_M_ARM64EC)
#include "base/simd_neon.h"
#elif defined(__wasm_simd128__)
#include "base/simd_wasm.h"
#elif !defined(__x86_64__) && !defined(_M_X64)
#include "base/simd_scalar.h"
/* MSVC has no separate switch for BMI2. GCC 12 miscompiles the blend under -funsigned-char. */
#elif defined(__AVX2__) && (defined(__BMI2__) || (defined(_MSC_VER) && !defined(__clang__))) && !defined(__CHAR_UNSIGNED__)
#include "base/simd_avx2.h"
#else
#include "base/simd_sse2.h"
#endif

#ifndef ddz_pext_ranks
#define DDZ_NIBBLES 0x1111111111111111ULL

/* Moves down by 2 ** bit places each group of four bits where `gaps` has that bit. */
static inline uint64_t ddz_move_down(uint64_t word, uint64_t gaps, int bit) {
    uint64_t moving = word & (gaps >> bit & DDZ_NIBBLES) * 15;
    return (word ^ moving) | moving >> (4 << bit);
}

/* Each group falls by the number of gaps under it, a bit of that number at a time and without a branch. The numbers
   needn't fall with the groups: wherever one lands, the number there has the same higher bits. Calls with the same
   `ranks` share their masks once inlined. */
static inline uint64_t ddz_pext_ranks(uint64_t word, uint64_t ranks) {
    uint64_t gaps = (ranks ^ DDZ_NIBBLES) * DDZ_NIBBLES;
    word = ddz_move_down(word & ranks * 15, gaps, 0);
    word = ddz_move_down(word, gaps, 1);
    word = ddz_move_down(word, gaps, 2);
    return ddz_move_down(word, gaps, 3);
}
#endif

#endif
