/* Whether the CPU and the system can run the AVX2 build. Every compiler shares the one check. */
#ifndef DDZ_CPU_H
#define DDZ_CPU_H

#include <stdint.h>

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)

typedef struct { uint32_t eax, ebx, ecx, edx; } ddz_registers;

#if defined(_MSC_VER) && !defined(__clang__)
#include <immintrin.h>
#include <intrin.h>
static inline ddz_registers ddz_cpuid(uint32_t leaf) {
    int out[4];
    __cpuidex(out, (int)leaf, 0);
    return (ddz_registers){(uint32_t)out[0], (uint32_t)out[1], (uint32_t)out[2], (uint32_t)out[3]};
}
#define ddz_saved_state() ((uint32_t)_xgetbv(0))
#else
static inline ddz_registers ddz_cpuid(uint32_t leaf) {
    ddz_registers out;
    __asm__ volatile("cpuid" : "=a"(out.eax), "=b"(out.ebx), "=c"(out.ecx), "=d"(out.edx) : "a"(leaf), "c"(0));
    return out;
}
static inline uint32_t ddz_saved_state(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

enum {
    DDZ_FMA = 1 << 12, DDZ_MOVBE = 1 << 22, DDZ_POPCNT = 1 << 23, DDZ_OSXSAVE = 1 << 27, DDZ_AVX = 1 << 28, /* leaf 1 */
    DDZ_BMI1 = 1 << 3, DDZ_AVX2 = 1 << 5, DDZ_BMI2 = 1 << 8, /* leaf 7 */
    DDZ_LZCNT = 1 << 5, /* leaf 0x80000001 */
    DDZ_XMM_AND_YMM = 6 /* the registers that the system saves */
};

static inline int ddz_has_all(uint32_t word, uint32_t bits) { return (word & bits) == bits; }

static inline int ddz_has_avx2(void) {
#ifdef _MSC_VER /* /arch:AVX2 allows these too */
    if (!ddz_has_all(ddz_cpuid(1).ecx, DDZ_FMA | DDZ_MOVBE) || !ddz_has_all(ddz_cpuid(0x80000001).ecx, DDZ_LZCNT))
        return 0;
#endif
    /* XGETBV faults without OSXSAVE, so the order matters. */
    return ddz_cpuid(0).eax >= 7 && ddz_has_all(ddz_cpuid(1).ecx, DDZ_POPCNT | DDZ_OSXSAVE | DDZ_AVX) &&
           ddz_has_all(ddz_saved_state(), DDZ_XMM_AND_YMM) &&
           ddz_has_all(ddz_cpuid(7).ebx, DDZ_BMI1 | DDZ_AVX2 | DDZ_BMI2);
}

#else
#define ddz_has_avx2() 0
#endif

#endif
